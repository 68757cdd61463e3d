// A session that was opened by a key is refused by every route that does not say how it is checked.
import type { Queries } from '../../core/db/queries.ts';
import type { Caller, HeldSeat, Route } from '../../core/http/route.ts';
import { Problem } from '../../core/problems.ts';
import { digest, isUuid } from '../../core/secrets.ts';
import { competitionsHeld, findCovering } from './scopes.ts';

/** A match outside the seat does not exist, as for anyone else who has no part in it. */
export async function requireCovered(queries: Queries, held: HeldSeat[], matchId: string): Promise<HeldSeat> {
  const seat = isUuid(matchId) && (await findCovering(queries, held, matchId));
  if (!seat) throw new Problem('match_not_found');
  return seat;
}

/** Null where the route is open to anyone, and takes them for a stranger. */
export async function admitLimited(
  queries: Queries,
  { byKey, access }: Route,
  params: Record<string, string>,
  caller: Caller & { seats: HeldSeat[] },
): Promise<Caller | null> {
  switch (byKey) {
    case 'match':
      return { ...caller, seat: await requireCovered(queries, caller.seats, params.id) };
    case 'competition':
      if (competitionsHeld(caller.seats).includes(params.id)) return caller;
      throw new Problem('competition_not_found');
    case 'filtered':
    case 'session':
      return caller;
    case undefined:
      if (access === 'anyone') return null;
      throw new Problem('seat_only');
  }
}

/** Whose rates a request uses up. Whoever holds a key must leave alone the player's own devices, and their other links. */
export function rateKeyOf({ playerId, seats }: Pick<Caller, 'playerId' | 'seats'>): string {
  if (!seats) return playerId;
  const links = [...new Set(seats.map(({ scopeId }) => scopeId))].sort();
  return `seat ${playerId} ${digest(links.join())}`;
}
