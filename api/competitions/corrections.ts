// Changing a result that stands. In a knock-out, whatever followed from it is undone.
import { DAY } from '../core/clock.ts';
import { limit } from '../core/limits.ts';
import { Problem } from '../core/problems.ts';
import { because } from '../core/refusals.ts';
import { type Competition, type Draft, type Fixture, finishByOf, isInPlay, isSettled } from './competition.ts';
import { nextAfter, UNPLAYED } from './pairings.ts';

/** The fixtures whose players depend on this one's result, the nearest first. */
function dependantsOf(competition: Competition, fixture: Fixture): Fixture[] {
  const next = competition.kind === 'knock-out' && isSettled(fixture) && nextAfter(fixture, competition.fixtures);
  return next ? [next, ...dependantsOf(competition, next)] : [];
}

const isLongOver = ({ endedAt }: Competition, now: number): boolean =>
  endedAt !== null && now > endedAt + limit.correctionDays * DAY;

export function isFinal(competition: Competition, fixture: Fixture, now: number): boolean {
  if (competition.status === 'cancelled' || isLongOver(competition, now)) return true;
  return dependantsOf(competition, fixture).some(({ hasShots }) => hasShots);
}

export function requireCorrectable({ competition, now }: Draft, fixture: Fixture): void {
  if (competition.status === 'cancelled') throw new Problem('competition_ended');
  if (isLongOver(competition, now)) {
    throw new Problem('competition_ended', because('resultsFinal', { days: limit.correctionDays }));
  }
  if (isFinal(competition, fixture, now)) throw new Problem('too_late', because('nextRoundBegun'));
}

/** Moves a round's date, and those of the rounds after it. */
export function postpone(competition: Competition, round: number, milliseconds: number): void {
  competition.finishBy = competition.finishBy.map((date, index) => (index + 1 >= round ? date + milliseconds : date));
  if (round === competition.round) competition.reminded = false;
}

/** For a fixture that must be played after all. With under a day left, its round gets its full days again. */
export function makeTimeFor({ competition, now }: Draft, { round }: Fixture): void {
  const date = finishByOf(competition, round);
  if (date - now >= DAY && round >= competition.round) return;
  competition.round = Math.min(competition.round, round);
  postpone(competition, round, Math.max(0, now + competition.roundDays * DAY - date));
}

/** Takes a fixture's winner out of the rounds after it, and stops the matches that were made for them. */
export function undoDependants(draft: Draft, fixture: Fixture): void {
  let previous = fixture;
  for (const next of dependantsOf(draft.competition, fixture)) {
    const hadBegun = isInPlay(next) || isSettled(next);
    if (isInPlay(next)) draft.stops.push({ matchId: next.matchId as string, leaver: null, onlyIfUnplayed: true });
    Object.assign(next, structuredClone(UNPLAYED));
    next.players[previous.slot % 2] = null;
    if (hadBegun) makeTimeFor(draft, next);
    previous = next;
  }
}
