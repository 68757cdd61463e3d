import { Prisma } from '../../core/db/generated/client.ts';
import type { Queries } from '../../core/db/queries.ts';
import type { Caller } from '../../core/http/route.ts';
import { IS_FRIENDLY, listCovered } from '../../players/seats/scopes.ts';
import { findSeat, type StoredMatch, URGENCY } from '../stored-match.ts';

/** Both null for a caller who has no seat in the match. A limited session is told only of matches that it covers. */
export type Leads = { matchId: string | null; currentMatchId: string | null };

/**
 * Where a link to a match leads. While that match lasts, there; then to the one that the same players now have, be it
 * a rematch or any friendly match of the two; and failing that to their latest result.
 */
export async function findLeads(queries: Queries, match: StoredMatch, caller: Caller | null): Promise<Leads> {
  const own = caller && findSeat(match, caller.playerId);
  if (!own) return { matchId: null, currentMatchId: null };
  const covered = await listCovered(queries, caller.seats);
  const opponentId = match.seats.length === 2 ? match.seats[1 - own.seat].playerId : null;
  const [current] = await queries.$queryRaw<{ id: string }[]>`
    SELECT matches.id FROM seats own JOIN matches ON matches.id = own.match_id
    WHERE own.player_id = ${caller.playerId}::uuid ${covered ? Prisma.sql`AND id = ANY (${covered}::uuid[])` : Prisma.empty}
      AND (coalesce(conversation_id, id) = (SELECT coalesce(conversation_id, id) FROM matches WHERE id = ${match.id}::uuid)
        OR (EXISTS (SELECT FROM seats WHERE match_id = matches.id AND player_id = ${opponentId}::uuid) AND ${Prisma.raw(IS_FRIENDLY)}))
    ORDER BY id = ${match.id}::uuid AND urgency > ${URGENCY.ended} DESC, urgency DESC,
      status <> 'cancelled' OR id = ${match.id}::uuid DESC, created_at DESC
    LIMIT 1`;
  return { matchId: !covered || covered.includes(match.id) ? match.id : null, currentMatchId: current?.id ?? null };
}
