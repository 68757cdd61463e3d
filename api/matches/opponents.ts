import { Prisma } from '../core/db/generated/client.ts';
import type { Queries } from '../core/db/queries.ts';
import { limit } from '../core/limits.ts';
import { Problem } from '../core/problems.ts';
import { because } from '../core/refusals.ts';
import { isUuid } from '../core/secrets.ts';
import { requireReachable } from '../players/blocks.ts';
import { lockPlayers } from '../players/lock.ts';
import type { Opponent } from './schemas.ts';
import { URGENCY } from './stored-match.ts';

/** Those who have shared a board with the player, the most recent first, with the score of matches on opposite sides. */
export function listOpponents(queries: Queries, playerId: string, onlyId?: string): Promise<Opponent[]> {
  return queries.$queryRaw<Opponent[]>`
    WITH met AS (
      (SELECT opponent_id AS id, last_at AS at FROM opponents WHERE player_id = ${playerId}::uuid
        ${onlyId ? Prisma.sql`AND opponent_id = ${onlyId}::uuid` : Prisma.empty}
        ORDER BY last_at DESC LIMIT ${limit.opponents})
      UNION ALL
      SELECT theirs.player_id, mine.active_at FROM seats mine
      JOIN seats theirs ON theirs.match_id = mine.match_id AND theirs.seat <> mine.seat AND NOT theirs.pending
      JOIN matches ON matches.id = mine.match_id AND matches.status = 'playing'
      WHERE mine.player_id = ${playerId}::uuid AND mine.urgency > ${Prisma.raw(String(URGENCY.ended))} AND NOT mine.pending
        ${onlyId ? Prisma.sql`AND theirs.player_id = ${onlyId}::uuid` : Prisma.empty}
    )
    SELECT json_build_object('id', id, 'name', name) AS player,
      coalesce(score.wins, 0) AS wins, coalesce(score.losses, 0) AS losses,
      EXISTS (SELECT FROM blocks WHERE blocks.player_id = ${playerId}::uuid AND blocked_id = id) AS blocked,
      NOT coalesce(score.filed, true) OR coalesce((
        SELECT friendly FROM pair_matches WHERE player_id = ${playerId}::uuid AND opponent_id = id AND friendly
        ORDER BY ended_at DESC LIMIT 1
      ), false) AS friend
    FROM (SELECT id, max(at) AS at FROM met GROUP BY id) latest JOIN players USING (id)
    LEFT JOIN opponents score ON score.player_id = ${playerId}::uuid AND score.opponent_id = id
    WHERE NOT deleted ORDER BY at DESC LIMIT ${limit.opponents}`;
}

export async function requireOpponent(queries: Queries, playerId: string, otherId: string): Promise<Opponent> {
  const [opponent] = isUuid(otherId) ? await listOpponents(queries, playerId, otherId) : [];
  if (!opponent) throw new Problem('player_not_found', 'You have not played with this player.');
  return opponent;
}

/** Only someone who has chosen to play with you can be challenged, and not over and over. Ask it in a transaction. */
export async function requireChallengeable(queries: Queries, playerId: string, opponentId: string): Promise<void> {
  const [known] = await listOpponents(queries, playerId, opponentId);
  if (!known) throw new Problem('not_reachable', because('stranger'));
  await lockPlayers(queries, [playerId, opponentId]);
  await requireReachable(queries, playerId, [{ playerId: opponentId }]);

  const unanswered = await queries.seat.count({
    where: {
      playerId: opponentId,
      pending: true,
      urgency: URGENCY.waiting,
      match: { seats: { some: { playerId, host: true } } },
    },
  });
  if (unanswered >= limit.unansweredChallenges) {
    throw new Problem('limit_reached', because('unansweredChallenges', { most: limit.unansweredChallenges }));
  }
}
