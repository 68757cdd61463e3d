import type { Logger } from 'pino';
import type { Clock } from '../clock.ts';
import type { Queries } from '../db/database.ts';
import { CLOSE, type Member } from './member.ts';
import { type News, publish, type Relay } from './news.ts';
import { listAttendees, presentSeats, removeAttendees } from './presence.ts';
import type { ServerMessage } from './schemas.ts';

type Room = {
  members: Set<Member>;
  /** Whether another node has a socket for this match, so that relays must go through the database. */
  elsewhere: boolean;
  reading: boolean;
  readAgain: boolean;
};

type Node = { nodeId: string; prisma: Queries; clock: Clock; log: Logger };

/** This node's sockets, by match. It holds nothing that could not be lost: a client that is cut off connects again. */
export class Rooms {
  readonly #node: Node;
  readonly #rooms = new Map<string, Room>();
  /** Closed sockets whose presence rows are not yet known to be gone. */
  readonly #departed = new Set<string>();
  size = 0;

  constructor(node: Node) {
    this.#node = node;
  }

  /** Call once its presence row has committed. */
  add(member: Member): void {
    const room = this.#rooms.get(member.matchId) ?? {
      members: new Set(),
      elsewhere: true,
      reading: false,
      readAgain: false,
    };
    this.#rooms.set(member.matchId, room);
    room.members.add(member);
    this.size++;
  }

  remove(member: Member): void {
    const room = this.#rooms.get(member.matchId);
    room?.members.delete(member);
    if (room?.members.size === 0) this.#rooms.delete(member.matchId);
    this.size--;
    this.noteDeparture(member.id);
  }

  noteDeparture(id: string): void {
    this.#departed.add(id);
  }

  /** Removes the presence rows of closed sockets. If the database is away, they wait for the next call. */
  async forgetDeparted(): Promise<void> {
    const ids = [...this.#departed];
    if (ids.length === 0) return;
    await removeAttendees(this.#node.prisma, ids);
    for (const id of ids) this.#departed.delete(id);
  }

  *members(): Generator<Member> {
    for (const room of this.#rooms.values()) yield* room.members;
  }

  hear(news: News): void {
    const room = this.#rooms.get(news.matchId);
    if (!room) return;
    if (news.kind === 'messages') for (const message of news.messages) broadcast(room, message);
    if (news.kind === 'changed') broadcast(room, { type: 'changed', rev: news.rev });
    if (news.kind === 'presence') void this.#readAttendees(news.matchId, room);
    if (news.kind === 'relay' && news.fromNode !== this.#node.nodeId) deliverRelay(room, news);
  }

  async relay(details: Omit<Relay, 'kind' | 'fromNode'>): Promise<void> {
    const room = this.#rooms.get(details.matchId);
    if (!room) return;
    const relay: Relay = { kind: 'relay', fromNode: this.#node.nodeId, ...details };
    deliverRelay(room, relay);
    if (room.elsewhere) await publish(this.#node.prisma, relay);
  }

  /** Tells members where their matches stand. */
  async sync(members: Member[]): Promise<void> {
    const ids = [...new Set(members.map((member) => member.matchId))];
    const rows = await this.#node.prisma.$queryRaw<{ id: string; seq: number; rev: number }[]>`
      SELECT id, seq, rev FROM matches WHERE id = ANY (${ids}::uuid[])`;
    const now = this.#node.clock().getTime();
    const texts = new Map(
      rows.map(({ id, seq, rev }) => [id, JSON.stringify({ type: 'sync', seq, rev, now } satisfies ServerMessage)]),
    );
    for (const member of members) member.sync(texts.get(member.matchId) as string);
  }

  /** After a break in listening, when any news may have been lost. */
  async resync(): Promise<void> {
    try {
      await this.sync([...this.members()]);
    } catch {
      for (const member of this.members()) member.socket.close(CLOSE.tryAgain);
    }
    for (const [matchId, room] of [...this.#rooms]) await this.#readAttendees(matchId, room);
  }

  /** One read at a time for a room, so that an older answer can never overwrite a newer one. */
  async #readAttendees(matchId: string, room: Room): Promise<void> {
    room.readAgain = true;
    if (room.reading) return;
    room.reading = true;
    try {
      while (room.readAgain) {
        room.readAgain = false;
        const members = [...room.members];
        const attendees = await listAttendees(this.#node.prisma, matchId);
        room.elsewhere = attendees.some(({ nodeId }) => nodeId !== null && nodeId !== this.#node.nodeId);
        const presence = JSON.stringify({ type: 'presence', present: presentSeats(attendees) } satisfies ServerMessage);
        for (const member of members) {
          const attendee = attendees.find(({ id }) => id === member.id);
          member.seat = attendee?.seat ?? null;
          if (attendee) member.send(presence);
          else member.socket.close(CLOSE.notAllowed);
        }
      }
    } catch (error) {
      this.#node.log.warn({ err: error, matchId }, 'could not read who is present');
      for (const member of room.members) member.socket.close(CLOSE.tryAgain);
    } finally {
      room.reading = false;
    }
  }
}

function broadcast(room: Room, message: ServerMessage): void {
  const text = JSON.stringify(message);
  for (const member of room.members) member.send(text);
}

function deliverRelay(room: Room, { fromSeat, toSeat, message }: Relay): void {
  const text = JSON.stringify(message);
  for (const member of room.members) {
    if (toSeat === undefined ? member.seat !== fromSeat : member.seat === toSeat) member.send(text);
  }
}
