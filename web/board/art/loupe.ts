// The contact, enlarged in a glass that keeps out of the way of the finger and of the shot.
import { type Side, STRIKER, strikerStart, type Table, UNIT } from '../../../shared-sim/internal.ts';
import type { Guide } from '../../core/storage/preferences.ts';
import { between, clamp, distance, kindOf, toView } from '../scene/geometry.ts';
import { guideFor } from '../scene/guide.ts';
import type { Figure, Loupe, Point, Stroke } from '../scene/types.ts';
import { line, strokeEdged } from './cue.ts';
import { centre, circle, createPen, disc, type Pen, ring } from './pen.ts';
import { paintSprites, type Sprites } from './sprites.ts';
import type { Look } from './themes.ts';

const ZOOM = 2.5;
// In board units.
const RADIUS = 112;
/** How far the rim and its shadow reach. */
const REACH = RADIUS + 11;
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

export type Glass = { sprites: Sprites; rim: HTMLCanvasElement };

/** What is the same in every frame, for a board drawn at so many pixels to the unit. */
export function paintGlass(look: Look, pixelsPerUnit: number): Glass {
  const pen = createPen(Math.ceil(2 * REACH * pixelsPerUnit));
  centre(pen, REACH);
  ring(pen, 1, 3, RADIUS + 2, '#00000050', 10);
  ring(pen, 0, 0, RADIUS + 1, look.metal.dark, 7);
  ring(pen, 0, 0, RADIUS + 1, look.metal.light, 3.5);
  return { sprites: paintSprites(look, ZOOM * pixelsPerUnit), rim: pen.canvas };
}

export function drawLoupe(pen: Pen, look: Look, glass: Glass, figures: Figure[], loupe: Loupe, view: Side): void {
  const [at, ghost, coin] = [loupe.at, loupe.ghost, loupe.coin].map((point) => toView(point, view));
  const focus = between(coin, ghost, 0.55);
  ring(pen, focus.x, focus.y, RADIUS / ZOOM, look.guideEdge, 2);
  // The sprites are already the size at which they are drawn, and smoothing them costs a slow phone its frames.
  pen.imageSmoothingEnabled = false;

  pen.save();
  const showsFrame = Math.max(Math.abs(focus.x), Math.abs(focus.y)) + RADIUS / ZOOM > look.half;
  disc(pen, at.x, at.y, RADIUS, showsFrame ? look.frame.light : look.bed.light);
  pen.clip();
  pen.translate(at.x, at.y);
  pen.scale(ZOOM, ZOOM);
  pen.translate(-focus.x, -focus.y);
  pen.fillStyle = look.bed.light;
  if (showsFrame) pen.fillRect(-look.half, -look.half, 2 * look.half, 2 * look.half);
  disc(pen, Math.sign(focus.x) * look.pocketAt, Math.sign(focus.y) * look.pocketAt, look.pocket, '#140b06');
  const drawPiece = (id: number, { x, y }: Point): void => {
    const { image, extent } = glass.sprites[kindOf(id)];
    if (distance({ x, y }, focus) < RADIUS / ZOOM + extent)
      pen.drawImage(image, x - extent, y - extent, 2 * extent, 2 * extent);
  };
  for (const figure of figures) drawPiece(figure.id, toView(figure, view));
  pen.globalAlpha = 0.45;
  drawPiece(STRIKER, ghost);
  pen.globalAlpha = 1;
  circle(pen, ghost.x, ghost.y, look.striker - 0.5);
  strokeEdged(pen, look, 1, 1);
  if (loupe.onward) {
    line(pen, loupe.onward, view);
    strokeEdged(pen, look, 1.3, 1);
  }
  const touch = between(coin, ghost, look.coin / (look.coin + look.striker));
  disc(pen, touch.x, touch.y, 1.8, look.guide);
  pen.restore();

  pen.drawImage(glass.rim, at.x - REACH, at.y - REACH, 2 * REACH, 2 * REACH);
  pen.imageSmoothingEnabled = true;
}
