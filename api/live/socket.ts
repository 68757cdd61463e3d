import { randomUUID } from 'node:crypto';
import type { Request, Response } from 'express';
import { type WebSocket, WebSocketServer } from 'ws';
import { publish } from '../core/db/broadcast.ts';
import { lockKey, type Queries } from '../core/db/queries.ts';
import type { HeldSeat } from '../core/http/route.ts';
import { limit } from '../core/limits.ts';
import { Problem } from '../core/problems.ts';
import { because } from '../core/refusals.ts';
import { noteSeen } from '../players/mail/mailbox.ts';
import { seeWhoIsHere } from './attendance.ts';
import { Inbox } from './inbox.ts';
import { CLOSE, Member } from './member.ts';
import { pollId } from './presence.ts';
import type { LiveContext } from './rooms.ts';

/** Who a socket is for. A watcher has only the token. */
export type Guest = {
  matchId: string;
  seat: number | null;
  playerId: string | null;
  sessionId: string | null;
  heldSeat?: HeldSeat;
  watchToken: string | null;
  visible: boolean;
};

const handshakes = new WebSocketServer({ noServer: true, clientTracking: false, maxPayload: limit.socketMessageBytes });

async function requireRoom(transaction: Queries, { matchId, playerId, heldSeat }: Guest): Promise<void> {
  await lockKey(transaction, `sockets ${playerId ?? matchId}`);
  const [where, most, who] = playerId
    ? [
        { playerId, nodeId: { not: null } },
        heldSeat ? limit.socketsByKey : limit.socketsPerPlayer,
        'pagesOpen' as const,
      ]
    : [{ matchId, playerId: null }, limit.watchersPerMatch, 'watchers' as const];
  if ((await transaction.presence.count({ where })) >= most) {
    throw new Problem('limit_reached', because(who, { most }));
  }
}

/**
 * The socket takes over from any polling that its page did. The share lock orders this against the withdrawal of a
 * watch link: either it finds no match, or its row is removed.
 */
async function addAttendee(transaction: Queries, nodeId: string, id: string, guest: Guest): Promise<void> {
  const added = await transaction.$executeRaw`
    WITH polled AS (DELETE FROM presence WHERE id = ${pollId(guest.sessionId ?? '', guest.matchId)})
    INSERT INTO presence (id, match_id, player_id, session_id, visible, node_id)
    SELECT ${id}, id, ${guest.playerId}::uuid, ${guest.sessionId}::uuid, ${guest.visible}, ${nodeId}::uuid FROM matches
    WHERE id = ${guest.matchId}::uuid AND (${guest.playerId !== null} OR watch_token = ${guest.watchToken}) FOR SHARE`;
  if (added === 0) throw new Problem('watch_link_not_found');
}

/** An error is always followed by the close. */
function awaitClose(): void {}

/** Kept apart from the request, so that the socket's listeners do not keep that alive. */
function admit(context: LiveContext, socket: WebSocket, id: string, guest: Guest): void {
  const { rooms, prisma } = context;
  const member = new Member(socket, { id, ...guest });
  // Made at the first message, since most open boards are only waiting.
  let inbox: Inbox | undefined;
  rooms.add(member);
  socket
    .on('message', (data) => {
      inbox ??= new Inbox(context, member);
      inbox.receive(data);
    })
    .on('pong', () => {
      member.answeredPing = true;
    })
    .on('error', awaitClose)
    .on('close', () => rooms.remove(member));
  // Read only now that it is in the room, so that nothing can fall between the sync and the first broadcast.
  rooms
    .greet(member)
    .then(() => publish(prisma, { kind: 'presence', matchId: member.matchId }))
    .catch(() => socket.close(CLOSE.tryAgain));
}

/** Turns a request that has passed every check into a socket. */
export async function openSocket(
  context: LiveContext,
  request: Request,
  response: Response,
  guest: Guest,
): Promise<void> {
  const { prisma, nodeId, rooms } = context;
  if (rooms.size + rooms.arriving >= limit.socketsPerNode) throw new Problem('overloaded');
  rooms.arriving++;
  // Node joins a UUID from twenty pieces, and would keep them all for as long as the socket.
  const id = Buffer.from(randomUUID()).toString();
  let admitted = false;
  try {
    await prisma.$transaction(async (transaction) => {
      await requireRoom(transaction, guest);
      await addAttendee(transaction, nodeId, id, guest);
    });
    if (guest.playerId) await seeWhoIsHere(context, guest.matchId);
    await noteSeen(context, guest);
    response.detachSocket(request.socket);
    // It calls back at once, or never if the handshake is bad or the client has gone.
    handshakes.handleUpgrade(request, request.socket, Buffer.alloc(0), (socket) => {
      admitted = true;
      admit(context, socket, id, guest);
    });
  } finally {
    rooms.arriving--;
    if (!admitted) rooms.noteDeparture(id);
  }
}
