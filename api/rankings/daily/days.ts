import { DAY, HOUR } from '../../core/clock.ts';
import { limit } from '../../core/limits.ts';
import { Problem } from '../../core/problems.ts';

const FIRST_DAY = Date.UTC(2026, 0, 1);
/** A date begins first at UTC+14, and ends last at UTC-12. */
const EARLIEST_ZONE = 14 * HOUR;
const LATEST_ZONE = 12 * HOUR;

const midnightOf = (day: number): number => FIRST_DAY + day * DAY;

export const dateOf = (day: number): string => new Date(midnightOf(day)).toISOString().slice(0, 10);

/** The number of a date that has begun somewhere on Earth. */
export function readDay(date: string, now: Date): number {
  const day = /^\d{4}-\d\d-\d\d$/.test(date) ? (Date.parse(date) - FIRST_DAY) / DAY : Number.NaN;
  // The last test refuses 30 February, which `Date` would take for March.
  if (day >= 0 && midnightOf(day) - EARLIEST_ZONE <= now.getTime() && dateOf(day) === date) return day;
  throw new Problem('day_not_found');
}

/** An attempt may be made offline, so it has some days to arrive. After that it is of an old board, played late. */
export function isOnTime({ day, sentAt }: { day: number; sentAt: Date }): boolean {
  return sentAt.getTime() < midnightOf(day + 1 + limit.dailyGraceDays) + LATEST_ZONE;
}
