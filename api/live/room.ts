import { CLOSE, type Member } from './member.ts';
import type { Relay } from './news.ts';
import { type Attendee, presentSeats } from './presence.ts';
import type { ServerMessage } from './schemas.ts';

/** One match's sockets on this node. */
export class Room {
  /** Replaced, never edited, so that a loop over it is safe from sockets that come and go. */
  members: readonly Member[] = [];
  /** Whether another node may have a socket for this match, so that relays must go through the database. */
  elsewhere = true;
  /** The newest that its members have been told of; 0 until the first has been greeted. */
  rev = 0;
  #reading = false;
  #readAgain = false;

  broadcast(message: ServerMessage): void {
    if ('rev' in message) this.rev = message.rev;
    const text = JSON.stringify(message);
    for (const member of this.members) member.send(text);
  }

  deliver({ fromSeat, toSeat, message }: Relay): void {
    const text = JSON.stringify(message);
    for (const member of this.members) {
      if (toSeat === undefined ? member.seat !== fromSeat : member.seat === toSeat) member.send(text);
    }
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
        this.elsewhere = true;
        // Those who join during the read may be missing from it. They ask for another.
        const { members } = this;
        const attendees = await readAttendees();
        this.elsewhere = attendees.some((attendee) => attendee.nodeId !== null && attendee.nodeId !== nodeId);
        tellPresence(members, attendees);
      }
    } finally {
      this.#reading = false;
    }
  }
}

function tellPresence(members: readonly Member[], attendees: Attendee[]): void {
  const seats = new Map(attendees.map(({ id, seat }) => [id, seat]));
  const text = JSON.stringify({ type: 'presence', present: presentSeats(attendees) } satisfies ServerMessage);
  for (const member of members) {
    member.seat = seats.get(member.id) ?? null;
    if (seats.has(member.id)) member.sendPresence(text);
    else member.socket.close(CLOSE.notAllowed);
  }
}
