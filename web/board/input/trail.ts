// How a pointer is moving, read from its timed positions. Lengths are CSS pixels and times are milliseconds.
import { between, clamp, distance } from '../../../common/board/geometry.ts';
import type { Point } from '../../../common/board/scene.ts';

export type Sample = Point & { time: number };

export type Motion = {
  from: Point;
  /** From 0 for a pointer that creeps to 1 for one that is quick. */
  haste: number;
  /** The way that it has lately been going. */
  heading: Point;
};

/** In pixels a second. A creep of 25 can read as 60 for a moment, where positions are whole pixels. */
const CREEPING = 65;
const QUICK = 260;
/** Speed and heading are taken over this much travel, so that neither depends on the rate of events or on a tremor. */
const SPAN = 4;
/** A creeping finger would have been heard from on the way, so a step this long is quick however late it comes. */
const LEAP = 20;
/** A second of a fast screen's events. */
const KEPT_SAMPLES = 240;

/** A fingertip rolls a few pixels as it leaves the glass, and a mouse shifts as its button comes up. */
const LIFT_MS = 70;
const LIFT_ROLL = 8;

/** The recent positions of one press, each with what the gesture had made of it. */
export class Trail<Value> {
  readonly #marks: (Sample & { value: Value })[];

  constructor(start: Sample, value: Value) {
    this.#marks = [{ ...start, value }];
  }

  get value(): Value {
    return this.#last.value;
  }

  get #last(): Sample & { value: Value } {
    return this.#marks[this.#marks.length - 1];
  }

  /** Goes on to a sample. `follow` works out the new value, and is not asked if the pointer has not moved. */
  extend(to: Sample, follow: (motion: Motion) => Value): void {
    if (distance(this.#last, to) === 0) return;
    if (this.#marks.push({ ...to, value: follow(this.#motionTo(to)) }) > KEPT_SAMPLES) this.#marks.shift();
  }

  /** The value that was meant: the one just before lifting, unless the pointer was really still moving. */
  beforeLift(time: number): Value {
    const rested = this.#marks.filter((mark) => mark.time <= time - LIFT_MS).pop();
    return rested && distance(rested, this.#last) <= LIFT_ROLL ? rested.value : this.value;
  }

  #motionTo(to: Sample): Motion {
    const from = this.#last;
    const back = this.#spanBefore(to);
    const speedFrom = (sample: Sample): number => (1000 * distance(sample, to)) / Math.max(0, to.time - sample.time);
    // The lesser, so that slowing down is felt at once and a single twitch is not felt at all.
    const speed = distance(from, to) >= LEAP ? QUICK : Math.min(speedFrom(from), back ? speedFrom(back) : 0);
    const { x, y } = back ?? from;
    return { from, haste: clamp((speed - CREEPING) / (QUICK - CREEPING), 0, 1), heading: { x: to.x - x, y: to.y - y } };
  }

  /** Where and when the pointer was last `SPAN` away. */
  #spanBefore(to: Sample): Sample | null {
    let near = to;
    for (let i = this.#marks.length - 1; i >= 0; i--) {
      const far = this.#marks[i];
      const [least, most] = [distance(near, to), distance(far, to)];
      if (most >= SPAN) {
        const share = (SPAN - least) / (most - least);
        return { ...between(near, far, share), time: near.time + (far.time - near.time) * share };
      }
      near = far;
    }
    return null;
  }
}

/** A gain between the fine one and the full one. Each step of haste multiplies it alike, which is what feels even. */
export function gainAt(haste: number, fine: number, full: number): number {
  return fine * (full / fine) ** haste;
}
