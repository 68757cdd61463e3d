// Coming in and going out.
import { randomUUID } from 'node:crypto';
import { limit } from '../core/limits.ts';
import { Problem } from '../core/problems.ts';
import { because } from '../core/refusals.ts';
import {
  type Competition,
  type Draft,
  type Entrant,
  findEntrant,
  isDoubles,
  isInPlay,
  type Kind,
  type Member,
  requireStatus,
} from './competition.ts';
import { fitIn } from './late-entry.ts';

export const mostEntrants = (kind: Kind): number => (kind === 'league' ? limit.leagueEntrants : limit.knockOutEntrants);

export function full(kind: Kind): Problem {
  return new Problem('limit_reached', because('competitionFull', { most: mostEntrants(kind) }));
}

/** How many entrants it will have once everyone has a partner. Half of one is someone left over. */
export function sizeOf(competition: Competition): number {
  const players = competition.entrants.reduce((sum, { members }) => sum + members.length, 0);
  return isDoubles(competition) ? players / 2 : players;
}

/** One player, or a pair. After the start it is a late entry, which only those who run it may make. */
export function enter(draft: Draft, members: Member[], { late = false } = {}): Entrant {
  const { competition } = draft;
  const { entrants, kind, turnedAway, status } = competition;
  const isLate = late && status === 'playing';
  if (!isLate) requireStatus(competition, 'open');
  if (turnedAway.some(({ playerId }) => members.some((member) => member.playerId === playerId))) {
    throw new Problem('not_reachable', because('turnedAway'));
  }
  const id = isDoubles(competition) ? randomUUID() : members[0].playerId;
  const entrant: Entrant = { id, members, coins: null, withdrawn: false };
  entrants.push(entrant);
  if (sizeOf(competition) > mostEntrants(kind)) throw full(kind);
  if (isLate) fitIn(draft, entrant);
  return entrant;
}

/**
 * Before the start they were never in it, and one of a pair leaves the other without a partner. After it their results
 * stand, and the rest of their entrant's fixtures are lost.
 */
export function withdraw({ competition, stops }: Draft, id: string, { forGood = false } = {}): void {
  const entrant = findEntrant(competition, id);
  if (!entrant || entrant.withdrawn) return;
  if (competition.status !== 'open') {
    requireStatus(competition, 'playing');
    entrant.withdrawn = true;
    // Someone who is removed has given nothing up, so it is no loss in their record.
    const stopped = forGood
      ? competition.fixtures.filter((each) => isInPlay(each) && each.players.includes(entrant.id))
      : [];
    stops.push(...stopped.map(({ matchId }) => ({ matchId: matchId as string, leaver: null })));
    return;
  }
  const leaving = entrant.members.filter(({ playerId }) => id === entrant.id || id === playerId);
  entrant.members = entrant.members.filter((member) => !leaving.includes(member));
  if (entrant.members.length === 0) competition.entrants = competition.entrants.filter((each) => each !== entrant);
  if (!forGood) return;
  const people = leaving.filter(({ unclaimed }) => !unclaimed);
  competition.turnedAway = [...competition.turnedAway, ...people].slice(-limit.knockOutEntrants);
}
