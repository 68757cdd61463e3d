// The contact, enlarged in a glass.
import { type Side, STRIKER } from '../../../shared-sim/internal.ts';
import { between, distance, kindOf, toView } from '../geometry.ts';
import type { Figure, Loupe, Point } from '../scene.ts';
import { line, strokeEdged } from './cue.ts';
import { centre, circle, createPen, disc, type Pen, ring } from './pen.ts';
import { paintSprites, type Sprites } from './sprites.ts';
import type { Look } from './themes.ts';

const ZOOM = 2.5;
// In board units.
export const RADIUS = 112;
/** How far the rim and its shadow reach. */
const REACH = RADIUS + 11;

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
