import { batch, computed, type ReadonlySignal, type Signal, signal } from '@preact/signals';
import type { Match, Step } from '../../../shared-sim/internal.ts';

export type QueuedStep = Step & {
  /** It was played while this player was away, so the screen says so and offers to skip. */
  missed?: boolean;
};

/**
 * Keeps what has happened apart from what has been seen. A session pushes steps as soon as it knows them;
 * the screen shows them one at a time, however long that takes, and reports each with `finish`.
 */
export class Timeline {
  readonly #shown: Signal<Match>;
  readonly #last: Signal<QueuedStep | null>;
  readonly #queue = signal<readonly QueuedStep[]>([]);

  /** The state on screen; during a step, the one before it. */
  readonly shown: ReadonlySignal<Match>;
  /** The step that led to `shown`, if it is known. */
  readonly last: ReadonlySignal<QueuedStep | null>;
  /** Steps yet to be shown. The first is on screen now. */
  readonly queue: ReadonlySignal<readonly QueuedStep[]> = this.#queue;
  /** The state after every step, shown or not. */
  readonly latest: ReadonlySignal<Match>;
  /** Whether the screen has caught up. The computer waits for this before it moves. */
  readonly settled: ReadonlySignal<boolean> = computed(() => this.#queue.value.length === 0);

  constructor(state: Match, last: QueuedStep | null = null) {
    this.shown = this.#shown = signal(state);
    this.last = this.#last = signal(last);
    this.latest = computed(() => this.#queue.value.at(-1)?.after ?? this.#shown.value);
  }

  /** Queues steps that follow from the latest state. */
  push(...steps: QueuedStep[]): void {
    this.#queue.value = [...this.#queue.peek(), ...steps];
  }

  /** Goes straight to a state and drops the queue: for an undo, or a correction from the server. */
  jump(state: Match, last: QueuedStep | null = null): void {
    batch(() => {
      this.#queue.value = [];
      this.#shown.value = state;
      this.#last.value = last;
    });
  }

  /** Records that a step, and any before it, has been shown. One that a jump has since dropped is ignored. */
  finish(step: QueuedStep): void {
    const queue = this.#queue.peek();
    const index = queue.indexOf(step);
    if (index < 0) return;
    batch(() => {
      this.#queue.value = queue.slice(index + 1);
      this.#shown.value = step.after;
      this.#last.value = step;
    });
  }
}
