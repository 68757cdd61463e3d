import type { WebSocket } from 'ws';
import type { HeldSeat } from '../core/http/route.ts';
import { limit } from '../core/limits.ts';

/** Close codes. After the last, a client should ask why before it connects again. */
export const CLOSE = { restarting: 1012, tryAgain: 1013, brokeRules: 1008, notAllowed: 4403 } as const;

/** One open socket. `caller` is whose allowances it uses: a player's, or an address's. */
export class Peer {
  readonly socket: WebSocket;
  readonly caller: string;
  answeredPing = true;

  constructor(socket: WebSocket, caller: string) {
    this.socket = socket;
    this.caller = caller;
  }

  send(text: string): void {
    // A close frame would only join the queue. The client can catch up from the record.
    if (this.socket.bufferedAmount > limit.socketBacklogBytes) this.socket.terminate();
    else this.socket.send(text);
  }
}

type Place = Pick<Member, 'id' | 'caller' | 'matchId' | 'playerId' | 'seat' | 'heldSeat'>;

/** A match's socket. */
export class Member extends Peer {
  readonly id: string;
  readonly matchId: string;
  /** Null for a watcher. */
  readonly playerId: string | null;
  /** Set if its seat was taken by key. */
  readonly heldSeat?: HeldSeat;
  seat: number | null;
  /** Broadcasts that came before the opening `sync` could be sent. */
  #held: string[] | null = [];
  #lastPresence = '';

  constructor(socket: WebSocket, { id, caller, matchId, playerId, seat, heldSeat }: Place) {
    super(socket, caller);
    this.id = id;
    this.matchId = matchId;
    this.playerId = playerId;
    this.heldSeat = heldSeat;
    this.seat = seat;
  }

  override send(text: string): void {
    if (this.#held) this.#held.push(text);
    else super.send(text);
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
