import type { VNode } from 'preact';
import { useLocation } from 'preact-iso/router';
import { useDraft } from '../../account/drafts.ts';
import { levelNames } from '../../core/text/levels.ts';
import { localText } from '../../core/text/local.ts';
import { setupText } from '../../core/text/setup.ts';
import { Button } from '../../core/ui/button.tsx';
import { Disclosure, Segmented, TextField } from '../../core/ui/fields.tsx';
import { Screen } from '../../core/ui/screen.tsx';
import { Notice } from '../../core/ui/states.tsx';
import { CardPicker, useOpensOnMore } from '../../game/setup/card-picker.tsx';
import { completeChoice, type GameChoice } from '../../game/setup/game-choice.ts';
import {
  FormatPicker,
  GuidePicker,
  HeadStartPicker,
  RackPickers,
  ReadRules,
  RulesPicker,
  SeatsPicker,
} from '../../game/setup/pickers.tsx';
import { gameHref, useMode } from '../../solo/local/addresses.ts';
import { type Choices, lastChoices } from '../../solo/local/choices.ts';
import { startGame } from '../../solo/local/games.ts';
import { LEVELS, progress } from '../../solo/local/progress.ts';
import { gameInProgress } from '../../solo/local/saved-game.ts';

const text = localText.setUp;
const MAX_NAME_LENGTH = 24;

type Field<T> = { value: T; onChange(value: T): void };

function LevelPicker({ value, onChange }: Field<Choices['level']>): VNode {
  return (
    <Segmented
      label={text.level}
      options={[
        { value: 'adaptive', label: text.adaptive },
        ...LEVELS.map((level) => ({ value: level, label: levelNames[level] })),
      ]}
      hint={
        value === 'adaptive' ? text.adaptiveHint({ level: levelNames[progress.value.level] }) : text.levelHints[value]
      }
      value={value}
      onChange={onChange}
    />
  );
}

function NameFields({ seats, value, onChange }: Field<string[]> & { seats: number }): VNode {
  const names = Array.from({ length: seats }, (_, seat) => value[seat] ?? '');
  return (
    <fieldset class="field-pairs">
      <legend class="visually-hidden">{text.names}</legend>
      {names.map((name, seat) => (
        <TextField
          key={seat}
          label={localText.player({ number: seat + 1 })}
          placeholder={text.namePlaceholder}
          value={name}
          maxLength={MAX_NAME_LENGTH}
          autocomplete="off"
          onInput={(typed) => onChange(names.map((other, index) => (index === seat ? typed : other)))}
        />
      ))}
    </fieldset>
  );
}

function MatchFields({ mode, value, onChange }: Field<Choices> & { mode: 'computer' | 'pass' }): VNode {
  const change = (part: Partial<Choices>): void => onChange({ ...value, ...part });
  const game = { value: completeChoice(value.game), onChange: (chosen: GameChoice) => change({ game: chosen }) };
  return (
    <>
      <CardPicker {...game} />
      {mode === 'computer' && <LevelPicker value={value.level} onChange={(level) => change({ level })} />}
      <SeatsPicker {...game} doublesHint={text.doubles[mode]} />
      {mode === 'pass' && (
        <NameFields seats={game.value.seats} value={value.names} onChange={(names) => change({ names })} />
      )}
      <Disclosure summary={setupText.more} open={useOpensOnMore(game.value)}>
        <div class="stack loose">
          <HeadStartPicker {...game} sides={mode === 'computer' ? ['you', 'computer'] : ['first', 'second']} />
          <RulesPicker {...game} />
          <FormatPicker {...game} />
          <RackPickers {...game} />
          <GuidePicker {...game} />
        </div>
      </Disclosure>
      <ReadRules value={game.value} />
    </>
  );
}

function PracticeFields({ value, onChange }: Field<Choices>): VNode {
  return (
    <>
      <RackPickers value={completeChoice(value.game)} onChange={(game) => onChange({ ...value, game })} />
      <p class="field-hint">{text.bests}</p>
    </>
  );
}

export default function LocalSetup(): VNode {
  const mode = useMode();
  const { route } = useLocation();
  const [choices, setChoices, dropChoices] = useDraft(`choices:${mode}`, lastChoices[mode].value);
  const fields = { value: choices, onChange: setChoices };

  function start(event: Event): void {
    event.preventDefault();
    lastChoices[mode].value = choices;
    dropChoices();
    route(gameHref(mode, startGame(mode)), true);
  }

  return (
    <Screen title={text.titles[mode]}>
      <form class="stack loose" onSubmit={start}>
        {gameInProgress(mode) && (
          <Notice>
            {text.replaces} <a href={`/${mode}`}>{text.resume}</a>
          </Notice>
        )}
        {mode === 'practice' ? <PracticeFields {...fields} /> : <MatchFields mode={mode} {...fields} />}
        <div class="sticky-action">
          <Button type="submit" variant="primary" size="large" icon="play">
            {text.start}
          </Button>
        </div>
      </form>
    </Screen>
  );
}
