import type { ReadonlySignal } from '@preact/signals';
import type { Client, View } from '../../../client/internal.ts';
import type { LiveLink } from '../live/link.ts';
import type { Call } from './call.ts';
import type { CallSignal } from './signals.ts';

export type Match = { client: Client; live: LiveLink; view: ReadonlySignal<View>; run(): () => void };

/** Where the player at a seat of one match sits in another. */
export function seatIn(to: Match, from: Match, seat: number): number {
  const id = from.view.peek().players[seat]?.id;
  return to.view.peek().players.findIndex((player) => player?.id === id);
}

/** After a call has moved to a rematch, keeps the ended match's socket for those who have yet to follow. */
export class Bridge {
  readonly #ended: Match;
  readonly #rematch: Match;
  /** Their seats in the rematch. */
  readonly #behind: Set<number>;
  readonly #stops: (() => void)[];

  constructor(ended: Match, rematch: Match, call: Call) {
    this.#ended = ended;
    this.#rematch = rematch;
    this.#behind = new Set([...call.peers.peek().values()].map(({ seat }) => seat));
    const hear = (from: number, data: object): void => {
      const seat = seatIn(rematch, ended, from);
      if (this.#behind.has(seat)) call.hear(seat, data as CallSignal);
    };
    this.#stops = [ended.run(), ended.live.onSignal(hear)];
  }

  send(to: number, signal: CallSignal): void {
    if (this.#behind.has(to)) this.#ended.live.sendSignal(seatIn(this.#ended, this.#rematch, to), signal);
  }

  noteArrival(seat: number): void {
    if (this.#behind.delete(seat) && this.#behind.size === 0) this.close();
  }

  close(): void {
    this.#behind.clear();
    for (const stop of this.#stops.splice(0)) stop();
  }
}
