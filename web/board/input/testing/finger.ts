import { between, distance } from '../../../../common/board/geometry.ts';
import type { Point } from '../../../../common/board/scene.ts';
import type { Sample } from '../trail.ts';

/** How a screen reports a finger: events a second, whether in whole pixels, and whether at uneven times. */
export type Digitiser = { hertz: number; whole?: boolean; uneven?: boolean };

/** A finger that reports its timed positions, as a screen would, to whatever listens. */
export class ModelFinger {
  #at: Sample;
  #events = 0;
  readonly #digitiser: Digitiser;
  readonly #report: (sample: Sample) => void;

  constructor(start: Point, digitiser: Digitiser, report: (sample: Sample) => void) {
    this.#at = { ...start, time: 0 };
    this.#digitiser = digitiser;
    this.#report = report;
  }

  get at(): Sample {
    return this.#at;
  }

  /** Goes straight to a point at a steady speed, in pixels a second. */
  glide(to: Point, speed: number): void {
    const from = this.#at;
    this.trace((share) => between(from, to, share), (1000 * distance(from, to)) / speed);
  }

  /** Goes straight to a point as a hand does, speeding up and slowing down with the least jerk. */
  reach(to: Point, milliseconds: number): void {
    const from = this.#at;
    this.trace((t) => between(from, to, t ** 3 * (10 - 15 * t + 6 * t * t)), milliseconds);
  }

  rest(milliseconds: number): void {
    this.#at = { ...this.#at, time: this.#at.time + milliseconds };
  }

  /** Follows a path from 0 to 1. */
  trace(path: (share: number) => Point, milliseconds: number): void {
    const { hertz, whole, uneven } = this.#digitiser;
    const began = this.#at.time;
    for (let gone = 0; gone < milliseconds; ) {
      gone = Math.min(milliseconds, gone + (1000 / hertz) * (uneven ? [0.3, 1.9, 0.8][this.#events++ % 3] : 1));
      const { x, y } = path(gone / milliseconds);
      this.#at = { x, y, time: began + gone };
      this.#report(whole ? { x: Math.round(x), y: Math.round(y), time: Math.round(began + gone) } : this.#at);
    }
  }
}
