import type { Point } from '../physics/frame.ts';
import { COIN_RADIUS } from '../physics/table.ts';
import type { Piece } from '../types.ts';

/** Exact: no two points of the board are 2^26 steps apart along an axis, so the sum is below 2^53. */
export function distanceSquared(a: Point, b: Point): number {
  const dx = a.x - b.x;
  const dy = a.y - b.y;
  return dx * dx + dy * dy;
}

/** Whether a disc of this radius would touch a piece. Meeting it at a single point counts. */
export function touches(centre: Point, radius: number, piece: Point): boolean {
  const reach = radius + COIN_RADIUS;
  return distanceSquared(centre, piece) <= reach * reach;
}

/** Whether a coin could lie here without touching a piece. */
export function isFree(spot: Point, pieces: readonly Piece[]): boolean {
  return !pieces.some((piece) => touches(spot, COIN_RADIUS, piece));
}

export function sortedById(pieces: readonly Piece[]): Piece[] {
  return [...pieces].sort((a, b) => a.id - b.id);
}
