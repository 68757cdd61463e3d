import { loadMatch } from '../matches/store.ts';
import type { MessageBroadcast } from '../social/messages/broadcast.ts';
import { findReader, heardBy, messageFor, WITH_WRITER } from '../social/messages/conversation.ts';
import type { Broadcast } from './broadcasts.ts';
import type { LiveContext } from './rooms.ts';
import type { ServerMessage } from './schemas.ts';

/** By player and never to the whole room, which holds watchers and those who are blocked. */
async function tellAudience({ prisma, rooms }: LiveContext, { matchId, messageId }: MessageBroadcast): Promise<void> {
  const stored = await prisma.message.findUnique({ where: { id: messageId }, include: WITH_WRITER });
  if (!stored) return;
  const match = await loadMatch(prisma, matchId);
  for (const playerId of stored.audience) {
    const members = rooms.membersOf(matchId).filter((member) => member.playerId === playerId);
    if (members.length === 0) continue;
    const message: ServerMessage = stored.deletedAt
      ? { type: 'message-deleted', id: stored.id }
      : { type: 'message', ...messageFor(await findReader(prisma, playerId), match, stored) };
    const text = JSON.stringify(message);
    for (const member of members) {
      const { heldSeat } = member;
      if (heldSeat && !(await prisma.message.count({ where: { id: messageId, AND: await heardBy(prisma, heldSeat) } })))
        continue;
      member.send(text);
    }
  }
}

/** If it fails, the match's `changed` still has pages fetch the message. */
export function hearOfMessage(context: LiveContext, broadcast: Broadcast): void {
  if (broadcast.kind !== 'player-message' || !context.rooms.has(broadcast.matchId)) return;
  tellAudience(context, broadcast).catch((error) => {
    context.log.warn({ err: error, matchId: broadcast.matchId }, 'could not pass on a message');
  });
}
