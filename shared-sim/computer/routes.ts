// The ways from one point to another: straight there, or off one cushion.
import type { Point } from '../physics/frame.ts';
import { CUSHION } from './geometry.ts';

/** A cushion is named by the direction in which it lies from the centre. The straight route has none. */
export type Route = Point | null;

export const STRAIGHT: Route = null;
export const REBOUNDS: readonly Route[] = [
  { x: 0, y: 1 },
  { x: 1, y: 0 },
  { x: -1, y: 0 },
  { x: 0, y: -1 },
];

/** A cushion takes more of the speed across it than along it, so it is a mirror that shows things further away. */
const MIRROR_DEPTH = 4 / 3;

/** Where a piece of this radius must head so as to reach a goal by a route. */
export function aimPoint(goal: Point, route: Route, radius: number): Point {
  if (!route) return goal;
  const shift = gapTo(route, goal, radius) * (1 + MIRROR_DEPTH);
  return { x: goal.x + route.x * shift, y: goal.y + route.y * shift };
}

/** Where a piece that heads for that aim point meets the cushion. On the straight route it is where it starts. */
export function turningPoint(from: Point, aim: Point, route: Route, radius: number): Point {
  if (!route) return from;
  const before = gapTo(route, from, radius);
  const share = before > 0 ? before / (before + Math.abs(gapTo(route, aim, radius))) : 0;
  return { x: from.x + share * (aim.x - from.x), y: from.y + share * (aim.y - from.y) };
}

function gapTo(cushion: Point, { x, y }: Point, radius: number): number {
  return CUSHION - radius - (x * cushion.x + y * cushion.y);
}
