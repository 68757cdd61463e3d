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
import { isAdmitted, type Pass } from './audiences.ts';
import { Inbox } from './inbox.ts';
import { CLOSE, Member, type Peer } from './member.ts';
import { pollId } from './presence.ts';
import type { LiveContext } from './rooms.ts';

/** Who a socket is for. A watcher has only the token. */
export type Guest = {
  caller: string;
  matchId: string;
  seat: number | null;
  playerId: string | null;
  sessionId: string | null;
  heldSeat?: HeldSeat;
  watchToken: string | null;
  visible: boolean;
};

/** Who a competition's socket is for. */
export type Follower = { id: string; caller: string; pass: Pass };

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

/** Kept apart from the request, as is `admit`, so that the socket's listeners do not keep that alive. */
function listenTo(context: LiveContext, peer: Peer): void {
  // Made at the first message, since most open boards are only waiting.
  let inbox: Inbox | undefined;
  peer.socket
    .on('message', (data) => {
      inbox ??= new Inbox(context, peer);
      inbox.receive(data);
    })
    .on('pong', () => {
      peer.answeredPing = true;
    })
    .on('error', awaitClose);
}

function admit(context: LiveContext, socket: WebSocket, id: string, guest: Guest): void {
  const { rooms, prisma } = context;
  const member = new Member(socket, { id, ...guest });
  rooms.add(member);
  listenTo(context, member);
  socket.on('close', () => rooms.remove(member));
  // Read only now that it is in the room, so that nothing can fall between the sync and the first broadcast.
  rooms
    .greet(member)
    .then(() => publish(prisma, { kind: 'presence', matchId: member.matchId }))
    .catch(() => socket.close(CLOSE.tryAgain));
}

function requireRoomOnNode({ rooms, audiences }: LiveContext): void {
  if (rooms.size + rooms.arriving + audiences.size >= limit.socketsPerNode)
    throw new Problem('overloaded').at('socketsPerNode');
}

/** It calls back at once, or never if the handshake is bad or the client has gone. */
function shakeHands(request: Request, response: Response, onOpen: (socket: WebSocket) => void): void {
  response.detachSocket(request.socket);
  handshakes.handleUpgrade(request, request.socket, Buffer.alloc(0), onOpen);
}

export async function openCompetitionSocket(
  context: LiveContext,
  request: Request,
  response: Response,
  { id, caller, pass }: Follower,
): Promise<void> {
  const { audiences } = context;
  const standing = await audiences.competitions.read(id, response.locals.cameAt);
  if (!isAdmitted(pass, standing)) throw new Problem('competition_not_found');
  requireRoomOnNode(context);
  audiences.requireRoom(caller, pass);
  shakeHands(request, response, (socket) => listenTo(context, audiences.add(id, standing, socket, caller, pass)));
}

/** Turns a request that has passed every check into a match's socket. */
export async function openSocket(
  context: LiveContext,
  request: Request,
  response: Response,
  guest: Guest,
): Promise<void> {
  const { prisma, nodeId, rooms } = context;
  requireRoomOnNode(context);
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
    shakeHands(request, response, (socket) => {
      admitted = true;
      admit(context, socket, id, guest);
    });
  } finally {
    rooms.arriving--;
    if (!admitted) rooms.noteDeparture(id);
  }
}
