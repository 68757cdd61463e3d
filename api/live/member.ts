import type { WebSocket } from 'ws';
import type { HeldSeat } from '../core/http/route.ts';
import { limit } from '../core/limits.ts';

/** Close codes. After the last, a client should ask why before it connects again. */
export const CLOSE = { restarting: 1012, tryAgain: 1013, brokeRules: 1008, notAllowed: 4403 } as const;

/** One open socket. */
export class Member {
  readonly id: string;
  readonly matchId: string;
  readonly socket: WebSocket;
  /** Null for a watcher. */
  readonly playerId: string | null;
  /** Set if its seat was taken by key. */
  readonly heldSeat?: HeldSeat;
  seat: number | null;
  answeredPing = true;
  /** Broadcasts that came before the opening `sync` could be sent. */
  #held: string[] | null = [];
  #lastPresence = '';

  constructor(
    socket: WebSocket,
    { id, matchId, playerId, seat, heldSeat }: Pick<Member, 'id' | 'matchId' | 'playerId' | 'seat' | 'heldSeat'>,
  ) {
    this.socket = socket;
    this.id = id;
    this.matchId = matchId;
    this.playerId = playerId;
    this.heldSeat = heldSeat;
    this.seat = seat;
  }

  send(text: string): void {
    if (this.#held) this.#held.push(text);
    // A close frame would only join the queue. The client can catch up from the record.
    else if (this.socket.bufferedAmount > limit.socketBacklogBytes) this.socket.terminate();
    else this.socket.send(text);
  }

  /** Watchers and polls make the roll be called far more often than it changes. */
  sendPresence(text: string): void {
    if (text !== this.#lastPresence) this.send(text);
    this.#lastPresence = text;
  }

  /** Sends the opening `sync`, ahead of any broadcasts that were waiting for it. */
  sync(text: string): void {
    const held = this.#held ?? [];
    this.#held = null;
    for (const each of [text, ...held]) this.send(each);
  }
}
