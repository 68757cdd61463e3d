import { Problem } from '../core/problems.ts';
import type { MatchOptions } from '../matches/schemas.ts';

export const KINDS = ['league', 'knock-out'] as const;
export const STATUSES = ['open', 'playing', 'over', 'cancelled'] as const;
export const WAYS_TO_DECIDE = ['played', 'resigned', 'time', 'finish-by', 'walkover', 'awarded', 'no-result'] as const;

export type Kind = (typeof KINDS)[number];
export type DecidedBy = (typeof WAYS_TO_DECIDE)[number];
/** By seat. */
export type Pair<Value> = [Value, Value];

export type Entrant = {
  playerId: string;
  /** A handicap: the coins that they are racked, in place of the game's. */
  coins: number | null;
  withdrawn: boolean;
  name: string;
  externalId: string | null;
  deleted: boolean;
  suspended: boolean;
  /** When they first came to the site. It orders those of one name. */
  since: number;
  /** The other entrants whom they have blocked. */
  blocked: string[];
};

export type Pairing = {
  round: number;
  /** Its place in the round. In a knock-out, the winners of slots 2n and 2n + 1 meet in slot n of the next. */
  slot: number;
  /** The first breaks. Null until an earlier fixture has a winner. */
  players: Pair<string | null>;
};

export type Fixture = Pairing & {
  /** From 1, in order of round and slot. */
  number: number;
  matchId: string | null;
  /** More than one if a match had no result and was played again. */
  matchesMade: number;
  /** Whether anyone has shot in its match. */
  hasShots: boolean;
  /** Null until it is settled. */
  decidedBy: DecidedBy | null;
  winner: string | null;
  /** Boards or games, where it takes two to win; otherwise 1 and 0. */
  score: Pair<number>;
  /** The seconds for which each has kept the other waiting. While it is in play, `readWaiting` adds the rest. */
  waited: Pair<number>;
  reason: string | null;
  awardedBy: string | null;
};

export type Person = Pick<Entrant, 'playerId' | 'name' | 'externalId'>;

/** All that any decision about a competition may read. Times are in milliseconds. */
export type Competition = {
  id: string;
  name: string;
  kind: Kind;
  status: (typeof STATUSES)[number];
  code: string;
  inviteToken: string;
  followToken: string | null;
  organiser: Person | null;
  options: MatchOptions;
  roundDays: number;
  /** By round. Empty until it starts. */
  finishBy: number[];
  /** The first round that has not been closed at its date. Play may be well ahead of it. */
  round: number;
  /** Whether that round's players have been reminded. */
  reminded: boolean;
  /** Those whom the organiser removed before the start. */
  turnedAway: string[];
  winner: string | null;
  metadata: string | null;
  createdAt: number;
  /** While it is open: when it is cancelled for not starting. */
  expiresAt: number;
  startedAt: number | null;
  endedAt: number | null;
  /** By seed, the best first. */
  entrants: Entrant[];
  fixtures: Fixture[];
};

export type CompetitionEvent =
  | { type: 'started' | 'ended' | 'cancelled' }
  | { type: 'fixture' | 'result'; fixture: Fixture }
  | { type: 'reminder' | 'extended'; round: number };

/** A change to one competition while it is being decided. Nothing is written, and nobody told, until it is saved whole. */
export type Draft = {
  readonly competition: Competition;
  readonly now: number;
  readonly events: CompetitionEvent[];
  /**
   * Matches in play that it makes needless. The one who has left forfeits; with nobody, the match is called off.
   * With `onlyIfUnplayed`, a shot that has come meanwhile refuses the whole change.
   */
  readonly stops: { matchId: string; leaver: string | null; onlyIfUnplayed?: boolean }[];
};

export const isSettled = (fixture: Fixture): boolean => fixture.decidedBy !== null;
export const isInPlay = (fixture: Fixture): boolean => !isSettled(fixture) && fixture.matchId !== null;
export const hasEnded = ({ status }: Competition): boolean => status === 'over' || status === 'cancelled';
export const finishByOf = ({ finishBy }: Competition, round: number): number => finishBy[round - 1];

export function findEntrant({ entrants }: Competition, playerId: string | null): Entrant | undefined {
  return entrants.find((entrant) => entrant.playerId === playerId);
}

export function entrantOf(competition: Competition, playerId: string | null): Entrant {
  const entrant = findEntrant(competition, playerId);
  if (!entrant) throw new Problem('player_not_found', 'That player is not in this competition.');
  return entrant;
}

export function fixtureOf({ fixtures }: Competition, number: string): Fixture {
  const fixture = fixtures.find((each) => String(each.number) === number);
  if (!fixture) throw new Problem('not_found', 'This competition has no such fixture.');
  return fixture;
}

/** To anyone with no part in it, the competition does not exist. */
export function requireMember(competition: Competition, playerId: string): void {
  if (competition.organiser?.playerId !== playerId && !findEntrant(competition, playerId)) {
    throw new Problem('competition_not_found');
  }
}

export function requireOrganiser(competition: Competition, playerId: string): void {
  requireMember(competition, playerId);
  if (competition.organiser?.playerId !== playerId) throw new Problem('organiser_only');
}

export function requireStatus(competition: Competition, wanted: 'open' | 'playing'): void {
  if (hasEnded(competition)) throw new Problem('competition_ended');
  if (competition.status === wanted) return;
  throw new Problem(wanted === 'open' ? 'competition_started' : 'competition_not_started');
}
