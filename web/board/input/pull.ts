// The slingshot, in CSS pixels. docs/play/shooting.md says how it should feel.

import { between, clamp, distance, TAU, wrapAngle } from '../../../common/board/geometry.ts';
import type { Point } from '../../../common/board/scene.ts';
import { MAX_ANGLE, MAX_POWER, type Shot } from '../../../shared-sim/internal.ts';
import { gainAt, type Motion, type Sample, Trail } from './trail.ts';

export type Size = { width: number; height: number };

/** The angle is clockwise from straight up the screen. The power is 0 where letting go would cancel. */
export type Pulled = Pick<Shot, 'angle' | 'power'>;

/** A pull this long is at full power, where the screen has room for it. */
const FULL_PULL = 150;
/** Letting go this near the press cancels. */
const DEAD_ZONE = 16;
/** A finger cannot quite reach the edge of the glass. */
const OUT_OF_REACH = 4;
/** No pull starts this near the screen's edge: there is no room for one, and the system's own swipes start there. */
const EDGE = 16;
/** Above 1, so that the gentle shots that make up most of a game get more of the pull. */
const CURVE = 1.3;

const DEGREE = TAU / 360;
/** What a creeping finger turns the aim by in a pixel. */
const FINE_TURN = 0.08 * DEGREE;
/** A finger heading within the first of the pull's line only sets the power; beyond the second it only turns the aim. */
const ALONG = 35 * DEGREE;
const ACROSS = 55 * DEGREE;
/** A quick stroke that keeps this far off the pull's line, for this many pixels, points somewhere new. */
const ASTRAY = 22 * DEGREE;
const ASTRAY_FOR = 8;
/** A pull shorter than this hardly has a direction, so a finger that hesitates there is not held to one. */
const BARELY_DRAWN = 30;
const UNHURRIED = 0.2;
/** How many times faster than usual the power may rise, to be full before the finger runs out of room. */
const MOST_HURRY = 3;
/** A longer move is followed in strides of this length, so that few events give the same aim as many. */
const STRIDE = 2;

export function mayStartPull({ x, y }: Point, screen: Size): boolean {
  return Math.min(x, y, screen.width - x, screen.height - y) >= EDGE;
}

/** The lengths at which a pull this way has no power and full power. They shrink to fit the room that the finger has. */
function scaleFor(start: Point, finger: Point, screen: Size): { dead: number; full: number } {
  const length = distance(start, finger);
  const room = (from: number, to: number, size: number): number =>
    from === to ? Infinity : ((to > from ? size - from : from) - OUT_OF_REACH) * (length / Math.abs(to - from));
  const full = Math.min(FULL_PULL, room(start.x, finger.x, screen.width), room(start.y, finger.y, screen.height));
  return { dead: Math.min(DEAD_ZONE, full * 0.6), full };
}

/** How far a straight pull is drawn, from 0 to 1. */
function drawOf(start: Point, finger: Point, screen: Size): number {
  const { dead, full } = scaleFor(start, finger, screen);
  return clamp((distance(start, finger) - dead) / (full - dead), 0, 1);
}

function powerOf(draw: number): number {
  return draw > 0 ? Math.max(1, Math.round(MAX_POWER * draw ** CURVE)) : 0;
}

/** The power of a straight pull, or 0 where letting go would cancel. */
export function powerOfPull(start: Point, finger: Point, screen: Size): number {
  return powerOf(drawOf(start, finger, screen));
}

/** The way that a pull from one point to another shoots, in radians clockwise from straight up. */
function bearing(from: Point, to: Point): number {
  return Math.atan2(from.x - to.x, to.y - from.y);
}

/** The same turn, the short way round. */
function shortest(turn: number): number {
  return turn - TAU * Math.round(turn / TAU);
}

/**
 * One pull, from the press to the lift. While the finger is quick the aim points straight away from it. Once it creeps,
 * the aim is fine: sideways movement turns it a little, and movement along the pull changes only the power.
 */
export class Pull {
  fine = false;
  readonly #start: Point;
  readonly #screen: Size;
  readonly #trail: Trail<Pulled>;
  /** In radians. Fine aim leaves it short of where the finger points. */
  #aim = 0;
  #draw = 0;
  #strayed = 0;

  constructor(start: Sample, screen: Size) {
    this.#start = start;
    this.#screen = screen;
    this.#trail = new Trail(start, { angle: 0, power: 0 });
  }

  move(to: Sample): Pulled {
    this.#trail.extend(to, (motion) => {
      const { from } = motion;
      const strides = Math.ceil(distance(from, to) / STRIDE);
      const at = (stride: number): Point => between(from, to, stride / strides);
      for (let stride = 0; stride < strides; stride++) this.#follow(at(stride), at(stride + 1), motion);
      return { angle: wrapAngle((2 * MAX_ANGLE * this.#aim) / TAU), power: powerOf(this.#draw) };
    });
    return this.#trail.value;
  }

  /** The shot to play, with a power of 0 if the pull was given up. */
  lift(at: Sample): Pulled {
    const drawn = this.#draw > 0 && drawOf(this.#start, at, this.#screen) > 0;
    return drawn ? this.#trail.beforeLift(at.time) : { angle: 0, power: 0 };
  }

  #follow(from: Point, to: Point, { haste, heading }: Motion): void {
    const start = this.#start;
    const straight = drawOf(start, to, this.#screen);
    if (this.#draw === 0 || straight === 0) {
      [this.#aim, this.#draw, this.fine] = [bearing(start, to), straight, false];
      return;
    }
    const length = distance(start, to);
    const lag = shortest(bearing(start, from) - this.#aim);
    // Some pull along the aim as it is drawn and some along the line to the press, so the pull's line lies between them.
    const line = this.#aim + lag / 2;
    const slant = Math.asin(Math.abs(Math.sin(bearing({ x: 0, y: 0 }, heading) - line)));
    const turning = clamp((slant - ALONG) / (ACROSS - ALONG), 0, 1);

    const step = distance(from, to);
    this.#strayed = haste === 1 && slant > ASTRAY + Math.abs(lag) / 2 ? this.#strayed + step : 0;
    const settingOut = length < BARELY_DRAWN && haste > UNHURRIED && slant < ALONG;
    this.fine = !settingOut && (this.fine ? this.#strayed < ASTRAY_FOR : haste === 0);

    if (this.fine) {
      this.#aim += turning * step * Math.sin(bearing(from, to) - line) * gainAt(haste, FINE_TURN, 1 / length);
    } else {
      // The aim waits for the finger or catches it up, but never turns faster than twice the finger's own pace.
      const swing = shortest(bearing(start, to) - bearing(start, from));
      this.#aim += swing + clamp(lag, -step / length, step / length);
    }
    this.#stretch(to, (1 - turning) * (length - distance(start, from)));
  }

  /** What is left of the power is spread over what is left of the pull, so that both ends stay within reach. */
  #stretch(to: Point, outwards: number): void {
    const { dead, full } = scaleFor(this.#start, to, this.#screen);
    const before = distance(this.#start, to) - outwards;
    const [draw, left] = [this.#draw, 1 - this.#draw];
    if (outwards > 0) {
      const most = MOST_HURRY / (full - dead);
      this.#draw = Math.min(1, draw + outwards * (before < full ? Math.min(most, left / (full - before)) : most));
    } else if (outwards < 0) {
      // Beyond full power there is slack to take up first.
      const taut = left === 0 ? Math.min(before, full) : before;
      this.#draw = draw * Math.min(1, (before + outwards - dead) / (taut - dead));
    }
  }
}

/** In pixels off the baseline: a finger that stays nearer is sliding the striker, since no thumb moves quite straight. */
const LANE = 9;
/** A drag that leaves the lane before going this far along it is a pull: one for a shot of up to 73°. */
const SURE_SLIDE = 30;

/** What a drag from the striker is, by how far it has gone along the baseline and off it. Until it is `sure`, ask again. */
export function readDrag(along: number, off: number): { sliding: boolean; sure: boolean } {
  const sliding = Math.abs(off) <= (Math.abs(along) * LANE) / SURE_SLIDE;
  return { sliding, sure: sliding ? Math.abs(along) >= SURE_SLIDE : Math.abs(off) >= LANE };
}
