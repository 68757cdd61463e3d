import { batch, computed, type ReadonlySignal, type Signal, signal } from '@preact/signals';
import type { Fine } from '../../../common/board/scene.ts';
import type { Shot, Side } from '../../../shared-sim/index.ts';
import { touchesCoin } from '../../board/input/shooting.ts';
import type { Playback, ShotInput } from '../../board/scene/types.ts';
import { type Attempt, type Drill, judgeAttempt } from './drills.ts';

const INPUT: ShotInput = { type: 'shot', side: 0, guide: 'full' };

/** What a drill's board and its controls share: the shot being lined up, and how the last try went. */
export class DrillModel {
  readonly #drill: Drill;
  readonly aim: Signal<Shot> = signal({ placement: 0, angle: 0, power: 0 });
  readonly fine: Signal<Fine> = signal(null);
  readonly view: ReadonlySignal<Side> = signal(0);
  readonly linesUp: ReadonlySignal<boolean> = signal(false);
  readonly playback = signal<Playback | null>(null);
  readonly result = signal<Attempt | 'shown' | null>(null);
  readonly input: ReadonlySignal<ShotInput | null> = computed(() => (this.playback.value ? null : INPUT));

  constructor(drill: Drill) {
    this.#drill = drill;
  }

  ready(): boolean {
    return this.input.value !== null && !touchesCoin(this.#drill, INPUT.side, this.aim.value.placement);
  }

  commit(): void {
    if (this.ready()) this.#play(this.aim.peek(), judgeAttempt(this.#drill, this.aim.peek()));
  }

  show(): void {
    this.#play(this.#drill.solution, 'shown');
  }

  rest(): void {
    this.playback.value = null;
  }

  #play(shot: Shot, result: Attempt | 'shown'): void {
    const { table, pieces } = this.#drill;
    batch(() => {
      this.result.value = result;
      this.playback.value = { table, pieces, side: INPUT.side, shot };
    });
  }
}
