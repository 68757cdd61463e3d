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

function margin(a: Body, b: Body): number {
  return (a.radius + b.radius + GAP_SLACK) * (a.speed + 1);
}

/** How far a point lies to the left of a body's course. */
function across(body: Body, x: number, y: number): number {
  return body.courseX * (y - body.startY) - body.courseY * (x - body.startX);
}

/** How far a point lies ahead of where the course began. */
function along(body: Body, x: number, y: number): number {
  return body.courseX * (x - body.startX) + body.courseY * (y - body.startY);
}

function missesStill(a: Body, b: Body): boolean {
  const room = margin(a, b);
  if (Math.abs(across(a, b.restX, b.restY)) > room) return true;
  const ahead = along(a, b.restX, b.restY);
  return ahead < -room || ahead > along(a, a.restX, a.restY) + room;
}

function missesMoving(a: Body, b: Body): boolean {
  return keepsClear(a, b) || keepsClear(b, a);
}

/** Whether all of b's path lies to one side of a's, or behind it. */
function keepsClear(a: Body, b: Body): boolean {
  const room = margin(a, b);
  const first = across(a, b.startX, b.startY);
  const last = across(a, b.restX, b.restY);
  if ((first > room && last > room) || (first < -room && last < -room)) return true;
  return along(a, b.startX, b.startY) < -room && along(a, b.restX, b.restY) < -room;
}
