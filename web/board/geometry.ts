// The board is drawn in the view's frame: board units from the centre, x to the right and y down the screen.
import { turned } from '../../shared-sim/physics/frame.ts';
import * as table from '../../shared-sim/physics/table.ts';
import type { Side } from '../../shared-sim/types.ts';
import type { Point } from './types.ts';

export const TAU = 2 * Math.PI;

export const HALF = table.HALF_BOARD / table.UNIT;
export const FRAME = 38;
/** From the centre to the outside of the wooden frame. */
export const EXTENT = HALF + FRAME;
export const COIN = table.COIN_RADIUS / table.UNIT;
export const STRIKER_SIZE = table.STRIKER_RADIUS / table.UNIT;
export const POCKET = table.POCKET_RADIUS / table.UNIT;
export const POCKET_AT = table.POCKET_CENTRE / table.UNIT;
export const BASELINE = table.BASELINE / table.UNIT;
export const HALF_BASELINE = table.HALF_BASELINE / table.UNIT;
export const BASE_CIRCLE = table.BASE_CIRCLE_RADIUS / table.UNIT;
export const OUTER_CIRCLE = table.OUTER_CIRCLE_RADIUS / table.UNIT;

/** From position steps in the board's frame to the view from a side. */
export function toView(point: Point, view: Side): Point {
  const { x, y } = turned(point, -view);
  return { x: x / table.UNIT, y: -y / table.UNIT };
}

export function fromView({ x, y }: Point, view: Side): Point {
  return turned({ x: Math.round(x * table.UNIT) || 0, y: Math.round(-y * table.UNIT) || 0 }, view);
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
  if (Math.abs(whole) <= table.MAX_ANGLE) return whole || 0;
  return whole - 2 * table.MAX_ANGLE * Math.round(whole / (2 * table.MAX_ANGLE));
}

/** The shot angle that points along a direction in the shooter's frame. */
export function angleOf({ x, y }: Point): number {
  return wrapAngle((Math.atan2(x, y) / Math.PI) * table.MAX_ANGLE);
}

export type PieceKind = 'queen' | 'white' | 'black' | 'striker';

export function kindOf(id: number): PieceKind {
  if (id === table.QUEEN) return 'queen';
  if (id === table.STRIKER) return 'striker';
  return id <= 9 ? 'white' : 'black';
}
