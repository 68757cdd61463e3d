// The days on which two people have both played. Each one's day is the date where they are.
import { DAY } from '../../core/clock.ts';
import type { Queries } from '../../core/db/queries.ts';

/** Counts days from 1970 by one zone's calendar. */
export function calendarOf(timeZone: string): (time: Date) => number {
  const format = new Intl.DateTimeFormat('en-US', { timeZone, year: 'numeric', month: 'numeric', day: 'numeric' });
  return (time) => {
    const [month, day, year] = format.format(time).split('/').map(Number);
    return Date.UTC(year, month - 1, day) / DAY;
  };
}

/** The days on which a player shot in any of these matches. */
export async function daysPlayed(
  queries: Queries,
  matchIds: string[],
  { id, timeZone }: { id: string; timeZone: string },
): Promise<number[]> {
  // Every zone's midnight falls on a quarter of an hour, so one shot from each quarter is enough.
  const shots = await queries.$queryRaw<{ at: Date }[]>`
    SELECT min(at) AS at FROM seats, LATERAL (
      SELECT at FROM actions WHERE match_id = seats.match_id AND seat = seats.seat AND type = 'shot' OFFSET 0
    ) shots
    WHERE match_id = ANY (${matchIds}::uuid[]) AND player_id = ${id}::uuid
    GROUP BY floor(date_part('epoch', at) / 900)`;
  const dayOf = calendarOf(timeZone);
  return [...new Set(shots.map(({ at }) => dayOf(at)))];
}

export type Played = { days: number[]; today: number };

/** A run is alive until a day has ended for one of them without their having played. */
export function daysInARow(first: Played, second: Played): number {
  const theirs = new Set(second.days);
  const both = new Set(first.days.filter((day) => theirs.has(day)));
  const today = Math.min(first.today, second.today);
  const last = both.has(today) ? today : today - 1;
  let count = 0;
  while (both.has(last - count)) count++;
  return count;
}
