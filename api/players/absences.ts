import { DAY } from '../core/clock.ts';
import { limit } from '../core/limits.ts';
import { Problem } from '../core/problems.ts';
import { because } from '../core/refusals.ts';

/** In milliseconds since 1970. */
export type Absence = { from: number; until: number };

const YEAR = 365 * DAY;

const daysOf = ({ from, until }: Absence): number => Math.ceil((until - from) / DAY);

export function currentAbsence(absences: Absence[], now: number): Absence | undefined {
  return absences.find(({ until }) => until > now);
}

/** Those that are over, and still count against the year. */
const pastOf = (absences: Absence[], now: number): Absence[] =>
  absences.filter(({ until }) => until <= now && until > now - YEAR);

/** A part of a day counts as a day, which also keeps the list short. */
function latestReturn(absences: Absence[], now: number): number {
  const used = pastOf(absences, now).reduce((days, absence) => days + daysOf(absence), 0);
  return (currentAbsence(absences, now)?.from ?? now) + (limit.awayDays - used) * DAY;
}

/** Those that are neither used nor booked. */
export function daysLeft(absences: Absence[], now: number): number {
  const booked = currentAbsence(absences, now)?.until ?? now;
  return Math.max(0, Math.floor((latestReturn(absences, now) - booked) / DAY));
}

/** Begins an absence, moves its end or, with null, ends it now. Days that were not used are not counted. */
export function awayUntil(absences: Absence[], now: number, until: number | null): Absence[] {
  if (until !== null && until <= now) throw new Problem('invalid_absence', because('dayPassed'));
  if (until !== null && until > latestReturn(absences, now)) {
    const left = daysLeft(absences, now);
    throw new Problem('invalid_absence', because('awayDays', { most: limit.awayDays, left }));
  }
  const absence = { from: currentAbsence(absences, now)?.from ?? now, until: until ?? now };
  return [...pastOf(absences, now), ...(daysOf(absence) > 0 ? [absence] : [])];
}
