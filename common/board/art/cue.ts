// What is drawn round the striker while a shot is lined up.
import { MAX_ANGLE, MAX_POWER, type Side, strikerStart } from '../../../shared-sim/internal.ts';
import { TAU, toView } from '../geometry.ts';
import type { Cue, GuideLines, Point } from '../scene.ts';
import { blend, disc, fill, type Pen, ring, stroke, through } from './pen.ts';
import type { Look } from './themes.ts';

const WARNING = '#e01e2b';
/** From the striker's edge to the dial round it. */
const DIAL_GAP = 10;
/** The fine scale has this many marks on either side, this far apart. A mark is 0.2° of aim or 2 mm of baseline. */
const SCALE_MARKS = 5;
const SCALE_PITCH = 10;
const SCALE_STEP = 200;

export function line(pen: Pen, points: Point[], view: Side): void {
  through(pen, ...points.map((point) => toView(point, view)).flatMap(({ x, y }) => [x, y]));
}

export function strokeEdged(pen: Pen, look: Look, width: number, edge = 2.5): void {
  stroke(pen, look.guideEdge, width + edge);
  stroke(pen, look.guide, width);
}

/** Marks a piece that may not stand where it is, by shape as well as colour. */
export function drawBlocked(pen: Pen, { x, y }: Point, radius: number): void {
  const slash = radius * Math.SQRT1_2;
  pen.beginPath();
  pen.arc(x, y, radius, 0, TAU);
  pen.moveTo(x - slash, y - slash);
  pen.lineTo(x + slash, y + slash);
  stroke(pen, '#ffffff', 8);
  stroke(pen, WARNING, 4.5);
}

/** Lights the shooter's baseline. */
export function drawLane(pen: Pen, look: Look, side: Side, view: Side): void {
  pen.save();
  pen.rotate(((view - side) * TAU) / 4);
  through(pen, -look.halfBaseline, look.baseline, look.halfBaseline, look.baseline);
  stroke(pen, look.lane, 2 * look.baseCircle - 3);
  pen.restore();
}

export function drawGuide(pen: Pen, look: Look, { striker, coin, pots }: GuideLines, view: Side): void {
  pen.setLineDash([0.1, 11]);
  line(pen, striker, view);
  strokeEdged(pen, look, 4.5);
  pen.setLineDash([]);
  if (!coin) return;
  const ghost = toView(striker[striker.length - 1], view);
  disc(pen, ghost.x, ghost.y, look.striker - 1, '#ffffff48');
  strokeEdged(pen, look, 2);
  line(pen, coin.points, view);
  strokeEdged(pen, look, 2.6);
  const end = toView(coin.points[coin.points.length - 1], view);
  disc(pen, end.x, end.y, 4, look.guide);
  if (pots)
    ring(pen, Math.sign(end.x) * look.pocketAt, Math.sign(end.y) * look.pocketAt, look.pocket + 2, '#ffd75e', 5);
}

/** The pull behind the striker, and a dial for its power. Straight ahead is up. */
function drawPull(pen: Pen, dial: number, power: number): void {
  const hue = 42 * (1 - power);
  const colour = `hsl(${hue} 100% 50%)`;
  const tail = dial + 12 + 95 * power;
  through(pen, -15, dial - 6, 15, dial - 6, 3, tail, -3, tail);
  fill(pen, blend(pen.createLinearGradient(0, dial - 6, 0, tail), `hsl(${hue} 100% 50% / 0.3)`, colour));
  disc(pen, 0, tail, 6.5, colour);
  stroke(pen, '#ffffff', 2);

  ring(pen, 0, 0, dial, '#000000a0', 8.5);
  pen.beginPath();
  pen.arc(0, 0, dial, TAU / 4 - Math.PI * power, TAU / 4 + Math.PI * power);
  stroke(pen, colour, 5.5);
}

/** A halo, and arrows that say the striker slides. */
function drawHandle(pen: Pen, look: Look, dial: number): void {
  disc(pen, 0, 0, dial - 2, '#ffffff40');
  strokeEdged(pen, look, 1.6);
  for (const hand of [-1, 1]) {
    through(pen, hand * (dial + 9), -7, hand * (dial + 16), 0, hand * (dial + 9), 7);
    strokeEdged(pen, look, 3);
  }
}

/** A scale ahead of the striker, clear of the thumb, which slips past by one mark for each step of a fine adjustment. */
function drawScale(pen: Pen, look: Look, dial: number, steps: number, curved: boolean): void {
  pen.beginPath();
  for (let mark = Math.ceil(steps - SCALE_MARKS); mark <= steps + SCALE_MARKS; mark++) {
    const along = (mark - steps) * SCALE_PITCH;
    const turn = curved ? along / (dial + 34) : 0;
    for (const [i, out] of [dial + 28, dial + (mark % 5 === 0 ? 46 : 37)].entries()) {
      pen[i === 0 ? 'moveTo' : 'lineTo'](curved ? out * Math.sin(turn) : along, -out * Math.cos(turn));
    }
  }
  strokeEdged(pen, look, 2.2);
}

/** What goes under the striker. */
export function drawCue(pen: Pen, look: Look, { side, shot, state, guide, fine }: Cue, view: Side): void {
  const dial = look.striker + DIAL_GAP;
  const { x, y } = toView(strikerStart(side, Math.round(shot.placement)), view);
  pen.save();
  pen.translate(x, y);
  pen.rotate(((view - side) * TAU) / 4);
  if (fine === 'placement') drawScale(pen, look, dial, shot.placement / SCALE_STEP, false);
  if (state !== 'blocked' && shot.power > 0) {
    pen.rotate((shot.angle / MAX_ANGLE) * Math.PI);
    drawPull(pen, dial, shot.power / MAX_POWER);
    if (fine === 'angle') drawScale(pen, look, dial, shot.angle / SCALE_STEP, true);
    if (!guide) {
      through(pen, -9, -dial - 10, 0, -dial - 22, 9, -dial - 10);
      strokeEdged(pen, look, 4);
    }
  } else if (state !== 'theirs') {
    drawHandle(pen, look, dial);
  }
  pen.restore();
}
