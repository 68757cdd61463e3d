import { changeMatch, type MatchContext, type Write } from '../../matches/change.ts';
import { dropUnread } from '../../matches/unread-items.ts';
import { tellOpenPages } from './broadcast.ts';

/**
 * Takes a message's words from everywhere but an open report. Notifications read them only as they are sent, so those
 * that are waiting need nothing. `alongside` commits with it. Says whether there was anything to do.
 */
export async function deleteMessage(
  context: MatchContext,
  { id, matchId }: { id: string; matchId: string },
  ...alongside: Write[]
): Promise<boolean> {
  const { prisma } = context;
  const { value } = await changeMatch(context, matchId, async ({ match, now, writes }) => {
    const message = await prisma.message.findFirst({ where: { id, deletedAt: null } });
    if (!message) return false;
    for (const seat of match.seats.filter(({ playerId }) => playerId && message.unreadBy.includes(playerId))) {
      const otherUnread = { matchId, id: { not: id }, unreadBy: { has: seat.playerId } };
      if (!(await prisma.message.findFirst({ where: otherUnread }))) dropUnread(seat, ['message']);
    }
    const data = { text: null, phrase: null, unreadBy: [], deletedAt: now };
    writes.push(
      (transaction) => transaction.message.updateMany({ where: { id }, data }),
      (transaction) =>
        transaction.report.updateMany({
          where: { playerId: message.playerId, messageId: id, closedAt: { not: null } },
          data: { quote: null },
        }),
      (transaction) => tellOpenPages(transaction, message),
      ...alongside,
    );
    return true;
  });
  return value;
}
