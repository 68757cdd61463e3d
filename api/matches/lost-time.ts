// Time in which nobody could shoot is given back without touching any match. It is noted once, and a deadline is
// converted as it is read and written. The conversion keeps deadlines in order, so one comparison finds all that are due.
import { z } from 'zod';
import { DAY } from '../core/clock.ts';
import type { Pace } from '../core/db/generated/enums.ts';

/** In milliseconds. It moves a deadline on by its `length`, but not past `until`, and leaves later ones alone. */
const outageSchema = z.object({ length: z.number(), until: z.object({ anytime: z.number(), live: z.number() }) });

export const lostTimeSchema = z.object({
  /** How far the clock has jumped in all. Every deadline goes with it. */
  jumped: z.number(),
  /** Oldest first, in steady time: the clock less `jumped`. */
  outages: z.array(outageSchema),
});

export type LostTime = z.infer<typeof lostTimeSchema>;
type Outage = z.infer<typeof outageSchema>;

export const NO_LOST_TIME: LostTime = { jumped: 0, outages: [] };

/** Every read of a match carries the list. */
const MOST_OUTAGES = 16;

const movedOn = (time: number, outages: Outage[], pace: Pace): number =>
  outages.reduce((due, { length, until }) => Math.max(due, Math.min(due + length, until[pace])), time);

/** When a stored deadline falls. */
export function deadlineFromStore(stored: Date, pace: Pace, { jumped, outages }: LostTime): Date {
  return new Date(movedOn(stored.getTime(), outages, pace) + jumped);
}

/** The latest stored deadline that falls at this time. */
export function deadlineToStore(time: Date, pace: Pace, { jumped, outages }: LostTime): Date {
  const steady = time.getTime() - jumped;
  return new Date(outages.reduceRight((due, { length, until }) => (due < until[pace] ? due - length : due), steady));
}

/** After it a turn has what it had left before, up to a day, or up to `longestLive` at live pace. `end` is steady time. */
export function withOutage(lost: LostTime, end: number, length: number, longestLive: number): LostTime {
  // One that can only move deadlines that had passed anyway is forgotten.
  const outages = lost.outages.filter(
    ({ until }, index) => movedOn(until.anytime, lost.outages.slice(index + 1), 'anytime') > end - length,
  );
  // Joining two errs on the players' side.
  const joined = outages.length < MOST_OUTAGES ? 0 : (outages.pop()?.length ?? 0);
  const until = { anytime: end + DAY, live: end + longestLive };
  return { ...lost, outages: [...outages, { length: length + joined, until }] };
}
