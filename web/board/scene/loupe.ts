// Where the glass goes: out of the way of the finger and of the shot.
import { RADIUS } from '../../../common/board/art/loupe.ts';
import { between, clamp, distance } from '../../../common/board/geometry.ts';
import type { Loupe, Point, Stroke } from '../../../common/board/scene.ts';
import { strikerStart, type Table, UNIT } from '../../../shared-sim/internal.ts';
import type { Guide } from '../../core/storage/preferences.ts';
import { guideFor } from './guide.ts';

// In board units.
const THUMB = 70;
/** The glass stays where it is unless another place is this much clearer, so that it does not hop about. */
const LOYALTY = 50;
const PLACES: Point[] = [-240, 0, 240].flatMap((x) =>
  [-240, -120, 0, 120, 240].map((y) => ({ x: x * UNIT, y: y * UNIT })),
);

function distanceToLeg(point: Point, from: Point, to: Point): number {
  const along = (point.x - from.x) * (to.x - from.x) + (point.y - from.y) * (to.y - from.y);
  return distance(point, between(from, to, clamp(along / distance(from, to) ** 2 || 0, 0, 1)));
}

/** The place that is clearest of the finger, the striker's way, and the coin's way on across the board. */
function placeFor(table: Table, way: Point[], coin: Point, finger: Point | null, before?: Point): Point {
  const ghost = way[way.length - 1];
  const points = [...way, between(ghost, coin, (2 * table.halfBoard) / distance(ghost, coin))];
  const clearance = (place: Point): number => {
    const legs = points.slice(1).map((to, i) => distanceToLeg(place, points[i], to));
    const clear = Math.min(...legs, finger ? distance(place, finger) - THUMB * UNIT : Infinity) / UNIT;
    // Of the places that are clear, the nearest to the contact is the least far for the eye to go.
    if (clear < RADIUS + 30) return clear - RADIUS - 30;
    return place === before ? Infinity : (4 * table.halfBoard - distance(place, coin)) / UNIT;
  };
  const merit = (place: Point): number => clearance(place) + (place === before ? LOYALTY : 0);
  return PLACES.reduce((best, place) => (merit(place) > merit(best) ? place : best));
}

/**
 * The glass for a stroke, if its striker meets a piece. Beyond a short guide's reach it shows a direct contact and no
 * line, so that where the coin will go is still for the eye to judge.
 */
export function loupeFor(stroke: Stroke, guide: Guide, finger: Point | null, before?: Point): Loupe | null {
  const shown = guideFor(stroke, guide);
  if (!shown) return null;
  const whole = shown.coin ? shown : guideFor(stroke, 'full');
  if (!whole?.coin || (whole !== shown && whole.striker.length > 2)) return null;
  const { table, side, shot } = stroke;
  const way = [strikerStart(side, shot.placement), ...whole.striker.slice(1)];
  const [coin] = whole.coin.points;
  const at = placeFor(table, way, coin, finger, before);
  return { at, ghost: way[way.length - 1], coin, onward: shown.coin?.points ?? null };
}
