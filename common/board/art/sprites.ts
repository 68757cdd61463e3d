import type { PieceKind } from '../geometry.ts';
import { around, blend, centre, createPen, disc, fill, type Pen, petal, ring, through } from './pen.ts';
import type { Finish, Look } from './themes.ts';

/** A sprite reaches this many radii from its piece's centre, to hold the shadow. */
const MARGIN = 1.5;

type Sprite = {
  image: HTMLCanvasElement;
  extent: number;
  /** Where pieces spin: the same in two layers, since the inlay turns while the light and the shadow do not. */
  layers?: { face: HTMLCanvasElement; inlay: HTMLCanvasElement };
};
export type Sprites = Record<PieceKind, Sprite>;

/** Each kind has its own pattern, so that none is told by colour alone. Drawn on a piece of radius 1. */
const PATTERNS: Record<PieceKind, (pen: Pen, finish: Finish) => void> = {
  white(pen, { inlay }) {
    ring(pen, 0, 0, 0.42, inlay, 0.06);
    disc(pen, 0, 0, 0.13, inlay);
  },
  black(pen, { inlay }) {
    around(pen, 6, () => disc(pen, 0, 0.38, 0.075, inlay));
  },
  queen(pen, { inlay }) {
    through(pen, -0.38, 0.3, -0.48, -0.28, -0.2, -0.03, 0, -0.46, 0.2, -0.03, 0.48, -0.28, 0.38, 0.3);
    fill(pen, inlay);
  },
  striker(pen, { inlay }) {
    ring(pen, 0, 0, 0.8, inlay, 0.1);
    around(pen, 8, () => {
      petal(pen, 0.16, 0.62, 0.19);
      fill(pen, inlay);
    });
    disc(pen, 0, 0, 0.09, inlay);
  },
};

function paintFace(pen: Pen, finish: Finish): void {
  const diagonal = (...colours: string[]): CanvasGradient =>
    blend(pen.createLinearGradient(-0.7, -0.7, 0.7, 0.7), ...colours);
  const shadow = pen.createRadialGradient(0.1, 0.17, 0.75, 0.1, 0.17, 1.3);
  disc(pen, 0.1, 0.17, 1.3, blend(shadow, '#000000a0', '#00000038', '#00000000'));
  disc(pen, 0, 0, 1, finish.rim);
  disc(pen, 0, 0, 0.91, diagonal(finish.light, finish.dark));
  // A raised rim round a dished face, which the lamp lights from the opposite side.
  disc(pen, 0, 0, 0.68, diagonal(finish.dark, finish.light));
  ring(pen, 0, 0, 0.69, diagonal('#00000044', '#ffffff58'), 0.07);
  ring(pen, 0, 0, 0.85, diagonal('#ffffffb0', '#ffffff00', '#00000038'), 0.09);
}

/** One bold mark, by which the eye can follow a turn however fast, and whatever the pattern. */
function paintNotch(pen: Pen, { inlay }: Finish): void {
  through(pen, -0.09, -0.5, 0.09, -0.5, 0.2, -0.9, -0.2, -0.9);
  fill(pen, inlay);
}

/** Paints each kind of piece once, with its shadow, for a board drawn at so many pixels to the unit. */
export function paintSprites(look: Look, pixelsPerUnit: number): Sprites {
  // On a coarse screen a double-size sprite stays crisp wherever between pixels it lands.
  const resolution = pixelsPerUnit < 1.2 ? 2 * pixelsPerUnit : pixelsPerUnit;
  const paint = (kind: PieceKind, radius: number): Sprite => {
    const extent = radius * MARGIN;
    const finish = look.pieces[kind];
    const layer = (...painters: ((pen: Pen, finish: Finish) => void)[]): HTMLCanvasElement => {
      const pen = createPen(Math.ceil(2 * extent * resolution));
      centre(pen, MARGIN);
      for (const painter of painters) painter(pen, finish);
      return pen.canvas;
    };
    if (!look.spins) return { image: layer(paintFace, PATTERNS[kind]), extent };
    const inlay = [PATTERNS[kind], paintNotch];
    return { image: layer(paintFace, ...inlay), extent, layers: { face: layer(paintFace), inlay: layer(...inlay) } };
  };
  return {
    white: paint('white', look.coin),
    black: paint('black', look.coin),
    queen: paint('queen', look.coin),
    striker: paint('striker', look.striker),
  };
}
