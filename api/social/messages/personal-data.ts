// A player's messages, for their export and their deletion.
import type { Queries } from '../../core/db/queries.ts';
import type { StoredMatch } from '../../matches/stored-match.ts';
import { findReader, messageFor, WITH_WRITER } from './conversation.ts';
import type { Message } from './schemas.ts';

/** Those said in this match itself, so that an export has each once. */
export async function exportMessages(queries: Queries, match: StoredMatch, playerId: string): Promise<Message[]> {
  const rows = await queries.message.findMany({
    where: { matchId: match.id, deletedAt: null, audience: { has: playerId } },
    include: WITH_WRITER,
    orderBy: { createdAt: 'asc' },
  });
  if (rows.length === 0) return [];
  const reader = await findReader(queries, playerId);
  return rows.map((row) => messageFor(reader, match, row));
}

/** What belongs to none of their matches. */
export async function exportOtherMessages(queries: Queries, playerId: string): Promise<object> {
  return {
    strangers: await queries.stranger.findMany({ where: { playerId }, omit: { playerId: true } }),
    messagesInLobbiesLeft: await queries.message.findMany({
      where: { playerId, deletedAt: null, match: { seats: { none: { playerId } } } },
      select: { matchId: true, text: true, phrase: true, createdAt: true },
      orderBy: { createdAt: 'asc' },
    }),
  };
}

export async function eraseMessages(transaction: Queries, playerId: string): Promise<void> {
  // Nobody is left with a mark on Home for words that have gone.
  await transaction.$executeRaw`
    WITH raised AS (
      UPDATE matches SET rev = rev + 1 WHERE id IN (SELECT match_id FROM messages WHERE player_id = ${playerId}::uuid)
      RETURNING id
    )
    UPDATE seats SET notes = nullif(jsonb_path_query_array(notes, '$[*] ? (@.type != "message")'), '[]')
    FROM raised WHERE match_id = raised.id AND notes IS NOT NULL AND NOT EXISTS (
      SELECT FROM messages
      WHERE match_id = seats.match_id AND player_id <> ${playerId}::uuid AND seats.player_id = ANY (unread_by))`;
  await transaction.message.deleteMany({ where: { playerId } });
  await transaction.stranger.deleteMany({ where: { OR: [{ playerId }, { otherId: playerId }] } });
}
