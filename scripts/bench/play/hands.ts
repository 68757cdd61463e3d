// Ways of turning the shot that a player means into the one that is played. They are models, and no measurement of people.

import { angleOf, sizesOf, toView, wrapAngle } from '../../../common/board/geometry.ts';
import type { Point } from '../../../common/board/scene.ts';
import { playable } from '../../../shared-sim/computer/hand.ts';
import type { Random } from '../../../shared-sim/computer/random.ts';
import { MAX_ANGLE, type Shot, STANDARD, strikerStart } from '../../../shared-sim/internal.ts';
import { Pull, type Pulled, powerOfPull } from '../../../web/board/input/pull.ts';
import { ModelFinger } from '../../../web/board/input/testing/finger.ts';

export type Hand = (meant: Shot, random: Random) => Shot;

// The play screen on a phone, in CSS pixels.
const SCREEN = { width: 390, height: 844 };
const BOARD = { width: 382, x: 195, y: 410 };
const DIGITISER = { hertz: 60, whole: true };

const PULL_MS = 300;
const CREEP = 25;
/** How often the player looks at the guide while creeping, and for how long before giving up. */
const GLANCE_MS = 100;
const MOST_GLANCES = 60;
const REST_MS = 150;

function strikerOnScreen(placement: number): Point {
  const { x, y } = toView(strikerStart(0, placement), 0);
  const scale = BOARD.width / (2 * sizesOf(STANDARD).extent);
  return { x: Math.round(BOARD.x + x * scale), y: Math.round(BOARD.y + y * scale) };
}

/** A point behind another, for a shot at an angle. */
function behind({ x, y }: Point, angle: number, length: number): Point {
  const radians = (Math.PI * angle) / MAX_ANGLE;
  return { x: x - length * Math.sin(radians), y: y + length * Math.cos(radians) };
}

/** Where a straight pull for a shot ends. */
function endOfPull(start: Point, { angle, power }: Shot): Point {
  let length = 1;
  while (powerOfPull(start, behind(start, angle, length), SCREEN) < power) length += 0.5;
  return behind(start, angle, length);
}

function astray({ x, y }: Point, pixels: number, random: Random): Point {
  return { x: x + pixels * random.bell(), y: y + pixels * random.bell() };
}

export const typed: Hand = (meant) => meant;

/** A plain slingshot, where the finger's last position alone gives the angle and the power. */
export function plainSlingshot(pixels: number): Hand {
  return (meant, random) => {
    const start = strikerOnScreen(meant.placement);
    const end = astray(endOfPull(start, meant), pixels, random);
    const angle = angleOf({ x: start.x - end.x, y: end.y - start.y });
    return playable(meant.placement, angle, powerOfPull(start, end, SCREEN));
  };
}

/**
 * The app's own gesture. The finger pulls quickly and lands astray, creeps sideways until the guide is seen to reach the
 * aim, and then ends astray of that spot by as much again.
 */
export function thumb(pixels: number): Hand {
  return (meant, random) => {
    const start = strikerOnScreen(meant.placement);
    const pull = new Pull({ ...start, time: 0 }, SCREEN);
    let shown: Pulled = { angle: 0, power: 0 };
    /** Where the finger was when the guide was nearest the aim. */
    let best = { at: start, off: Infinity };
    const off = (): number => wrapAngle(meant.angle - shown.angle);
    const finger = new ModelFinger(start, DIGITISER, (sample) => {
      shown = pull.move(sample);
      if (Math.abs(off()) < best.off) best = { at: sample, off: Math.abs(off()) };
    });
    finger.reach(astray(endOfPull(start, meant), pixels, random), PULL_MS);

    best = { at: finger.at, off: Math.abs(off()) };
    const way = Math.sign(off());
    for (let glances = 0; glances < MOST_GLANCES && way * off() > 0; glances++) {
      finger.glide(behind(finger.at, shown.angle + (way * MAX_ANGLE) / 2, (CREEP * GLANCE_MS) / 1000), CREEP);
    }
    finger.glide(astray(best.at, pixels, random), CREEP);
    finger.rest(REST_MS);
    const { angle, power } = pull.lift(finger.at);
    return playable(meant.placement, angle, power);
  };
}
