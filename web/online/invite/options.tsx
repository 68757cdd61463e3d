import type { VNode } from 'preact';
import type { MatchOptions } from '../../../api/matches/schemas.ts';
import type { NewMatch } from '../../../client/internal.ts';
import { fieldsOf } from '../../core/storage/revive.ts';
import { storedSignal } from '../../core/storage/store.ts';
import { inviteText } from '../../core/text/invite.ts';
import { Segmented, Switch } from '../../core/ui/fields.tsx';
import { completeChoice, type GameChoice, setupOf } from '../../game/setup/game-choice.ts';
import {
  FormatPicker,
  GuidePicker,
  HeadStartPicker,
  RackPickers,
  ReadRules,
  RulesPicker,
  SeatsPicker,
} from '../../game/setup/pickers.tsx';

const text = inviteText.create;
const TURN_DAYS = [null, 1, 3, 7, 14] as const;

export type Options = GameChoice & Pick<MatchOptions, 'pace' | 'turnDays' | 'autoPlace'> & { seat: 0 | 1 | 'toss' };

const lastGame = storedSignal({ key: 'choices:online', version: 1, revive: (value) => fieldsOf(value) });

export function openingOptions(): Options {
  return { ...completeChoice(lastGame.peek()), seat: 0, pace: 'anytime', turnDays: null };
}

/** Only the game is remembered. The players, the time and a head start depend on who is invited. */
export function rememberGame({ rules, format, table, coins, guide }: GameChoice): void {
  lastGame.value = { rules, format, table, coins, guide };
}

/** In doubles the host picks the breaker with the teams, unless a head start has to be given to one of them first. */
function asksWhoBreaks({ seats, headStart }: Options): boolean {
  return seats === 2 || headStart !== null;
}

/** Leaves out what was chosen and then hidden by another choice. `key` is the request's, which settles a toss. */
export function toRequest(options: Options, key: string): NewMatch {
  const { pace, turnDays, rules, autoPlace, guide } = options;
  const wanted = asksWhoBreaks(options) ? options.seat : 0;
  // The toss is made here, since coins are asked for by team.
  const tossed = Number.parseInt(key, 10) % 2 === 0 ? 0 : 1;
  const seat = wanted === 'toss' ? tossed : wanted;
  return {
    ...setupOf(options, seat),
    seat,
    pace,
    guide,
    turnDays: pace === 'live' ? null : turnDays,
    autoPlace: rules === 'icf' ? autoPlace : undefined,
  };
}

/** `withSides` asks what depends on who is playing: how many, who breaks, and any head start. */
type OptionFieldsProps = { value: Options; onChange(value: Options): void; withSides?: boolean };

export function OptionFields({ value, onChange, withSides = true }: OptionFieldsProps): VNode {
  const change = (part: Partial<Options>): void => onChange({ ...value, ...part });
  const game = { value, onChange: change };
  return (
    <div class="stack loose">
      {withSides && <HeadStartPicker {...game} sides={['you', 'they']} />}
      <RulesPicker {...game} />
      <ReadRules value={value} />
      {value.rules === 'icf' && (
        <Switch
          label={text.autoPlace}
          hint={text.autoPlaceHint}
          checked={value.autoPlace ?? value.pace === 'anytime'}
          onChange={(autoPlace) => change({ autoPlace })}
        />
      )}
      <FormatPicker {...game} />
      <RackPickers {...game} />
      {withSides && <SeatsPicker {...game} doublesHint={text.doublesHint} />}
      {withSides && asksWhoBreaks(value) && (
        <Segmented<Options['seat']>
          label={text.breaker}
          options={[
            { value: 0, label: value.seats === 2 ? text.breakers.me : text.breakers.us },
            { value: 1, label: text.breakers.them },
            { value: 'toss', label: text.breakers.toss },
          ]}
          value={value.seat}
          onChange={(seat) => change({ seat })}
        />
      )}
      <Segmented
        label={text.pace}
        options={(['anytime', 'live'] as const).map((pace) => ({ value: pace, label: text.paces[pace] }))}
        hint={text.paceHints[value.pace]}
        value={value.pace}
        onChange={(pace) => change({ pace })}
      />
      {value.pace === 'anytime' && (
        <Segmented
          label={text.turnDays}
          options={TURN_DAYS.map((days) => ({ value: days, label: days ?? text.noLimit }))}
          hint={value.turnDays ? text.turnDaysHint({ days: value.turnDays }) : text.noLimitHint}
          value={value.turnDays}
          onChange={(turnDays) => change({ turnDays })}
        />
      )}
      <GuidePicker {...game} />
    </div>
  );
}
