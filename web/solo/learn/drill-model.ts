import { batch, computed, type ReadonlySignal, type Signal, signal } from '@preact/signals';
import type { Fine } from '../../../common/board/scene.ts';
import type { Shot, Side } from '../../../shared-sim/index.ts';
import { touchesCoin } from '../../board/input/shooting.ts';
import type { Playback, ShotInput } from '../../board/scene/types.ts';

type Example = Playback & { shot: Shot };

/** A shot to try again and again: what its board and its controls share, and how the last try went. */
export class DrillModel<Result> {
  /** The position, with a shot that does what is asked. */
  readonly example: Example;
  readonly #judge: (shot: Shot) => Result;
  readonly aim: Signal<Shot> = signal({ placement: 0, angle: 0, power: 0 });
  /** What was lined up when the board last played. */
  readonly lastAim = signal<Shot | null>(null);
  readonly fine: Signal<Fine> = signal(null);
  readonly view: ReadonlySignal<Side>;
  readonly linesUp: ReadonlySignal<boolean> = signal(false);
  readonly playback = signal<Playback | null>(null);
  readonly #result = signal<Result | null>(null);
  /** Once the pieces have stopped. */
  readonly result: ReadonlySignal<Result | null> = computed(() => (this.playback.value ? null : this.#result.value));
  readonly input: ReadonlySignal<ShotInput | null>;

  constructor(example: Example, judge: (shot: Shot) => Result) {
    this.example = example;
    this.#judge = judge;
    this.view = signal(example.side);
    const input: ShotInput = { type: 'shot', side: example.side, guide: 'full' };
    this.input = computed(() => (this.playback.value ? null : input));
  }

  ready(): boolean {
    return this.input.value !== null && !touchesCoin(this.example, this.example.side, this.aim.value.placement);
  }

  commit(): void {
    const shot = this.aim.peek();
    if (this.ready()) this.#play({ ...this.example, shot, leadIn: false }, this.#judge(shot));
  }

  show(result: Result | null = null): void {
    this.#play({ ...this.example }, result);
  }

  rest(): void {
    this.playback.value = null;
  }

  #play(playback: Playback, result: Result | null): void {
    batch(() => {
      this.lastAim.value = this.aim.peek();
      this.#result.value = result;
      this.playback.value = playback;
    });
  }
}
