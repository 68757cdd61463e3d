// What people decide about a competition. Each may be repeated, and refuses by throwing.

import { COINS_A_COLOUR } from '../../shared-sim/internal.ts';
import { DAY } from '../core/clock.ts';
import { limit } from '../core/limits.ts';
import { Problem } from '../core/problems.ts';
import { because } from '../core/refusals.ts';
import { firstState } from '../matches/create.ts';
import type { MatchOptions } from '../matches/schemas.ts';
import {
  type Competition,
  type Draft,
  entrantOf,
  type Fixture,
  findEntrant,
  findMember,
  finishByOf,
  hasEnded,
  isInPlay,
  isSettled,
  type Kind,
  type Member,
  memberOf,
  type Pair,
  requireStatus,
} from './competition.ts';
import { postpone, requireCorrectable } from './corrections.ts';
import { full, mostEntrants, sizeOf, withdraw } from './entries.ts';
import { pairingsOf, UNPLAYED } from './pairings.ts';
import { drawPairs, isAlone } from './pairs.ts';
import { cancel, settle } from './progress.ts';
import type { Placing } from './schemas.ts';

/** A match's options, between players with these handicaps. */
export function withHandicaps(options: MatchOptions, handicaps: (number | null)[]): MatchOptions {
  if (handicaps.every((coins) => coins === null)) return options;
  return { ...options, coins: handicaps.map((coins) => coins ?? options.coins?.[0] ?? COINS_A_COLOUR) as Pair<number> };
}

/** Moving one entrant at a time stays right however many join meanwhile. */
export function place({ competition }: Draft, id: string, { seed, coins }: Placing): void {
  const { entrants, options } = competition;
  const entrant = entrantOf(competition, id);
  requireStatus(competition, 'open');
  if (coins) {
    if (options.position) throw new Problem('invalid_setup', 'There are no handicaps from a set position.');
    firstState(withHandicaps(options, [coins, null]));
  }
  if (seed !== undefined && seed > entrants.length) {
    throw new Problem('invalid_setup', `The seed must be at most the number of entrants, which is ${entrants.length}.`);
  }
  if (coins !== undefined) entrant.coins = coins;
  if (seed !== undefined) entrants.splice(seed - 1, 0, ...entrants.splice(entrants.indexOf(entrant), 1));
}

export function changeKind(competition: Competition, kind: Kind): void {
  if (kind === competition.kind) return;
  requireStatus(competition, 'open');
  competition.kind = kind;
  if (sizeOf(competition) > mostEntrants(kind)) throw full(kind);
}

export function start(draft: Draft): void {
  const { competition, now, events } = draft;
  const { kind, roundDays, status } = competition;
  if (status === 'playing' || status === 'over') return;
  requireStatus(competition, 'open');
  if (sizeOf(competition) < 2) throw new Problem('too_few_entrants');
  drawPairs(draft);
  if (competition.entrants.some((entrant) => isAlone(competition, entrant))) throw new Problem('partner_missing');
  const players = competition.entrants.map(({ id }) => id);
  const fixtures = pairingsOf(kind, players).map(
    (pairing, index): Fixture => ({ ...pairing, number: index + 1, ...structuredClone(UNPLAYED) }),
  );
  const rounds = fixtures[fixtures.length - 1].round;
  const finishBy = Array.from({ length: rounds }, (_, index) => now + (index + 1) * roundDays * DAY);
  Object.assign(competition, { status: 'playing', startedAt: now, fixtures, finishBy });
  events.push({ type: 'started' });
}

export function extend({ competition, now, events }: Draft, round: number, until: number): void {
  requireStatus(competition, 'playing');
  const { finishBy, roundDays, startedAt, fixtures } = competition;
  const was = finishByOf(competition, round);
  if (was === undefined) throw new Problem('not_found', 'This competition has no such round.');
  if (until === was) return;
  if (now >= was || round < competition.round || fixtures.every((each) => each.round !== round || isSettled(each))) {
    throw new Problem('too_late', 'That round has ended.');
  }
  if (until < was) throw new Problem('stale', because('roundIsLonger'));
  const planned = (startedAt as number) + finishBy.length * roundDays * DAY;
  if (finishBy[finishBy.length - 1] + until - was > planned + limit.extensionDays * DAY) {
    throw new Problem('limit_reached', because('extensionDays', { most: limit.extensionDays }));
  }
  postpone(competition, round, until - was);
  events.push({ type: 'extended', round });
}

export type Award = { winner: string; reason: string; by: string | null };

export function award(draft: Draft, fixture: Fixture, { reason, by, ...named }: Award): void {
  const winner = findEntrant(draft.competition, named.winner)?.id ?? named.winner;
  if (fixture.decidedBy === 'awarded' && fixture.winner === winner && fixture.reason === reason) return;
  requireCorrectable(draft, fixture);
  if (fixture.players.includes(null)) throw new Problem('not_started', 'That fixture does not have both players yet.');
  if (!fixture.players.includes(winner)) throw new Problem('player_not_found', 'That player is not in this fixture.');
  if (isInPlay(fixture)) draft.stops.push({ matchId: fixture.matchId as string, leaver: null });
  settle(draft, fixture, { decidedBy: 'awarded', winner });
  Object.assign(fixture, { reason, awardedBy: by });
}

export function callOff(draft: Draft): void {
  if (draft.competition.status === 'over') throw new Problem('competition_ended');
  if (draft.competition.status !== 'cancelled') cancel(draft);
}

const isAvailable = ({ deleted, suspended, unclaimed }: Member): boolean => !deleted && !suspended && !unclaimed;

export function handOver(competition: Competition, id: string): void {
  const member = memberOf(competition, id);
  if (entrantOf(competition, id).withdrawn || !isAvailable(member)) {
    throw new Problem('not_reachable', 'That player cannot take it on.');
  }
  const { organiser } = competition;
  if (organiser && !findMember(competition, organiser.playerId)) competition.formerOrganisers.push(organiser.playerId);
  competition.organiser = { playerId: member.playerId, name: member.name, externalId: member.externalId };
}

/** For a player who is being deleted. If they organised it, it passes to the best seed who is left. */
export function leaveForGood(draft: Draft, playerId: string): void {
  const { competition } = draft;
  if (!hasEnded(competition)) withdraw(draft, playerId);
  if (competition.organiser?.playerId !== playerId) return;
  competition.organiser = null;
  const heir = competition.entrants
    .flatMap(({ withdrawn, members }) => (withdrawn ? [] : members))
    .find((member) => member.playerId !== playerId && isAvailable(member));
  if (heir) handOver(competition, heir.playerId);
  else if (competition.status === 'open') cancel(draft);
}
