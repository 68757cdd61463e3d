import { HOUR } from '../../../api/core/clock.ts';
import type { DeviceMemory, Memory } from '../memory.ts';
import type { Screen } from '../screen.ts';
import type { Fact, Stored, Truth } from '../truth.ts';

/** `about` names the kind of fault, with nothing in it that differs from one time to the next. */
export type Disagreement = { about: string; expected: string; shown: string };

/** One device at one moment, beside what is true. */
export type Sight = {
  screen: Screen;
  device: DeviceMemory;
  memory: Memory;
  truth: Truth;
  /** Absent while the device cannot reach its player's matches. */
  stored?: Stored;
  /** The match whose page is on the screen. */
  match?: Fact;
  /** Whether the other player has that match open, on a device that the server can hear. */
  isRivalHere: boolean;
};

export type Check<Subject = Sight> = (subject: Subject) => Iterable<Disagreement>;

/** Words must be there if, and only if, they are true. */
export function* says(about: string, shown: string[], words: RegExp, isTrue = true): Iterable<Disagreement> {
  const text = shown.join(' | ');
  if (words.test(text) !== isTrue) yield { about, expected: `${isTrue ? '' : 'nothing like '}${words}`, shown: text };
}

export function* counts(about: string, shown: string[], read: number, expected: number): Iterable<Disagreement> {
  if (read !== expected) yield { about, expected: `${expected}`, shown: `${read}, in: ${shown.join(' | ')}` };
}

/** The sum of the numbers that a pattern's first group finds. */
export const sumOf = (shown: string[], pattern: RegExp): number =>
  [...shown.join(' | ').matchAll(pattern)].reduce((sum, [, amount]) => sum + Number(amount), 0);

const HOURS_IN = { minute: 1 / 60, hour: 1, day: 24 };

/** A span such as "5 hours" or "a day" may be rounded, but by less than one of its own unit. */
export function* spans(about: string, shown: string, milliseconds: number): Iterable<Disagreement> {
  const [, amount, unit] = /\b(\d+|an?) (minute|hour|day)/.exec(shown) ?? [];
  const hours = milliseconds / HOUR;
  const isNear = Math.abs(hours / HOURS_IN[unit as keyof typeof HOURS_IN] - (Number(amount) || 1)) <= 1.01;
  if (!isNear) yield { about, expected: `${hours.toFixed(1)} hours`, shown };
}

/** Whether the device can be expected to know what the server does. */
export const isInTouch = ({ stored }: Sight): boolean => stored !== undefined;
