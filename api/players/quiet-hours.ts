import { later, MINUTE } from '../core/clock.ts';

export type QuietHours = { quietFrom: string | null; quietTo: string | null; timeZone: string };

const MINUTES_A_DAY = 24 * 60;
const LONGEST_WAIT_MINUTES = 30;
/** Time enough to take a turn before bed. */
const WARNING_MINUTES = 30;

const minuteOfDay = (time: string): number => Number(time.slice(0, 2)) * 60 + Number(time.slice(3, 5));
const minutesUntil = (to: number, from: number): number => (to - from + MINUTES_A_DAY) % MINUTES_A_DAY;
const minutesOn = (time: Date, minutes: number): Date => later(time, minutes * MINUTE - (time.getTime() % MINUTE));

/** The minutes of quiet on either side of a time, by the wall clock. Null if it is not quiet then. */
function quietAround({ quietFrom, quietTo, timeZone }: QuietHours, time: Date): { gone: number; left: number } | null {
  if (!quietFrom || !quietTo) return null;
  const local = time.toLocaleTimeString('en-GB', { timeZone, hourCycle: 'h23', hour: '2-digit', minute: '2-digit' });
  const [from, to, minute] = [quietFrom, quietTo, local].map(minuteOfDay);
  const gone = minutesUntil(minute, from);
  return gone < minutesUntil(to, from) ? { gone, left: minutesUntil(to, minute) } : null;
}

/**
 * When to look again if it is quiet now; otherwise null. It looks at least every half hour, so that a change of
 * clocks needs no arithmetic.
 */
export function quietUntil(hours: QuietHours, now: Date): Date | null {
  const quiet = quietAround(hours, now);
  return quiet && minutesOn(now, Math.min(quiet.left, LONGEST_WAIT_MINUTES));
}

export function staysQuiet(hours: QuietHours, now: Date, until: Date): boolean {
  const quiet = quietAround(hours, now);
  return quiet !== null && minutesOn(now, quiet.left) >= until;
}

/** The time itself, or if it falls in quiet hours, a little before they begin. */
export function aheadOfQuiet(hours: QuietHours, time: Date): Date {
  const stepBack = (from: Date): Date => {
    const quiet = quietAround(hours, from);
    return quiet ? minutesOn(from, -quiet.gone - 1) : from;
  };
  if (!quietAround(hours, time)) return time;
  // Twice, since the night on which the clocks go back is an hour longer than it reads.
  const lastMinute = stepBack(stepBack(time));
  const early = minutesOn(lastMinute, 1 - WARNING_MINUTES);
  return quietAround(hours, early) ? lastMinute : early;
}
