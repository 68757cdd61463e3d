import { clamp } from '../../../common/board/geometry.ts';
import type { Point } from '../../../common/board/scene.ts';
import { gainAt, type Sample, Trail } from './trail.ts';

/** The share of a creeping finger's movement that is passed on. */
const FINE_SHARE = 0.25;

export type Track = {
  value: number;
  /** What one pixel adds to the value, across the screen and down it. */
  perPixel: Point;
  /** For a thing that is under the finger: how far it goes either way from 0. A wheel has no ends. */
  reach?: number;
};

/** Dragging one value along a line: the striker, or a dial. A quick finger carries it, and a slow one eases it along. */
export class Slide {
  /** Whether the finger has slowed down. */
  fine = false;
  readonly #start: Sample;
  readonly #track: Track;
  readonly #trail: Trail<number>;

  constructor(start: Sample, track: Track) {
    this.#start = start;
    this.#track = track;
    this.#trail = new Trail(start, track.value);
  }

  move(to: Sample): number {
    this.#trail.extend(to, ({ from, haste }) => {
      // It takes hold at a creep and lets go only when quick, so that it never flickers.
      this.fine = this.fine ? haste < 1 : haste === 0;
      const step = this.#under(to) - this.#under(from);
      if (this.fine) return this.#within(this.#trail.value) + step * gainAt(haste, FINE_SHARE, 1);
      // What has fallen behind the finger waits for it, or catches it up at twice its pace.
      const behind = this.#track.reach ? this.#under(from) - this.#trail.value : 0;
      return this.#trail.value + step + clamp(behind, -Math.abs(step), Math.abs(step));
    });
    return this.#within(this.#trail.value);
  }

  lift(time: number): number {
    return this.#within(this.#trail.beforeLift(time));
  }

  #under({ x, y }: Point): number {
    const { value, perPixel } = this.#track;
    return value + (x - this.#start.x) * perPixel.x + (y - this.#start.y) * perPixel.y;
  }

  #within(value: number): number {
    const { reach = Infinity } = this.#track;
    return clamp(Math.round(value), -reach, reach) || 0;
  }
}
