import { batch, computed, type ReadonlySignal, signal } from '@preact/signals';
import { applyAction, type Match, ownsColours, type Step, tableOf } from '../../../shared-sim/internal.ts';
import type { Playback } from '../../board/scene/types.ts';
import type { QueuedStep, Timeline } from '../session/timeline.ts';
import { playbackOf, restingPieces } from './playback.ts';

/** A step is played; if it ended a board its result is then shown, and the next board racked. */
type Phase = 'idle' | 'playing' | 'result' | 'racking';

/** How long a result stays up if nobody presses Continue. The server's shot clock allows for it. */
export const RESULT_SHOWN_MS = 3500;

function hasResult({ outcome, after }: Step): boolean {
  return outcome.board !== null || after.result !== null;
}

/** The new score over the old board. `after` cannot show that board, since it holds the next rack. */
export function endOfBoard(step: Step): Match {
  const { before, action, after } = step;
  // Were this the match's only board, nothing would be racked after it.
  const alone = applyAction({ ...before, setup: { ...before.setup, format: 'one-board' } }, action);
  const ended = alone.ok && alone.match.result ? alone.match : { ...before, pieces: restingPieces(step) };
  const points = ownsColours(before.setup.rules) ? after.points : ended.points;
  return { ...ended, setup: after.setup, result: null, points, boards: after.boards, games: after.games };
}

/** Takes a timeline's steps through their phases, one at a time. */
export class Presenter {
  readonly #timeline: Timeline;
  readonly #reached = signal<{ step: Step; phase: Phase } | null>(null);

  /** The step on screen. */
  readonly step: ReadonlySignal<QueuedStep | undefined>;
  readonly phase: ReadonlySignal<Phase>;
  /** The state to draw. It never gives away what has yet to be seen. */
  readonly match: ReadonlySignal<Match>;
  /** The newest step whose outcome has been seen. */
  readonly described: ReadonlySignal<Step | null>;
  readonly playback: ReadonlySignal<Playback | null>;

  /** `wasAimedInView` says whether the player watched a step's shot being lined up. */
  constructor(timeline: Timeline, wasAimedInView: (step: QueuedStep) => boolean) {
    this.#timeline = timeline;
    this.step = computed(() => timeline.queue.value[0]);
    this.phase = computed(() => {
      if (!this.step.value) return 'idle';
      return this.#reached.value?.step === this.step.value ? this.#reached.value.phase : 'playing';
    });
    this.described = computed(() => (this.phase.value !== 'playing' && this.step.value) || timeline.last.value);
    this.match = computed(() => {
      const step = this.step.value;
      if (!step || this.phase.value === 'playing') return timeline.shown.value;
      return this.phase.value === 'racking' || step.after.result ? step.after : endOfBoard(step);
    });
    this.playback = computed(() => {
      const step = this.step.value;
      if (!step || this.phase.value === 'result') return null;
      if (this.phase.value === 'racking')
        return { table: tableOf(step.after.setup), pieces: [], side: 0, returned: step.after.pieces };
      return { ...playbackOf(step), leadIn: !wasAimedInView(step) };
    });
  }

  /** Ends the present phase. */
  advance(): void {
    const step = this.step.peek();
    if (!step) return;
    const phase = this.phase.peek();
    if (phase === 'playing' && hasResult(step)) this.#reached.value = { step, phase: 'result' };
    else if (phase === 'result' && !step.after.result) this.#reached.value = { step, phase: 'racking' };
    else this.#timeline.finish(step);
  }

  /** Goes to the end of the last step waiting. If that one ended a board, its result is still shown. */
  skip(): void {
    const queue = this.#timeline.queue.peek();
    batch(() => {
      if (queue.length > 1) this.#timeline.finish(queue[queue.length - 2]);
      this.advance();
    });
  }
}
