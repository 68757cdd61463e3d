import { type Side, STRIKER, strikerStart, type Table } from '../../shared-sim/internal.ts';
import { drawBlocked, drawCue, drawGuide, drawLane, line } from './art/cue.ts';
import { drawLoupe, type Glass, paintGlass } from './art/loupe.ts';
import { centre, circle, type Pen, ring, stroke } from './art/pen.ts';
import { paintSprites, type Sprites } from './art/sprites.ts';
import { paintSurface } from './art/surface.ts';
import { type BoardStyle, type Look, lookOf } from './art/themes.ts';
import { kindOf, toView } from './geometry.ts';
import type { Cue, Figure, Path, Ripple, Scene } from './scene.ts';

/** Draws scenes on two stacked canvases: the wood is painted once, and only what stands on it is redrawn. */
export class Renderer {
  readonly #surface: Pen;
  readonly #pen: Pen;
  #look!: Look;
  /** Null until the wood has been painted. */
  #painted: { table: Table; style: BoardStyle; sprites: Sprites; glass?: Glass } | null = null;
  #view: Side = 0;
  /** By id: how far earlier shots have turned a piece, and how far this one has. So none jumps back as it rests. */
  readonly #turns = new Map<number, { before: number; now: number }>();

  constructor(surface: HTMLCanvasElement, pieces: HTMLCanvasElement) {
    this.#surface = surface.getContext('2d') as Pen;
    this.#pen = pieces.getContext('2d') as Pen;
  }

  /** Repaints the wood if the table, the style or the size in device pixels, has changed. */
  prepare(table: Table, style: BoardStyle, pixels: number): void {
    if (this.#painted?.table === table && this.#painted.style === style && this.#pen.canvas.width === pixels) return;
    this.#look = lookOf(table, style);
    for (const { canvas } of [this.#surface, this.#pen]) canvas.width = canvas.height = pixels;
    paintSurface(this.#surface, this.#look);
    this.#painted = { table, style, sprites: paintSprites(this.#look, pixels / (2 * this.#look.extent)) };
    centre(this.#pen, this.#look.extent);
    this.#pen.lineCap = this.#pen.lineJoin = 'round';
  }

  /** Gives the canvases' memory back. The next `prepare` paints everything afresh. */
  release(): void {
    for (const { canvas } of [this.#surface, this.#pen]) canvas.width = canvas.height = 0;
    this.#painted = null;
  }

  draw({ figures, ripples = [], paths = [], cue, loupe, placing }: Scene, view: Side): void {
    const pen = this.#pen;
    this.#view = view;
    const { extent, coin } = this.#look;
    pen.clearRect(-extent, -extent, 2 * extent, 2 * extent);
    if (cue) drawLane(pen, this.#look, cue.side, view);
    if (placing) this.#drawPlacingRing();
    for (const path of paths) this.#drawPath(path);
    for (const ripple of ripples) this.#drawRipple(ripple);
    for (const figure of figures) this.#drawFigure(figure);
    if (cue) this.#drawStriker(cue);
    if (cue?.state === 'mine' && this.#painted) {
      // Painted as the turn begins, so that the glass costs no frame when it comes up.
      this.#painted.glass ??= paintGlass(this.#look, pen.canvas.width / (2 * extent));
      if (loupe) drawLoupe(pen, this.#look, this.#painted.glass, figures, loupe, view);
    }
    if (placing) {
      const at = toView(placing, view);
      this.#drawFigure({ ...placing, opacity: placing.blocked ? 0.6 : 1 });
      if (placing.blocked) drawBlocked(pen, at, coin + 5);
      else ring(pen, at.x, at.y, coin + 5, this.#look.guide, 3.5);
    }
  }

  #drawFigure(figure: Figure): void {
    if (!this.#painted) return;
    const { image, extent, layers } = this.#painted.sprites[kindOf(figure.id)];
    const { x, y } = toView(figure, this.#view);
    const reach = extent * (figure.scale ?? 1);
    this.#pen.globalAlpha = figure.opacity ?? 1;
    const turn = layers ? this.#turnOf(figure) : 0;
    this.#pen.drawImage(layers && turn ? layers.face : image, x - reach, y - reach, 2 * reach, 2 * reach);
    if (layers && turn) {
      this.#pen.save();
      this.#pen.translate(x, y);
      this.#pen.rotate(-turn);
      this.#pen.drawImage(layers.inlay, -reach, -reach, 2 * reach, 2 * reach);
      this.#pen.restore();
    }
    this.#pen.globalAlpha = 1;
  }

  #turnOf({ id, turn = 0 }: Figure): number {
    const last = this.#turns.get(id) ?? { before: 0, now: 0 };
    const before = turn === 0 ? last.before + last.now : last.before;
    this.#turns.set(id, { before, now: turn });
    return before + turn;
  }

  #drawRipple({ age, missed, ...at }: Ripple): void {
    const { x, y } = toView(at, this.#view);
    if (missed) ring(this.#pen, x, y, 62 - 38 * Math.sqrt(age), `rgb(226 54 40 / ${1 - age * age})`, 6);
    else ring(this.#pen, x, y, 18 + 34 * Math.sqrt(age), `rgb(255 240 190 / ${0.9 * (1 - age)})`, 4);
  }

  #drawStriker(cue: Cue): void {
    const at = strikerStart(cue.side, Math.round(cue.shot.placement));
    const blocked = cue.state === 'blocked';
    if (cue.guide) drawGuide(this.#pen, this.#look, cue.guide, this.#view);
    drawCue(this.#pen, this.#look, cue, this.#view);
    this.#drawFigure({ id: STRIKER, ...at, opacity: blocked ? 0.55 : 1 });
    if (blocked) drawBlocked(this.#pen, toView(at, this.#view), this.#look.striker + 2);
  }

  #drawPath({ id, points, weight = 1 }: Path): void {
    const pen = this.#pen;
    const { light, rim } = this.#look.pieces[kindOf(id)];
    pen.setLineDash(id === STRIKER ? [9 * weight, 9 * weight] : []);
    line(pen, points, this.#view);
    stroke(pen, `${rim}90`, 5 * weight);
    stroke(pen, light, 3 * weight);
    pen.setLineDash([]);
  }

  #drawPlacingRing(): void {
    const { outerCircle, centreCircle } = this.#look;
    circle(this.#pen, 0, 0, (outerCircle + centreCircle) / 2);
    stroke(this.#pen, `${this.#look.guide}40`, outerCircle - centreCircle);
    ring(this.#pen, 0, 0, outerCircle, this.#look.guide, 3.5);
  }
}
