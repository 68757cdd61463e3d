// Web Push. A push replaces the last one for its match, so each also quotes the messages that are still unread.

import { seatOf } from '../../matches/stored-match.ts';
import { hasUnread } from '../../matches/unread-items.ts';
import { quietUntil } from '../../players/quiet-hours.ts';
import { findCovering } from '../../players/seats/scopes.ts';
import type { Delivery, Transport } from '../delivery.ts';
import { kindOf } from '../kinds/all.ts';
import type { Words } from '../kinds/define.ts';
import { findUnread, quotesAlone, withQuotes } from '../quotes.ts';
import { findDevices, type PushContext, sendPush } from './send.ts';

const isMessage = ({ notification }: Delivery): boolean => notification.kind === 'match.message';

/** Whether another push about the same match is about to go to the same device, and makes this one needless. */
function isCoveredByAnother(own: Delivery, due: Delivery[]): boolean {
  if (!own.matchId) return false;
  const alike = due.filter(({ matchId, job }) => matchId === own.matchId && job.sessionId === own.job.sessionId);
  if (isMessage(own)) return (alike.find((other) => !isMessage(other)) ?? alike[0]) !== own;
  // Of those that quiet hours held, the device would keep only the last, having rung for each. A warning comes before that.
  const held = alike
    .filter((each) => !isMessage(each) && quietUntil(each.reader, each.job.createdAt))
    .sort((a, b) => b.job.createdAt.getTime() - a.job.createdAt.getTime());
  return held.includes(own) && (held.find(({ notification }) => kindOf(notification).isWarning) ?? held[0]) !== own;
}

/** Null for a message if there is nothing left to quote. */
async function wordsOf({ prisma, clock }: PushContext, delivery: Delivery, since?: Date): Promise<Words | null> {
  const { match, reader } = delivery;
  const mayQuote = match && hasUnread(seatOf(match, reader.id), 'message') && !reader.muted.includes('message');
  const unread = mayQuote ? await findUnread(prisma, match.id, reader, since) : null;
  if (!match || !unread) return isMessage(delivery) ? null : delivery.wordsAt(clock());
  if (isMessage(delivery)) return quotesAlone(unread, match, reader.id, !reader.muted.includes('turn'));
  return withQuotes(delivery.wordsAt(clock()), unread);
}

export const pushTransport: Transport<PushContext> = {
  carries: 'alerts',
  destinationOf: ({ playerId }) => ({ devicesOf: playerId }),
  async prepare(context, jobs) {
    const devices = await findDevices(context, jobs);
    return async (delivery, due) => {
      const device = devices.find(({ sessionId }) => sessionId === delivery.job.sessionId);
      if (!device || isCoveredByAnother(delivery, due)) return { result: 'stale' };
      const { matchId } = delivery;
      const seat = device.seats && matchId ? await findCovering(context.prisma, device.seats, matchId) : undefined;
      if (device.seats && !seat) return { result: 'stale' };
      const words = await wordsOf(context, delivery, seat?.takenAt);
      return words ? sendPush(context, device, delivery, words) : { result: 'stale' };
    };
  },
};
