import './card-picker.css';
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { SHOWPIECE } from '../../../common/board/showpiece.ts';
import { createMatch, type Setup, tableOf } from '../../../shared-sim/internal.ts';
import { MiniBoard } from '../../board/mini-board.tsx';
import { setupText as text } from '../../core/text/setup.ts';
import { ChoiceList, RadioGroup } from '../../core/ui/fields.tsx';
import { CARD_NAMES, CARDS, type CardName } from './cards.ts';
import { phrasesOf } from './describe.ts';
import { cardOf, type GameChoice, setupOf, withCard } from './game-choice.ts';

/** A game's own table, and its rack or set position. One that this version cannot rack gets the usual picture. */
export function RackPicture({ game, size }: { game: Omit<Setup, 'seed'>; size: number }): VNode {
  const { rules, seats, table, coins, position } = game;
  const picture = useMemo(() => {
    const created = createMatch({ rules, seats, table, coins, position, seed: 0 });
    return created.ok ? { table: tableOf(created.match.setup), pieces: created.match.pieces } : SHOWPIECE;
  }, [rules, table, coins?.join(), position]);
  return <MiniBoard {...picture} size={size} />;
}

function describeChoice(choice: GameChoice, card?: CardName): string {
  const terms = [...phrasesOf(setupOf(choice)), text.guidePhrases[choice.guide]].join(' · ');
  if (!card) return text.ownGame({ terms });
  // A card's own words give both sides the same coins.
  return choice.headStart ? terms : text.cards[card].detail;
}

type PickerProps = { value: GameChoice; onChange(value: GameChoice): void; names?: readonly CardName[] };

/** The games to choose from. None is marked once More options has made another. */
export function CardPicker({ value, onChange, names = CARD_NAMES }: PickerProps): VNode {
  const card = cardOf(setupOf(value), value.guide);
  const options = names.map((name) => ({
    value: name,
    label: (
      <>
        <RackPicture game={CARDS[name].setup} size={64} />
        {text.cards[name].name}
      </>
    ),
    detail: text.length({ ...CARDS[name].turnsEach, seats: value.seats }),
  }));
  return (
    <RadioGroup<CardName | undefined>
      look="game-cards"
      label={text.game}
      hideLabel
      options={options}
      hint={describeChoice(value, card)}
      value={card}
      onChange={(name) => name && onChange(withCard(value, name))}
    />
  );
}

/** One card as a row, for among More options. */
export function CardChoice({ value, onChange, name }: PickerProps & { name: CardName }): VNode {
  const { name: label, detail } = text.cards[name];
  const length = text.length({ ...CARDS[name].turnsEach, seats: value.seats });
  return (
    <ChoiceList<CardName | undefined>
      label={text.longerGame}
      options={[{ value: name, label: `${label} · ${length}`, detail }]}
      value={cardOf(setupOf(value), value.guide)}
      onChange={() => onChange(withCard(value, name))}
    />
  );
}

/** All three, small enough to lie on a board that has yet to be broken. */
export function CardStrip(props: { card?: CardName; seats: number; onPick(name: CardName): void }): VNode {
  return (
    <fieldset class="card-strip" aria-label={text.game}>
      {CARD_NAMES.map((name) => (
        <button key={name} type="button" aria-pressed={name === props.card} onClick={() => props.onPick(name)}>
          <strong>{text.cards[name].name}</strong> {text.length({ ...CARDS[name].turnsEach, seats: props.seats })}
        </button>
      ))}
    </fieldset>
  );
}

/** Whether a screen opened on a choice that only More options can show. */
export function useOpensOnMore(choice: GameChoice): boolean {
  return useState(choice.headStart !== null || !cardOf(setupOf(choice), choice.guide))[0];
}
