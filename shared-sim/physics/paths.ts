// Proofs that a contact never comes, from the line of a course alone, whatever the timing. Like those in skip.ts they
// only save time. To spare a division, lengths here are multiplied by the body's speed: at most 2^29.7 × 2^20.5.
import type { Body } from './body.ts';
import { GAP_SLACK, POCKET_BAND } from './skip.ts';
import { HALF_BOARD } from './table.ts';

/** Whether a body comes to rest short of every cushion, on a path that keeps out of the corners. */
export function avoidsEdges({ startX, startY, restX, restY, radius }: Body): boolean {
  const limit = HALF_BOARD - radius - GAP_SLACK;
  if (Math.abs(restX) > limit || Math.abs(restY) > limit) return false;
  return (
    (Math.abs(startX) < POCKET_BAND && Math.abs(restX) < POCKET_BAND) ||
    (Math.abs(startY) < POCKET_BAND && Math.abs(restY) < POCKET_BAND)
  );
}

/** The others whose paths from this tick on may touch a body's, as a bit for each place in the list. */
export function inTheWay(body: Body, bodies: Body[], tick: number): number {
  let found = 0;
  for (let i = 0; i < bodies.length; i++) {
    const other = bodies[i];
    if (other.restTick <= tick ? missesStill(body, other) : other === body || missesMoving(body, other)) continue;
    found |= 1 << i;
  }
  return found;
}

function missesStill(a: Body, b: Body): boolean {
  const { courseX, courseY, startX, startY } = a;
  const margin = (a.radius + b.radius + GAP_SLACK) * (a.speed + 1);
  const dx = b.restX - startX;
  const dy = b.restY - startY;
  if (Math.abs(courseX * dy - courseY * dx) > margin) return true;
  const along = courseX * dx + courseY * dy;
  return along < -margin || along > courseX * (a.restX - startX) + courseY * (a.restY - startY) + margin;
}

function missesMoving(a: Body, b: Body): boolean {
  return keepsClear(a, b) || keepsClear(b, a);
}

/** Whether all of b's path lies to one side of a's, or behind it. */
function keepsClear(a: Body, b: Body): boolean {
  const { courseX, courseY } = a;
  const margin = (a.radius + b.radius + GAP_SLACK) * (a.speed + 1);
  const fromX = b.startX - a.startX;
  const fromY = b.startY - a.startY;
  const toX = b.restX - a.startX;
  const toY = b.restY - a.startY;
  const fromAcross = courseX * fromY - courseY * fromX;
  const toAcross = courseX * toY - courseY * toX;
  if ((fromAcross > margin && toAcross > margin) || (fromAcross < -margin && toAcross < -margin)) return true;
  return courseX * fromX + courseY * fromY < -margin && courseX * toX + courseY * toY < -margin;
}
