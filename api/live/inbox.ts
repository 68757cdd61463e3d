// What a client may say on its socket.
import type { RawData } from 'ws';
import { SECOND } from '../clock.ts';
import type { Context } from '../context.ts';
import { limit } from '../limits.ts';
import { loadMatch } from '../matches/store.ts';
import { isBlocked } from '../social/blocks.ts';
import { heartbeatText } from './heartbeat.ts';
import { CLOSE, type Member } from './member.ts';
import { setVisible } from './presence.ts';
import { type ClientMessage, clientMessageSchema } from './schemas.ts';

function parseMessage(data: RawData): ClientMessage | undefined {
  try {
    return clientMessageSchema.safeParse(JSON.parse(data.toString())).data;
  } catch {
    return undefined;
  }
}

async function act(context: Context, member: Member, message: ClientMessage): Promise<void> {
  const { prisma, rooms } = context;
  const { matchId, playerId, seat } = member;
  if (message.type === 'ping') return member.send(heartbeatText(context));
  if (seat === null || playerId === null) return;
  if (message.type === 'visibility') return setVisible(prisma, member.id, message.visible);
  if (message.type === 'aim') return rooms.relay({ matchId, fromSeat: seat, message: { ...message, seat } });

  const callee = (await loadMatch(prisma, matchId)).seats[message.to];
  if (!callee || (await isBlocked(prisma, playerId, [callee]))) return;
  const signal = { type: 'signal', from: seat, data: message.data } as const;
  return rooms.relay({ matchId, fromSeat: seat, toSeat: message.to, message: signal });
}

/** Handles a member's messages in the order they came, within its rate. Those that it does not understand are ignored. */
export function inboxFor(context: Context, member: Member): (data: RawData) => void {
  let queue: Promise<void> | undefined;
  let waiting = 0;
  let count = 0;
  let countedSince = 0;

  return (data) => {
    const now = performance.now();
    if (now - countedSince >= SECOND) [count, countedSince] = [0, now];
    if (++count > limit.socketMessagesPerSecond || waiting > limit.socketMessagesPerSecond) {
      return member.socket.close(CLOSE.brokeRules, 'Too many messages');
    }
    const message = parseMessage(data);
    // Aims come in a burst after a stall, and the next will soon replace any that is dropped.
    if (!message || (message.type === 'aim' && Math.max(count, waiting) > limit.aimsPerSecond)) return;

    waiting++;
    queue = (queue ?? Promise.resolve())
      .then(() => act(context, member, message))
      .catch((error: unknown) => context.log.warn({ err: error }, 'could not act on a socket message'))
      .finally(() => waiting--);
  };
}
