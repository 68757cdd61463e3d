import type { Queries } from '../../core/db/queries.ts';
import type { HeldSeat } from '../../core/http/route.ts';
import { Problem } from '../../core/problems.ts';
import { type Change, changeMatch, type MatchContext } from '../../matches/change.ts';
import { findSeat } from '../../matches/stored-match.ts';
import { dropUnread } from '../../matches/unread-items.ts';
import { burstQuota } from '../alert-quota.ts';
import { conversationOf, heardBy } from './conversation.ts';

/** A message that arrives meanwhile changes the match, so this is decided again and leaves it unread. */
async function readUpTo(
  queries: Queries,
  { match, writes }: Change,
  playerId: string,
  from: Date,
  upTo: Date,
): Promise<void> {
  const seat = findSeat(match, playerId);
  const left = { matchId: match.id, unreadBy: { has: playerId }, NOT: { createdAt: { gte: from, lte: upTo } } };
  if (seat && !(await queries.message.findFirst({ where: left }))) dropUnread(seat, ['message']);
  const { fromId, topic } = burstQuota(playerId, match.id);
  writes.push(
    (transaction) => transaction.$executeRaw`
      UPDATE messages SET unread_by = array_remove(unread_by, ${playerId}::uuid)
      WHERE match_id = ${match.id}::uuid AND created_at BETWEEN ${from} AND ${upTo} AND ${playerId}::uuid = ANY (unread_by)`,
    (transaction) => transaction.alertQuota.deleteMany({ where: { playerId, fromId, topic } }),
  );
}

/** Marks the conversation as read up to a message, in whichever of its matches each was said. */
export async function markRead(
  context: MatchContext,
  matchId: string,
  playerId: string,
  id: string,
  seat?: HeldSeat,
): Promise<void> {
  const { prisma } = context;
  const conversationId = await conversationOf(prisma, matchId);
  const AND = await heardBy(prisma, seat);
  const last = await prisma.message.findFirst({ where: { id, audience: { has: playerId }, AND } });
  if (last?.conversationId !== conversationId) throw new Problem('message_not_found');
  const unread = await prisma.message.groupBy({
    by: ['matchId'],
    where: { conversationId, unreadBy: { has: playerId }, createdAt: { lte: last.createdAt }, AND },
  });
  for (const each of unread) {
    await changeMatch(context, each.matchId, (change) =>
      readUpTo(prisma, change, playerId, seat?.takenAt ?? new Date(0), last.createdAt),
    );
  }
}
