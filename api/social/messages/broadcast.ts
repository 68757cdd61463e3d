import { publish } from '../../core/db/broadcast.ts';
import type { Queries } from '../../core/db/queries.ts';
import type { StoredMessage } from './conversation.ts';

/** A message is new, or deleted. Its text may be too long for a NOTIFY, so each node reads it for itself. */
export type MessageBroadcast = { kind: 'player-message'; matchId: string; messageId: string };

/** In whichever of the conversation's matches its readers have open. */
export async function tellOpenPages(
  transaction: Queries,
  message: Pick<StoredMessage, 'id' | 'matchId' | 'conversationId' | 'audience'>,
): Promise<void> {
  const open = await transaction.$queryRaw<{ matchId: string }[]>`
    SELECT DISTINCT match_id AS "matchId" FROM presence JOIN matches ON matches.id = match_id
    WHERE player_id = ANY (${message.audience}::uuid[])
      AND coalesce(conversation_id, match_id) = ${message.conversationId}::uuid`;
  for (const matchId of new Set([message.matchId, ...open.map((row) => row.matchId)])) {
    await publish<MessageBroadcast>(transaction, { kind: 'player-message', matchId, messageId: message.id });
  }
}
