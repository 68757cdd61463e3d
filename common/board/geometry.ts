// The board is drawn in the view's frame: board units from the centre, x to the right and y down the screen.

import type { Piece, Side, Table } from '../../shared-sim/internal.ts';
import { MAX_ANGLE, QUEEN, STRIKER, turned, UNIT } from '../../shared-sim/internal.ts';
import type { Point } from './scene.ts';

export const TAU = 2 * Math.PI;

/** The width of the wooden frame. */
export const FRAME = 38;

/** A table's lengths in board units. `extent` is from the centre to the outside of the frame. */
export type Sizes = Record<'half' | 'extent' | 'coin' | 'striker' | 'pocket' | 'pocketAt' | Marking, number>;
type Marking = 'baseline' | 'halfBaseline' | 'baseCircle' | 'centreCircle' | 'outerCircle';

export function sizesOf(table: Table): Sizes {
  return {
    half: table.halfBoard / UNIT,
    extent: table.halfBoard / UNIT + FRAME,
    coin: table.coinRadius / UNIT,
    striker: table.strikerRadius / UNIT,
    pocket: table.pocketRadius / UNIT,
    pocketAt: table.pocketCentre / UNIT,
    baseline: table.baseline / UNIT,
    halfBaseline: table.halfBaseline / UNIT,
    baseCircle: table.baseCircleRadius / UNIT,
    centreCircle: table.centreCircleRadius / UNIT,
    outerCircle: table.outerCircleRadius / UNIT,
  };
}

/** From position steps in the board's frame to the view from a side. */
export function toView(point: Point, view: Side): Point {
  const { x, y } = turned(point, -view);
  return { x: x / UNIT, y: -y / UNIT };
}

export function fromView({ x, y }: Point, view: Side): Point {
  return turned({ x: Math.round(x * UNIT) || 0, y: Math.round(-y * UNIT) || 0 }, view);
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

export function between(a: Point, b: Point, share: number): Point {
  return { x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share };
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(high, Math.max(low, value));
}

/** The nearest whole angle within half a turn of straight ahead, in thousandths of a degree. */
export function wrapAngle(angle: number): number {
  const whole = Math.round(angle);
  if (Math.abs(whole) <= MAX_ANGLE) return whole || 0;
  return whole - 2 * MAX_ANGLE * Math.round(whole / (2 * MAX_ANGLE));
}

/** The shot angle that points along a direction in the shooter's frame. */
export function angleOf({ x, y }: Point): number {
  return wrapAngle((Math.atan2(x, y) / Math.PI) * MAX_ANGLE);
}

export type PieceKind = 'queen' | 'white' | 'black' | 'striker';

export function kindOf(id: number): PieceKind {
  if (id === QUEEN) return 'queen';
  if (id === STRIKER) return 'striker';
  return id <= 9 ? 'white' : 'black';
}

/** A piece at a spot given in board units. */
export function pieceAt(id: number, x: number, y: number): Piece {
  return { id, x: Math.round(x * UNIT), y: Math.round(y * UNIT) };
}
