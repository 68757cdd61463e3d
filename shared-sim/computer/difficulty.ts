// How many shots a lone coin takes to pocket, by where it lies.
import { type Point, turned } from '../physics/frame.ts';
import { COIN_RADIUS, HALF_BOARD } from '../physics/table.ts';
import type { Side } from '../types.ts';

/** Shots, on a grid over the shooter's right half: rows from the far cushion, columns from the middle. */
export type DifficultyMap = readonly (readonly number[])[];

/** Cells of the grid from the middle of the board to a cushion. */
export const CELLS = 12;
/** A cell's side, in steps. */
export const CELL = (HALF_BOARD - COIN_RADIUS) / CELLS;

/** Reads rows of tenths of a shot. */
export function readMap(rows: readonly string[]): DifficultyMap {
  return rows.map((row) => row.split(' ').map((tenths) => Number(tenths) / 10));
}

/** For a piece in the board's frame, and a shooter at this side. */
export function shotsToPocket(map: DifficultyMap, piece: Point, side: Side): number {
  const { x, y } = turned(piece, -side);
  const across = Math.abs(x) / CELL;
  const down = Math.max(0, CELLS - y / CELL);
  const column = Math.min(CELLS - 1, Math.floor(across));
  const row = Math.min(2 * CELLS - 1, Math.floor(down));
  const upper = blend(map[row][column], map[row][column + 1], across - column);
  const lower = blend(map[row + 1][column], map[row + 1][column + 1], across - column);
  return blend(upper, lower, down - row);
}

function blend(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}
