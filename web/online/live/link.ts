import { computed, type ReadonlySignal, signal } from '@preact/signals';
import type { ClientMessage, Connection, LiveMessage, View, WatchView } from '../../../client/internal.ts';
import type { Aim, Clock, SeatInfo } from '../../game/session/session.ts';
import type { Timeline } from '../../game/session/timeline.ts';
import { throttle } from './throttle.ts';

const AIMS_PER_SECOND = 15;

type Heard<Type> = Extract<LiveMessage, { type: Type }>;
type OwnAim = Extract<ClientMessage, { type: 'aim' }>;
type SignalListener = (from: number, data: Record<string, unknown>) => void;

type Parts = {
  view: ReadonlySignal<View | WatchView>;
  timeline: Timeline;
  serverNow(): number;
  send(message: ClientMessage): boolean;
};

/** All that is live about a match and no part of its record: who is here, their aim, the clock and a call's signals. */
export class LiveLink {
  readonly #parts: Parts;
  readonly #present = signal<readonly number[] | null>(null);
  readonly #polling = signal<readonly number[]>([]);
  readonly #heardAim = signal<Heard<'aim'> | null>(null);
  readonly #signalListeners = new Set<SignalListener>();
  #ownAim: OwnAim | null = null;

  /** Null until the first try has succeeded or failed. */
  readonly connection = signal<Connection | null>(null);
  readonly aim: ReadonlySignal<Aim | null> = computed(() => this.#currentAim());
  readonly clock: ReadonlySignal<Clock | null> = computed(() => this.#currentClock());

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  hear(message: LiveMessage): void {
    if (message.type === 'aim') this.#heardAim.value = message;
    if (message.type === 'presence') {
      this.#polling.value = message.polling ?? [];
      this.#hearPresence(message.present);
    }
    if (message.type === 'signal') for (const listener of this.#signalListeners) listener(message.from, message.data);
  }

  /** Undefined for a free seat, and while we are cut off and cannot know. */
  presenceOf(seat: number): SeatInfo['presence'] {
    const present = this.#present.value;
    if (!present || this.connection.value === 'offline' || !this.#parts.view.value.players[seat]) return undefined;
    return present.includes(seat) ? 'here' : 'away';
  }

  /** As last heard. */
  isOnClock(): boolean {
    const { pace, deadline } = this.#parts.view.value;
    return pace === 'live' && deadline !== null;
  }

  /** A call's signals go by socket, at both ends. */
  canRing(seat: number): boolean {
    return this.connection.value === 'live' && this.presenceOf(seat) === 'here' && !this.#polling.value.includes(seat);
  }

  readonly shareAim = ({ placement, angle, power }: Aim): void => {
    const { seq } = this.#parts.timeline.shown.peek();
    this.#ownAim = { type: 'aim', seq, placement, pull: power > 0 ? { angle, power } : null };
    if (this.#hasAudience()) this.#sendAim(this.#ownAim);
  };

  sendSignal(to: number, data: Record<string, unknown>): void {
    this.#parts.send({ type: 'signal', to, data });
  }

  /** Returns what stops listening. */
  onSignal(listener: SignalListener): () => void {
    this.#signalListeners.add(listener);
    return () => void this.#signalListeners.delete(listener);
  }

  readonly #sendAim = throttle(1000 / AIMS_PER_SECOND, (aim: OwnAim) => this.#parts.send(aim));

  #hasAudience(): boolean {
    const view = this.#parts.view.peek();
    if (!('seat' in view)) return false;
    return view.watchToken !== null || (this.#present.peek() ?? []).some((seat) => seat !== view.seat);
  }

  #hearPresence(present: number[]): void {
    if (String(present) === String(this.#present.peek())) return;
    this.#present.value = present;
    // Whoever has just come should find the striker where it already stands.
    const stillAiming = this.#ownAim?.seq === this.#parts.timeline.latest.peek().seq;
    if (this.#ownAim && stillAiming && this.#hasAudience()) this.#sendAim(this.#ownAim);
  }

  #currentAim(): Aim | null {
    const heard = this.#heardAim.value;
    if (heard?.seq !== this.#parts.timeline.shown.value.seq || this.presenceOf(heard.seat) !== 'here') return null;
    return { seat: heard.seat, placement: heard.placement, angle: 0, power: 0, ...heard.pull };
  }

  #currentClock(): Clock | null {
    const { view, timeline, serverNow } = this.#parts;
    const { deadline, shotClockSeconds, state } = view.value;
    // Cut off, we cannot know that it is running: time that the server loses is given back.
    if (this.connection.value === 'offline') return null;
    // After a shot of ours that the server has yet to take, the deadline is still the last turn's.
    if (!deadline || !shotClockSeconds || state.seq !== timeline.latest.value.seq) return null;
    return {
      seat: state.turn,
      duration: shotClockSeconds * 1000,
      // Worked out at each reading, since `performance.now()` may stand still while a phone sleeps.
      get deadline(): number {
        return Date.parse(deadline) - serverNow() + performance.now();
      },
    };
  }
}
