// Whether players may sit down together. It is asked in the transaction that seats them, so the answer holds.

import type { Queries } from '../core/db/queries.ts';
import { limit } from '../core/limits.ts';
import { Problem } from '../core/problems.ts';
import { because } from '../core/refusals.ts';
import { requireReachable } from '../players/blocks.ts';
import { lockPlayers } from '../players/lock.ts';
import { URGENCY } from './stored-match.ts';

export async function requireRoomForMatch(queries: Queries, playerId: string, besides?: string): Promise<void> {
  const unfinished = await queries.seat.count({
    where: { playerId, pending: false, urgency: { gt: URGENCY.ended }, matchId: { not: besides } },
  });
  if (unfinished < limit.unfinishedMatches) return;
  throw new Problem('limit_reached', because('unfinishedMatches', { most: limit.unfinishedMatches }));
}

type Party = {
  matchId?: string;
  /** Those who are taking a seat now. */
  arriving: string[];
  /** Everyone who has a seat, is taking one or has one held. */
  seats: { playerId: string | null }[];
  /** A host app's server is asking, and may be told that a player has gone. */
  hosted?: boolean;
};

export async function requireAdmissible(transaction: Queries, party: Party): Promise<void> {
  const { matchId, arriving, seats, hosted } = party;
  const deleted = await lockPlayers(
    transaction,
    seats.flatMap((seat) => seat.playerId ?? []),
  );
  if (deleted.length > 0) throw new Problem(hosted ? 'player_not_found' : 'not_reachable');
  for (const playerId of arriving) {
    await requireReachable(transaction, playerId, seats);
    await requireRoomForMatch(transaction, playerId, matchId);
  }
}
