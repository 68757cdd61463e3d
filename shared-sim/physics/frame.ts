// In the shooter's frame the shooter always sits at the bottom. Turning it by `side` quarters gives the board's frame.
import type { Side } from '../types.ts';
import { divRound } from './integer.ts';
import { BASELINE, UNIT } from './table.ts';

export type Point = { x: number; y: number };

/** A point turned anticlockwise about the centre, or clockwise if `quarters` is negative. */
export function turned({ x, y }: Point, quarters: number): Point {
  // 0 - x, because -x can be -0.
  switch (quarters & 3) {
    case 0:
      return { x, y };
    case 1:
      return { x: 0 - y, y: x };
    case 2:
      return { x: 0 - x, y: 0 - y };
    default:
      return { x: y, y: 0 - x };
  }
}

/** Where the striker's centre stands before a shot, in the board's frame. */
export function strikerStart(side: Side, placement: number): Point {
  return turned({ x: divRound(placement * UNIT, 100), y: -BASELINE }, side);
}
