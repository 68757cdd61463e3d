// Changing a result that stands. In a knock-out, whatever followed from it is undone.
import { DAY } from '../core/clock.ts';
import { limit } from '../core/limits.ts';
import { Problem } from '../core/problems.ts';
import { because } from '../core/refusals.ts';
import {
  type Competition,
  type Draft,
  type Fixture,
  finishByOf,
  isInPlay,
  isKnockOut,
  isSettled,
} from './competition.ts';
import { nextAfter, placesAfter, UNPLAYED } from './pairings.ts';
import { groupTable } from './standings.ts';

/** The fixture that this one's winner has gone on to. */
function reachedFrom(competition: Competition, fixture: Fixture): Fixture | undefined {
  return isKnockOut(competition, fixture) && isSettled(fixture) ? nextAfter(fixture, competition.fixtures) : undefined;
}

/** Whether anyone has shot in a fixture whose players depend on this one's result. */
function isBuiltOn(competition: Competition, fixture: Fixture): boolean {
  const { group } = fixture;
  const next = group === null ? [reachedFrom(competition, fixture)] : placesAfter(group, competition.fixtures);
  return next.some((each) => each && (each.hasShots || isBuiltOn(competition, each)));
}

const isLongOver = ({ endedAt }: Competition, now: number): boolean =>
  endedAt !== null && now > endedAt + limit.correctionDays * DAY;

export function isFinal(competition: Competition, fixture: Fixture, now: number): boolean {
  if (competition.status === 'cancelled' || isLongOver(competition, now)) return true;
  return isBuiltOn(competition, fixture);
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

/** Takes one side out of a knock-out fixture, with all that followed, and stops the matches that were made for them. */
export function vacate(draft: Draft, fixture: Fixture, side: number): void {
  const next = reachedFrom(draft.competition, fixture);
  const hadBegun = isInPlay(fixture) || isSettled(fixture);
  if (isInPlay(fixture)) draft.stops.push({ matchId: fixture.matchId as string, leaver: null, onlyIfUnplayed: true });
  Object.assign(fixture, structuredClone(UNPLAYED));
  fixture.players[side] = null;
  if (hadBegun) makeTimeFor(draft, fixture);
  if (next) vacate(draft, next, fixture.slot % 2);
}

/** Takes a fixture's winner out of the rounds after it. */
export function undoDependants(draft: Draft, fixture: Fixture): void {
  const next = reachedFrom(draft.competition, fixture);
  if (next) vacate(draft, next, fixture.slot % 2);
}

/** After any change in a group: its best two are in the knock-out if it is complete, and otherwise nobody is. */
export function sendThrough(draft: Draft, group: number | null): void {
  if (group === null) return;
  const { competition } = draft;
  const isComplete = competition.fixtures.every((each) => each.group !== group || isSettled(each));
  const table = isComplete ? groupTable(competition, group) : [];
  for (const [side, fixture] of placesAfter(group, competition.fixtures).entries()) {
    const qualifier = table[side]?.playerId ?? null;
    if (fixture.players[side] === qualifier) continue;
    vacate(draft, fixture, side);
    fixture.players[side] = qualifier;
  }
}
