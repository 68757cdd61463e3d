// How a match ended, in the words that the app and the server both use.
import type { MatchEnding } from './ending.ts';

/** `who` is `you` if the reader is among those whom it is about. */
export const ENDING_TEXT = {
  won: 'You won',
  lost: 'You lost',
  wonBy: '{name} won the match.',
  drawn: 'A draw',
  over: 'The match is over',
  off: 'This match is off',
  struckOut: 'This match was voided',

  'cause.action_limit': 'The match reached its limit of shots.',
  'cause.resigned': '{who, select, you {You} other {{name}}} resigned.',
  'cause.time': '{who, select, you {You} other {{name}}} ran out of time.',
  'cause.left': '{who, select, you {You} other {{name}}} left.',
  'cause.awarded': 'The organiser awarded the fixture to {who, select, you {you} other {{name}}}.',
  'cause.walkover': '{who, select, you {You} other {{name}}} could not play on, so the fixture is a walkover.',
  'cause.removed': 'The organiser removed {who, select, you {you} other {{name}}} from the competition.',
  'cause.withdrew': '{who, select, you {You} other {{name}}} withdrew from the competition.',
  'cause.finish-by': 'The round’s date came, and {who, select, you {you} other {{name}}} had taken more of its time.',
  'cause.left-early': '{who, select, you {You} other {{name}}} left before it began.',
  'cause.withdrawn': '{who, select, you {You} other {{name}}} withdrew it.',
  'cause.declined': '{who, select, you {You} other {{name}}} declined it.',
  'cause.expired': 'Nobody took it up within 30 days, so it expired.',
  'cause.no-show': 'One of you did not come in time. It does not count.',
  'cause.agreed': '{who, select, you {You} other {{name}}} agreed to call it off. It has no result.',
  'cause.stopped': 'Its competition has no more need of it. It does not count.',
  'cause.cancelled': 'It has no result.',
  'cause.voided': 'Whoever runs this site called it off. It counts for neither side.',
  'cause.denied': '{name} said that someone else had their seat. It counts for neither side.',

  'uncounted.no-shot': 'It does not count in anyone’s record, since a side never took a shot.',
  'uncounted.set-board': 'A match from a set board does not count in anyone’s record.',
  'uncounted.ruling': 'The match itself is in nobody’s record.',
  'uncounted.overturned': 'That replaces the result on the board, which is now in nobody’s record.',
} as const;

export type EndingKey = keyof typeof ENDING_TEXT;

/** `name` is fit to go inside a sentence. */
export type About = { who: 'you' | 'other'; name: string };

export type SayEnding = (key: EndingKey, about: About) => string;

/** A cause may be one that this version has no words for. */
export type Told = { won: boolean | null; cause: string; uncounted?: MatchEnding['uncounted'] };

const CALLED_OFF = ['withdrawn', 'declined', 'expired', 'no-show', 'left-early', 'agreed', 'stopped', 'cancelled'];

function titleOf({ won, cause }: Told): EndingKey {
  if (won !== null) return won ? 'won' : 'lost';
  if (cause === 'voided' || cause === 'denied') return 'struckOut';
  if (cause === 'played' || cause === 'action_limit') return 'drawn';
  return CALLED_OFF.includes(cause) ? 'off' : 'over';
}

/** The detail is empty for a match that was played out and counts. */
export function wordEnding(say: SayEnding, told: Told, about: About): { title: string; detail: string } {
  const keys = [`cause.${told.cause}`, `uncounted.${told.uncounted}`].filter((key) => key in ENDING_TEXT);
  return { title: say(titleOf(told), about), detail: keys.map((key) => say(key as EndingKey, about)).join(' ') };
}
