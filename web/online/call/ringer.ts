import { computed, type ReadonlySignal, signal } from '@preact/signals';
import { ANNOUNCE_MS, type CallSignal } from './signals.ts';

/** A page that has not said so for this long is no longer in the call. */
export const LAPSE_MS = 3 * ANNOUNCE_MS;

/** Knows which seats are in the call, and so whether this page should ring. */
export class Ringer {
  readonly #ownSeat: () => number;
  readonly #inCall = signal<readonly number[]>([]);
  readonly #silenced = signal(false);
  readonly #lapses = new Map<number, ReturnType<typeof setTimeout>>();

  /** Nobody once it is silenced, or while our own seat is in the call on any page. */
  readonly callers: ReadonlySignal<readonly number[]> = computed(() =>
    this.#silenced.value || this.#inCall.value.includes(this.#ownSeat()) ? [] : this.#inCall.value,
  );

  constructor(ownSeat: () => number) {
    this.#ownSeat = ownSeat;
  }

  hear(from: number, heard: CallSignal): void {
    const { kind } = heard;
    const isOwn = from === this.#ownSeat();
    if (kind === 'in' && heard.answers && !isOwn) return;
    if (isOwn && (kind === 'decline' || kind === 'out')) this.silence();
    if (kind === 'in' || kind === 'out') this.#note(from, kind === 'in');
  }

  /** Until everyone has left this call. */
  silence(): void {
    this.#silenced.value = this.hasOthers();
  }

  hasOthers(): boolean {
    return this.#inCall.peek().some((seat) => seat !== this.#ownSeat());
  }

  #note(seat: number, isIn: boolean): void {
    clearTimeout(this.#lapses.get(seat));
    const lapse = (): void => this.#note(seat, false);
    if (isIn) this.#lapses.set(seat, setTimeout(lapse, LAPSE_MS));
    else this.#lapses.delete(seat);
    if (isIn !== this.#inCall.peek().includes(seat)) this.#inCall.value = [...this.#lapses.keys()].sort();
    if (!this.hasOthers()) this.#silenced.value = false;
  }
}
