import type { Logger } from 'pino';
import { type Clock, SECOND } from '../core/clock.ts';
import { type Addressed, CHANNEL, channelOf, publishAll } from '../core/db/broadcast.ts';
import type { Queries } from '../core/db/queries.ts';
import { gathered } from '../core/jobs/gather.ts';
import { limit } from '../core/limits.ts';
import type { MatchContext } from '../matches/change.ts';
import { Allowance } from './allowance.ts';
import type { Audiences } from './audiences.ts';
import type { Broadcast, Relay } from './broadcasts.ts';
import { CLOSE, type Member, type Peer } from './member.ts';
import { type Attendee, listAttendees, presentSeats, removeAttendees } from './presence.ts';
import type { ServerMessage } from './schemas.ts';

type Node = { nodeId: string; prisma: Queries; clock: Clock; log: Logger };
type MatchVersion = { id: string; seq: number; rev: number };

/** Each watcher adds this much to the time between the aims that they are sent, so 200 get ten a second. */
const AIM_MS_A_WATCHER = 0.5;

/** One match's sockets on this node. */
class Room {
  /** Replaced, never edited, so that a loop over it is safe from sockets that come and go. */
  members: readonly Member[] = [];
  /** The other nodes that have a socket for this match. Null while that is not known, when relays go to all. */
  elsewhere: string[] | null = null;
  /** The newest that its members have been told of; 0 until the first has been greeted. */
  rev = 0;
  #reading = false;
  #readAgain = false;
  /** Set during the pause after watchers were sent an aim. The latest to come in it is sent at its end. */
  #aimPause: { latest?: string } | null = null;

  broadcast(message: ServerMessage): void {
    if ('rev' in message) this.rev = message.rev;
    const text = JSON.stringify(message);
    for (const member of this.members) member.send(text);
  }

  deliver({ fromSeat, toSeat, message }: Relay): void {
    const text = JSON.stringify(message);
    for (const member of this.members) {
      const isFor = toSeat === undefined ? member.seat !== fromSeat : member.seat === toSeat;
      if (isFor && member.playerId !== null) member.send(text);
    }
    if (toSeat === undefined) this.#showWatchers(text);
  }

  #showWatchers(aim: string): void {
    if (this.#aimPause) {
      this.#aimPause.latest = aim;
      return;
    }
    const watchers = this.members.filter(({ playerId }) => playerId === null);
    if (watchers.length === 0) return;
    for (const watcher of watchers) watcher.send(aim);
    const pause: { latest?: string } = {};
    this.#aimPause = pause;
    setTimeout(() => {
      this.#aimPause = null;
      if (pause.latest) this.#showWatchers(pause.latest);
    }, AIM_MS_A_WATCHER * watchers.length);
  }

  /**
   * Tells its members who is present, and closes the sockets of any who are no longer attendees. It reads once at a
   * time, so that an older answer can never overwrite a newer one.
   */
  async callRoll(nodeId: string, readAttendees: () => Promise<Attendee[]>): Promise<void> {
    this.#readAgain = true;
    if (this.#reading) return;
    this.#reading = true;
    try {
      while (this.#readAgain) {
        this.#readAgain = false;
        this.elsewhere = null;
        // Those who join during the read may be missing from it. They ask for another.
        const { members } = this;
        const attendees = await readAttendees();
        this.elsewhere = [...new Set(attendees.flatMap((each) => each.nodeId ?? []))].filter((id) => id !== nodeId);
        tellPresence(members, attendees);
      }
    } finally {
      this.#reading = false;
    }
  }
}

function tellPresence(members: readonly Member[], attendees: Attendee[]): void {
  const seats = new Map(attendees.map(({ id, seat }) => [id, seat]));
  const present = presentSeats(attendees);
  const polling = present.filter((seat) => !attendees.some((each) => each.seat === seat && each.nodeId));
  const text = JSON.stringify({
    type: 'presence',
    present,
    ...(polling.length > 0 && { polling }),
  } satisfies ServerMessage);
  for (const member of members) {
    member.seat = seats.get(member.id) ?? null;
    if (seats.has(member.id)) member.sendPresence(text);
    else member.socket.close(CLOSE.notAllowed);
  }
}

export type LiveContext = MatchContext & {
  rooms: Rooms;
  audiences: Audiences;
  /** Whether the database has been out of this node's reach for so long that the time will be given back. */
  isStalled(): boolean;
};

/** This node's sockets, by match. It holds nothing that could not be lost: a client that is cut off connects again. */
export class Rooms {
  readonly #node: Node;
  readonly #rooms = new Map<string, Room>();
  /** Closed sockets whose presence rows are not yet known to be gone. */
  readonly #departed = new Set<string>();
  readonly #publish = gathered((items: Addressed[]) => publishAll(this.#node.prisma, items));
  /** Across all of a caller's sockets. */
  readonly messages = new Allowance(limit.callerMessagesPerSecond, SECOND);
  readonly aims = new Allowance(limit.aimsPerSecond, SECOND);
  size = 0;
  /** Sockets that have a place, and are not yet open. */
  arriving = 0;

  constructor(node: Node) {
    this.#node = node;
  }

  /** Call once its presence row has committed. */
  add(member: Member): void {
    const room = this.#rooms.get(member.matchId) ?? new Room();
    this.#rooms.set(member.matchId, room);
    room.members = room.members.concat(member);
    this.size++;
  }

  remove(member: Member): void {
    const room = this.#rooms.get(member.matchId) as Room;
    room.members = room.members.filter((other) => other !== member);
    if (room.members.length === 0) this.#rooms.delete(member.matchId);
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

  has(matchId: string): boolean {
    return this.#rooms.has(matchId);
  }

  membersOf(matchId: string): readonly Member[] {
    return this.#rooms.get(matchId)?.members ?? [];
  }

  *members(): Generator<Member> {
    for (const room of this.#rooms.values()) yield* room.members;
  }

  hear(broadcast: Broadcast): void {
    const room = this.#rooms.get(broadcast.matchId);
    if (!room) return;
    if (broadcast.kind === 'messages') for (const message of broadcast.messages) room.broadcast(message);
    if (broadcast.kind === 'changed') room.broadcast({ type: 'changed', rev: broadcast.rev });
    if (broadcast.kind === 'presence') void this.#callRoll(broadcast.matchId, room);
    if (broadcast.kind === 'relay' && broadcast.fromNode !== this.#node.nodeId) room.deliver(broadcast);
  }

  async relay(details: Omit<Relay, 'kind' | 'fromNode'>): Promise<void> {
    const room = this.#rooms.get(details.matchId);
    const relay: Relay = { kind: 'relay', fromNode: this.#node.nodeId, ...details };
    room?.deliver(relay);
    // There is no room if the sender has closed its socket since, as a page does when it hangs up by leaving.
    const channels = room?.elsewhere?.map(channelOf) ?? [CHANNEL];
    await Promise.all(channels.map((channel) => this.#publish({ channel, payload: JSON.stringify(relay) })));
  }

  /** Tells a new member where its match stands. */
  async greet(member: Member): Promise<void> {
    const [standing] = await this.#readVersions([member.matchId]);
    const room = this.#rooms.get(member.matchId);
    if (room) room.rev ||= standing.rev;
    member.sync(JSON.stringify(this.#syncMessage(standing)));
  }

  /** After a break in listening, when any broadcast may have been lost. */
  async resync(): Promise<void> {
    try {
      for (const standing of await this.#readVersions([...this.#rooms.keys()])) {
        this.#rooms.get(standing.id)?.broadcast(this.#syncMessage(standing));
      }
    } catch {
      for (const member of this.members()) member.socket.close(CLOSE.tryAgain);
    }
    for (const [matchId, room] of [...this.#rooms]) await this.#callRoll(matchId, room);
  }

  /** A listener can go deaf without knowing it, and its sockets' heartbeats would go on saying that all is well. */
  async findLostBroadcasts(): Promise<void> {
    const told = [...this.#rooms];
    if (told.length === 0) return;
    const moved = await this.#node.prisma.$queryRaw<{ id: string; rev: number }[]>`
      SELECT id, matches.rev FROM matches
      JOIN unnest(${told.map(([id]) => id)}::uuid[], ${told.map(([, room]) => room.rev)}::int[]) AS told (id, rev) USING (id)
      WHERE matches.rev > told.rev`;
    for (const { id, rev } of moved) {
      const room = this.#rooms.get(id);
      if (room && rev > room.rev) room.broadcast({ type: 'changed', rev });
    }
  }

  #readVersions(ids: string[]): Promise<MatchVersion[]> {
    return this.#node.prisma.$queryRaw`SELECT id, seq, rev FROM matches WHERE id = ANY (${ids}::uuid[])`;
  }

  #syncMessage({ seq, rev }: MatchVersion): ServerMessage {
    return { type: 'sync', seq, rev, now: this.#node.clock().getTime() };
  }

  async #callRoll(matchId: string, room: Room): Promise<void> {
    const { nodeId, prisma, log } = this.#node;
    try {
      await room.callRoll(nodeId, () => listAttendees(prisma, matchId));
    } catch (error) {
      log.warn({ err: error, matchId }, 'could not read who is present');
      for (const member of room.members) member.socket.close(CLOSE.tryAgain);
    }
  }
}

export const HEARTBEAT_MS = limit.heartbeatSeconds * SECOND;

export function heartbeatText({ clock, isStalled }: LiveContext): string {
  return JSON.stringify({
    type: 'heartbeat',
    now: clock().getTime(),
    intervalMs: HEARTBEAT_MS,
    ...(isStalled() && { stalled: true }),
  } satisfies ServerMessage);
}

export function* everyPeer({ rooms, audiences }: LiveContext): Generator<Peer> {
  yield* rooms.members();
  yield* audiences.peers();
}

/** A phone that sleeps leaves a socket that looks open. The ping finds that out for us, and the message for the page. */
export function sendHeartbeats(context: LiveContext): void {
  const text = heartbeatText(context);
  for (const peer of everyPeer(context)) {
    if (!peer.answeredPing) {
      peer.socket.terminate();
      continue;
    }
    peer.answeredPing = false;
    peer.socket.ping();
    peer.send(text);
  }
}
