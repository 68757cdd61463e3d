// Cheap proofs that nothing can happen for a while. They save time and never change a result: a test compares every
// shot with a run that skips nothing. All rest on one fact: along a course a body only slows, and never turns.
import type { Body } from './body.ts';
import { mostSlowing, SPEED_BAND } from './friction.ts';
import { divTrunc, lengthOf, rootOfProducts } from './integer.ts';
import { HALF_BOARD, POCKET_CENTRE, POCKET_RADIUS } from './table.ts';

// Taken off a gap and added to a speed before either is trusted, so that rounding cannot hide a contact.
export const GAP_SLACK = 16;
const SPEED_SLACK = 8;

/** Only beyond this, on both axes, can a body drop; and only beyond it on one can it touch a cushion. */
export const POCKET_BAND = POCKET_CENTRE - POCKET_RADIUS - GAP_SLACK;

/** Whole ticks before a gap can close at a speed. */
function ticksToClose(gap: number, speed: number): number {
  return gap > GAP_SLACK ? divTrunc(gap - GAP_SLACK, speed + SPEED_SLACK) : 0;
}

/** How many ticks, from the one sought, certainly hold no cushion and no pocket. */
export function ticksClearOfEdges(body: Body): number {
  // The course says which way it is going: the velocity of one tick can round to 0.
  const x = body.courseX > 0 ? body.x : -body.x;
  const y = body.courseY > 0 ? body.y : -body.y;
  const vx = Math.abs(body.vx);
  const vy = Math.abs(body.vy);
  const limit = HALF_BOARD - body.radius;
  const toCushion = Math.min(ticksToClose(limit - x, vx), ticksToClose(limit - y, vy));
  if (toCushion === 0) return 0;
  const xToBand = x > -POCKET_BAND ? ticksToClose(POCKET_BAND - x, vx) : 0;
  const yToBand = y > -POCKET_BAND ? ticksToClose(POCKET_BAND - y, vy) : 0;
  return Math.min(toCushion, Math.max(xToBand, yToBand));
}

/** How many ticks, from the one sought, certainly hold no contact between two bodies. */
export function ticksApart(a: Body, b: Body): number {
  const dx = b.x - a.x;
  const dy = b.y - a.y;
  const distance = lengthOf(dx, dy); // the root of < 2^52.1, the board's diagonal
  const gap = distance - a.radius - b.radius;
  if (gap <= GAP_SLACK) return 0;
  const aCloses = divTrunc(a.vx * dx + a.vy * dy, distance);
  const bCloses = divTrunc(-b.vx * dx - b.vy * dy, distance);
  if (aCloses >= 0 && bCloses >= 0) return ticksToClose(gap, aCloses + bCloses);

  // One draws away, but that will not last. Either suppose that it has stopped already...
  const ifStopped = ticksToClose(gap, Math.max(0, aCloses, bCloses));
  if (aCloses <= 0 && bCloses <= 0) return ifStopped;
  // ...or that it slows as fast as it can, and solve gap = closing × t + slowing × t² / 2.
  const slowing = mostSlowing(aCloses < 0 ? a.speed : b.speed);
  const closing = aCloses + bCloses + SPEED_SLACK + SPEED_BAND;
  return Math.max(
    ifStopped,
    divTrunc(rootOfProducts(closing, closing, 2 * slowing, gap - GAP_SLACK) - closing, slowing),
  );
}

/** Whether two bodies could meet in the tick sought. The square of their distance falls by at most 2 d·v in it. */
export function mayMeetInTick(a: Body, b: Body): boolean {
  const dx = b.x - a.x;
  const dy = b.y - a.y;
  const reach = a.radius + b.radius + GAP_SLACK;
  const spare = dx * dx + dy * dy - reach * reach; // < 2^52.1
  return spare <= 0 || spare <= 2 * (dx * (a.vx - b.vx) + dy * (a.vy - b.vy));
}

/** Whether a coordinate could be beyond POCKET_BAND in this tick. */
export function entersBand(position: number, velocity: number): boolean {
  return Math.abs(position) + Math.abs(velocity) >= POCKET_BAND;
}
