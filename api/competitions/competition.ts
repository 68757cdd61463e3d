import { Problem } from '../core/problems.ts';
import type { MatchOptions } from '../matches/schemas.ts';

export const KINDS = ['league', 'knock-out', 'groups'] as const;
export const STATUSES = ['open', 'playing', 'over', 'cancelled'] as const;
export const WAYS_TO_DECIDE = ['played', 'resigned', 'time', 'finish-by', 'walkover', 'awarded', 'no-result'] as const;

export type Kind = (typeof KINDS)[number];
export type DecidedBy = (typeof WAYS_TO_DECIDE)[number];
/** By side. In doubles, a seat's side is its number modulo 2. */
export type Pair<Value> = [Value, Value];

export type Person = { playerId: string; name: string; externalId: string | null };

/** Digests of an Idempotency-Key and of the body that came with it. */
export type Receipt = { key: string; body: string };

export type Member = Person & {
  deleted: boolean;
  suspended: boolean;
  /** Made from a name, and nobody has yet opened their link. */
  unclaimed: boolean;
  /** Whether they have given leave for a member's link to seat its holder as them. */
  allowsLink: boolean;
  /** When they first came to the site. It orders those of one name. */
  since: number;
  /** The players whom they have blocked. */
  blocked: string[];
  /** Of the request that named them. */
  receipt: Receipt | null;
};

export type Entrant = {
  /** In singles it is the player's id, unless they took over a place that a list had made. */
  id: string;
  /** One, or in doubles two. Until the start, someone may still be without a partner. */
  members: Member[];
  /** A handicap: the coins that they are racked, in place of the game's. */
  coins: number | null;
  withdrawn: boolean;
};

export type Pairing = {
  round: number;
  /** Its place in the round. In a knock-out, the winners of slots 2n and 2n + 1 meet in slot n of the next. */
  slot: number;
  /** From 0. Null in a league, and in any knock-out round. */
  group: number | null;
  /** Entrants. The first breaks. Null until an earlier fixture has a winner. */
  players: Pair<string | null>;
};

export type Fixture = Pairing & {
  /** From 1. It never changes, so a late entrant's come last. */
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
  /** Settled because an entrant had withdrawn, and so to be played after all if they come back. */
  byWithdrawal: boolean;
};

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
  /** Those who handed it over without playing in it. They can still follow it. */
  formerOrganisers: string[];
  options: MatchOptions;
  roundDays: number;
  /** By round. Empty until it starts. */
  finishBy: number[];
  /** The first round that has not been closed at its date. Play may be well ahead of it. */
  round: number;
  /** Whether that round's players have been reminded. */
  reminded: boolean;
  /** Those whom the organiser removed before the start. */
  turnedAway: Person[];
  winner: string | null;
  metadata: string | null;
  createdAt: number;
  /** While it is open: when it is cancelled for not starting. */
  expiresAt: number;
  startedAt: number | null;
  endedAt: number | null;
  /** By seed, the best first. */
  entrants: Entrant[];
  /** By round and slot. */
  fixtures: Fixture[];
};

export type CompetitionEvent =
  | { type: 'started' | 'ended' | 'cancelled' }
  | { type: 'fixture' | 'result'; fixture: Fixture }
  | { type: 'seated'; fixture: Fixture; seat: number; playerId: string }
  | { type: 'reminder' | 'extended'; round: number };

/** A change to one competition while it is being decided. Nothing is written, and nobody told, until it is saved whole. */
export type Draft = {
  readonly competition: Competition;
  readonly now: number;
  readonly events: CompetitionEvent[];
  /**
   * Matches in play that it makes needless. The side that has left forfeits; with nobody, the match is called off.
   * With `onlyIfUnplayed`, a shot that has come meanwhile refuses the whole change.
   */
  readonly stops: { matchId: string; leaver: number | null; onlyIfUnplayed?: boolean }[];
  /** Matches that were forfeited by a withdrawal which has now been undone. */
  readonly voids: string[];
};

export const isSettled = (fixture: Fixture): boolean => fixture.decidedBy !== null;
export const isInPlay = (fixture: Fixture): boolean => !isSettled(fixture) && fixture.matchId !== null;
export const hasEnded = ({ status }: Competition): boolean => status === 'over' || status === 'cancelled';
export const finishByOf = ({ finishBy }: Competition, round: number): number => finishBy[round - 1];

export const isDoubles = ({ options }: Pick<Competition, 'options'>): boolean => options.seats === 4;
export const nameOf = ({ members }: Entrant): string => members.map(({ name }) => name).join(' & ');
export const isSuspended = ({ members }: Entrant): boolean => members.some(({ suspended }) => suspended);

/** Whether it must have a winner, who goes on to the next round. */
export const isKnockOut = ({ kind }: Pick<Competition, 'kind'>, { group }: Pairing): boolean =>
  kind !== 'league' && group === null;

/** By its own id, or that of one of its players. */
export function findEntrant({ entrants }: Competition, id: string | null): Entrant | undefined {
  return (
    entrants.find((entrant) => entrant.id === id) ??
    entrants.find(({ members }) => members.some(({ playerId }) => playerId === id))
  );
}

export function entrantOf(competition: Competition, id: string | null): Entrant {
  const entrant = findEntrant(competition, id);
  if (!entrant) throw new Problem('player_not_found', 'That player is not in this competition.');
  return entrant;
}

export const membersOf = ({ entrants }: Competition): Member[] => entrants.flatMap(({ members }) => members);

export function findMember({ entrants }: Competition, playerId: string): Member | undefined {
  const isThem = (member: Member): boolean => member.playerId === playerId;
  return entrants.find(({ members }) => members.some(isThem))?.members.find(isThem);
}

/** By their own id, or their entrant's if it has no other player. */
export function memberOf(competition: Competition, id: string): Member {
  const { members } = entrantOf(competition, id);
  const member = members.length === 1 ? members[0] : members.find(({ playerId }) => playerId === id);
  if (!member) throw new Problem('player_not_found', 'That is the id of a pair. Name one of its two players.');
  return member;
}

/** A fixture's players by seat: partners sit opposite each other. */
export function seatingOf(competition: Competition, { players }: Fixture): Member[] {
  const [first, second] = players.map((id) => entrantOf(competition, id).members);
  return first.flatMap((member, index) => [member, second[index]]);
}

export function fixtureOf({ fixtures }: Competition, number: string): Fixture {
  const fixture = fixtures.find((each) => String(each.number) === number);
  if (!fixture) throw new Problem('not_found', 'This competition has no such fixture.');
  return fixture;
}

/** The ids of all who have a part in it. To anyone else, the competition does not exist. */
export function insidersOf(competition: Competition): Set<string> {
  const people = [competition.organiser, ...membersOf(competition)].flatMap((each) => each?.playerId ?? []);
  return new Set([...people, ...competition.formerOrganisers]);
}

export function requireMember(competition: Competition, playerId: string): void {
  if (!insidersOf(competition).has(playerId)) throw new Problem('competition_not_found');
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
