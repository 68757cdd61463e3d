// Cheap proofs that nothing can happen for a while. They save time and never change a result: a test compares every
// shot with a run that skips nothing. All rest on one fact: along a course a body only slows, and never turns.
import type { Body } from './body.ts';
import { cushionGap } from './detect.ts';
import { mostSlowing, SPEED_BAND } from './friction.ts';
import { divTrunc, isqrt, lengthOf } from './integer.ts';
import { POCKET_CENTRE, POCKET_RADIUS } from './table.ts';

// Taken off a gap and added to a speed before either is trusted, so that rounding cannot hide a contact.
const GAP_SLACK = 16;
const SPEED_SLACK = 8;

/** Whole ticks before a gap can close at a speed. */
function ticksToClose(gap: number, speed: number): number {
  return gap > GAP_SLACK ? divTrunc(gap - GAP_SLACK, speed + SPEED_SLACK) : 0;
}

/** How many ticks, from the one sought, certainly hold no cushion and no pocket. */
export function ticksClearOfEdges(body: Body): number {
  // The course says which way it is going: the velocity of one tick can round to 0.
  const { x, y, vx, vy, courseX, courseY } = body;
  const toSide = ticksToClose(cushionGap(body, x, courseX), Math.abs(vx));
  const toEnd = ticksToClose(cushionGap(body, y, courseY), Math.abs(vy));
  return Math.min(toSide, toEnd, Math.max(ticksToPocketBand(x, courseX), ticksToPocketBand(y, courseY)));
}

/** A pocket lies where both coordinates are in the band along the cushions. */
function ticksToPocketBand(position: number, velocity: number): number {
  const edge = POCKET_CENTRE - POCKET_RADIUS;
  if (Math.abs(position) + GAP_SLACK >= edge) return 0;
  return ticksToClose(edge - (velocity > 0 ? position : -position), Math.abs(velocity));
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
  return Math.max(ifStopped, divTrunc(isqrt(closing * closing + 2 * slowing * (gap - GAP_SLACK)) - closing, slowing));
}

/** Whether the squares round two bodies could meet in the tick sought. */
export function mayMeetInTick(a: Body, b: Body): boolean {
  const reach = a.radius + b.radius + GAP_SLACK;
  const xGap = Math.abs(b.x - a.x) - Math.abs(b.vx - a.vx);
  const yGap = Math.abs(b.y - a.y) - Math.abs(b.vy - a.vy);
  return Math.max(xGap, yGap) <= reach;
}

/** Whether the two paths are too far apart ever to touch, whatever the timing. */
export function pathsMiss(a: Body, b: Body): boolean {
  const reach = a.radius + b.radius + GAP_SLACK;
  return passesClear(a, b, reach) || passesClear(b, a, reach);
}

/** Whether all of b's path lies to one side of a's, or behind it, or beyond its end. */
function passesClear(a: Body, b: Body, reach: number): boolean {
  const { courseX, courseY } = a;
  // Everything here is a length times a's speed: at most 2^29.7 × 2^20.5.
  const margin = reach * (a.speed + 1);
  const startAcross = courseX * (b.startY - a.startY) - courseY * (b.startX - a.startX);
  const restAcross = courseX * (b.restY - a.startY) - courseY * (b.restX - a.startX);
  if ((startAcross > margin && restAcross > margin) || (startAcross < -margin && restAcross < -margin)) return true;
  const startAlong = courseX * (b.startX - a.startX) + courseY * (b.startY - a.startY);
  const restAlong = courseX * (b.restX - a.startX) + courseY * (b.restY - a.startY);
  if (startAlong < -margin && restAlong < -margin) return true;
  const end = courseX * (a.restX - a.startX) + courseY * (a.restY - a.startY) + margin;
  return startAlong > end && restAlong > end;
}
