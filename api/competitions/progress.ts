// How a competition moves on: fixtures are settled, others begin, rounds close, and it ends. None of it does any I/O.
import { randomUUID } from 'node:crypto';
import { DAY, MINUTE } from '../core/clock.ts';
import { limit } from '../core/limits.ts';
import {
  type Competition,
  type DecidedBy,
  type Draft,
  type Entrant,
  entrantOf,
  type Fixture,
  finishByOf,
  isInPlay,
  isKnockOut,
  isSettled,
  isSuspended,
  type Member,
  type Pair,
} from './competition.ts';
import { postpone, sendThrough, undoDependants } from './corrections.ts';
import { nextAfter, UNPLAYED } from './pairings.ts';
import { standingsOf } from './standings.ts';

/** Of a round's days, what is left when its players are reminded. */
const REMIND_WITH_SHARE = 1 / 4;

export type Decision = {
  decidedBy: DecidedBy;
  winner: string | null;
  /** The boards or games that the loser had won. */
  consolation?: number;
  byWithdrawal?: boolean;
};

export function settle(draft: Draft, fixture: Fixture, decision: Decision): void {
  const { competition, events } = draft;
  const { options, entrants, fixtures } = competition;
  const { decidedBy, consolation = 0, byWithdrawal = false } = decision;
  const knocksOut = isKnockOut(competition, fixture);
  // Somebody has to go through.
  const betterSeed = (): string => entrants.find((each) => fixture.players.includes(each.id))?.id as string;
  const winner = decision.winner ?? (knocksOut ? betterSeed() : null);
  const toWin = options.format === 'best-of-three' || options.format === 'three-games' ? 2 : 1;
  const score = fixture.players.map((id) => (id === decision.winner ? toWin : consolation));
  if (winner !== fixture.winner) undoDependants(draft, fixture);
  Object.assign(fixture, { decidedBy, winner, score, byWithdrawal, reason: null, awardedBy: null });
  events.push({ type: 'result', fixture });

  const next = knocksOut && nextAfter(fixture, fixtures);
  if (next) next.players[fixture.slot % 2] = winner;
  sendThrough(draft, fixture.group);
}

/** It will get a new match. The time taken in its last one carries over. */
export function unsettle(draft: Draft, fixture: Fixture): void {
  undoDependants(draft, fixture);
  Object.assign(fixture, { ...structuredClone(UNPLAYED), matchesMade: fixture.matchesMade, waited: fixture.waited });
  sendThrough(draft, fixture.group);
}

/** For a match that gave no result: the fixture is played again while it has the time and the tries. */
export function replayOrDrop(draft: Draft, fixture: Fixture): void {
  const { competition, now } = draft;
  const hasTime = fixture.round >= competition.round && now < finishByOf(competition, fixture.round);
  if (!hasTime || fixture.matchesMade >= limit.matchesPerFixture) {
    settle(draft, fixture, { decidedBy: 'no-result', winner: null });
  } else {
    unsettle(draft, fixture);
  }
}

/** Whether a side stands in the way of a match. A block counts against whoever made it, or it would be a way to win. */
function cannotPlay({ withdrawn, members }: Entrant, opponent: Entrant): boolean {
  const atTheBoard = [...members, ...opponent.members];
  const hasBlocked = ({ blocked }: Member): boolean => atTheBoard.some((each) => blocked.includes(each.playerId));
  return withdrawn || members.some((member) => member.deleted || member.suspended || hasBlocked(member));
}

const isImpossible = ([first, second]: Pair<Entrant>): boolean =>
  cannotPlay(first, second) || cannotPlay(second, first);

function walkOver(draft: Draft, fixture: Fixture, [first, second]: Pair<Entrant>): void {
  const able = [first, second].filter((each) => !cannotPlay(each, each === first ? second : first));
  // Someone who may yet be able to play is put before someone who has gone for good.
  const left = able.length > 0 ? able : [first, second].filter((each) => !each.withdrawn);
  const winner = left.length === 1 ? left[0].id : null;
  const byWithdrawal = first.withdrawn || second.withdrawn;
  if (fixture.matchId && !draft.stops.some(({ matchId }) => matchId === fixture.matchId)) {
    draft.stops.push({ matchId: fixture.matchId, leaver: byWithdrawal ? Number(!first.withdrawn) : null });
  }
  settle(draft, fixture, { decidedBy: winner ? 'walkover' : 'no-result', winner, byWithdrawal });
}

/** Nobody is put into a match with someone whom they have a block with, even one that is under way. */
export function walkOverIfImpossible(draft: Draft, fixture: Fixture): void {
  const sides = fixture.players.map((id) => entrantOf(draft.competition, id)) as Pair<Entrant>;
  if (isImpossible(sides)) walkOver(draft, fixture, sides);
}

/**
 * A fixture begins when neither player is in another, whatever its round, so that nobody waits for a slow pair. It begins
 * regardless once the round before has closed, so that it has its full days. A block or a suspension may be lifted, so
 * it costs a fixture only when that is next for both.
 */
function beginFixtures(draft: Draft): void {
  const { competition, events } = draft;
  const entrants = new Map<string | null, Entrant>(competition.entrants.map((each) => [each.id, each]));
  const pairOf = ({ players }: Fixture): Pair<Entrant> => players.map((id) => entrants.get(id)) as Pair<Entrant>;
  const hasLeaver = (fixture: Fixture): boolean => pairOf(fixture).some((each) => each?.withdrawn);
  const busy = new Set(
    competition.fixtures.flatMap((each) => (isInPlay(each) && !hasLeaver(each) ? each.players : [])),
  );
  const hasEarlier = new Set<string | null>();

  // In order of round, so that a winner by walkover is in place before their next fixture is looked at.
  for (const fixture of competition.fixtures) {
    const { players } = fixture;
    if (isSettled(fixture) || players.includes(null)) continue;
    const [first, second] = pairOf(fixture);
    const isDue = fixture.round <= competition.round || fixture.matchesMade > 0;
    if (hasLeaver(fixture)) {
      walkOver(draft, fixture, [first, second]);
    } else if (isInPlay(fixture)) {
      // It has its match.
    } else if (isImpossible([first, second])) {
      if (isDue || !players.some((id) => hasEarlier.has(id))) walkOver(draft, fixture, [first, second]);
    } else if (isDue || !players.some((id) => busy.has(id))) {
      fixture.matchId = randomUUID();
      fixture.matchesMade++;
      events.push({ type: 'fixture', fixture });
      for (const id of players) busy.add(id);
    }
    if (!isSettled(fixture)) for (const id of players) hasEarlier.add(id);
  }
}

/** The fixtures that have run out of time, and whose matches must be ended before the round can close. */
export function overdueIn({ competition, now }: Draft): Fixture[] {
  const { status, round, fixtures } = competition;
  if (status !== 'playing' || now < finishByOf(competition, round)) return [];
  return fixtures.filter((fixture) => fixture.round <= round && !isSettled(fixture));
}

function closeRound({ competition, now }: Draft): void {
  const round = ++competition.round;
  competition.reminded = false;
  // If the server was down, the next round has not had its days.
  const short = now + competition.roundDays * DAY - finishByOf(competition, round);
  if (short > 10 * MINUTE) postpone(competition, round, short);
}

function championOf(competition: Competition): string | null {
  const { kind, fixtures } = competition;
  const best = kind === 'league' ? standingsOf(competition)[0].playerId : fixtures[fixtures.length - 1].winner;
  return entrantOf(competition, best).withdrawn ? null : best;
}

/** It ends again after a correction, which is worth telling only if the champion has changed. */
function finish({ competition, now, events }: Draft): void {
  // A champion who has been suspended since the end won it in good standing.
  for (const each of competition.entrants) each.withdrawn ||= isSuspended(each) && each.id !== competition.winner;
  const winner = championOf(competition);
  if (competition.status === 'over' && competition.winner === winner) return;
  Object.assign(competition, { status: 'over', endedAt: now, winner });
  events.push({ type: 'ended' });
}

export function cancel({ competition, now, events, stops }: Draft): void {
  for (const { matchId } of competition.fixtures.filter(isInPlay)) {
    stops.push({ matchId: matchId as string, leaver: null });
  }
  Object.assign(competition, { status: 'cancelled', endedAt: now });
  events.push({ type: 'cancelled' });
}

/** When a competition next needs the server to act by itself. */
export function dueAt(competition: Competition): number | null {
  const { status, round, roundDays, reminded } = competition;
  if (status !== 'playing') return status === 'open' ? competition.expiresAt : null;
  return finishByOf(competition, round) - (reminded ? 0 : roundDays * DAY * REMIND_WITH_SHARE);
}

/** Does all that follows from the state and the time. It ends every change, and doing it twice does nothing more. */
export function advance(draft: Draft): void {
  const { competition, now, events } = draft;
  if (competition.status === 'open' && now >= competition.expiresAt) cancel(draft);
  const isCorrected = events.some(({ type }) => type === 'result') || !competition.fixtures.every(isSettled);
  if (competition.status !== 'playing' && !(competition.status === 'over' && isCorrected)) return;

  beginFixtures(draft);
  if (competition.fixtures.every(isSettled)) {
    finish(draft);
    return;
  }
  Object.assign(competition, { status: 'playing', endedAt: null, winner: null });
  if (now >= finishByOf(competition, competition.round)) {
    if (overdueIn(draft).length > 0) return;
    closeRound(draft);
    advance(draft);
  } else if (now >= (dueAt(competition) as number)) {
    competition.reminded = true;
    events.push({ type: 'reminder', round: competition.round });
  }
}
