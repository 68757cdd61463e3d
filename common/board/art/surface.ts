import { FRAME } from '../geometry.ts';
import { grain } from './grain.ts';
import { paintMarkings } from './markings.ts';
import { around, blend, centre, circle, disc, fill, type Pen, petal, ring, stroke, through } from './pen.ts';
import type { Look } from './themes.ts';

const CORNER = 30;
/** The lamp hangs above and to the upper left. By rail: bottom, left, top, right. */
const RAIL_SHADOW = [7, 15, 19, 8];

function paintBed(pen: Pen, { bed, half, trim }: Look): void {
  pen.fillStyle = blend(pen.createRadialGradient(-50, -70, 60, 0, 0, half * 1.5), bed.light, bed.dark);
  pen.fillRect(-half - 1, -half - 1, 2 * half + 2, 2 * half + 2);
  pen.save();
  pen.rotate(Math.PI / 2);
  pen.globalAlpha = trim === 'plain' ? 0.14 : 0.3;
  pen.drawImage(grain(bed.grain), -half, -half, 2 * half, 2 * half);
  pen.restore();
}

function paintPocket(pen: Pen, { pocket, trim, metal }: Look, x: number, y: number): void {
  pen.save();
  pen.translate(x, y);
  if (trim === 'painted') ring(pen, 0, 0, pocket + 4, metal.dark, 6);
  const lip = blend(pen.createLinearGradient(-pocket, -pocket, pocket, pocket), '#00000070', '#ffffff70');
  ring(pen, 0, 0, pocket + 0.8, lip, 2.4);
  disc(pen, 0, 0, pocket, '#17100c');
  pen.clip();
  // The net sags: cords spiral both ways down to a knot.
  around(pen, 12, () => {
    for (const hand of [-1, 1]) {
      pen.beginPath();
      pen.moveTo(0, 2);
      pen.quadraticCurveTo(0, pocket * 0.7, hand * pocket * 0.72, pocket * 0.72);
      stroke(pen, '#e6d9bd80', 0.7);
    }
  });
  circle(pen, 0, 0, pocket);
  fill(pen, blend(pen.createRadialGradient(3, 4, 0, 2, 3, pocket + 3), '#000000b0', '#00000020', '#000000f0'));
  pen.restore();
}

/** The bottom rail, mitred at both ends, and its shadow on the bed. */
function paintRail(pen: Pen, look: Look, wood: HTMLCanvasElement, index: number): void {
  const { frame, half, extent } = look;
  const shadow = RAIL_SHADOW[index];
  pen.fillStyle = blend(pen.createLinearGradient(0, half, 0, half - shadow), '#00000066', '#0000001c', '#00000000');
  pen.fillRect(-half, half - shadow, 2 * half, shadow);

  through(pen, -half, half, half, half, extent, extent, -extent, extent);
  fill(pen, blend(pen.createLinearGradient(0, half, 0, extent), frame.dark, frame.light, frame.light, frame.dark));
  pen.clip();
  pen.globalAlpha = 0.75;
  pen.drawImage(wood, 0, 120 + index * 210, wood.width, 130, -extent, half, 2 * extent, FRAME);
  pen.globalAlpha = 1;

  const facesLamp = index === 0 || index === 3;
  for (const [y, colour, width] of [
    [half + 0.6, '#000000a0', 1.2],
    [half + 2.6, facesLamp ? '#ffffff48' : '#ffffff14', 2.4],
    [extent - 1.5, facesLamp ? '#00000060' : '#ffffff38', 3],
  ] as const) {
    through(pen, -extent, y, extent, y);
    stroke(pen, colour, width);
  }
  if (look.trim === 'inlaid') paintInlay(pen, look);
  if (look.trim === 'painted') paintSpots(pen, look);
}

function paintSpots(pen: Pen, { metal, half }: Look): void {
  for (let i = -5; i <= 5; i++)
    disc(pen, (i * half) / 5.6, half + FRAME / 2, i % 2 ? 4 : 7, i % 2 ? '#ffffffd0' : metal.light);
}

function paintInlay(pen: Pen, { metal, half, extent }: Look): void {
  const y = half + FRAME / 2;
  through(pen, -extent, y + 1, extent, y + 1);
  stroke(pen, '#00000060', 1.6);
  through(pen, -extent, y, extent, y);
  stroke(pen, `${metal.light}a0`, 1.1);
  for (const x of [-half / 2, 0, half / 2]) {
    through(pen, x - 11, y, x, y - 5, x + 11, y, x, y + 5);
    fill(pen, blend(pen.createLinearGradient(x - 8, y - 5, x + 8, y + 5), metal.light, metal.dark));
  }
}

/** The metal plate that binds the bottom right corner. */
function paintCornerPlate(pen: Pen, { metal, half, extent }: Look): void {
  const near = half + 6;
  const far = extent - 5;
  const middle = (near + far) / 2;
  const end = half - 44;
  pen.beginPath();
  pen.moveTo(end, near);
  pen.arcTo(near, near, near, end, 5);
  pen.lineTo(near, end);
  pen.quadraticCurveTo(middle - 3, end - 2, middle, end - 16);
  pen.quadraticCurveTo(middle + 3, end - 2, far, end);
  pen.arcTo(far, far, end, far, CORNER - 5);
  pen.lineTo(end, far);
  pen.quadraticCurveTo(end - 2, middle + 3, end - 16, middle);
  pen.quadraticCurveTo(end - 2, middle - 3, end, near);
  const { light, dark } = metal;
  fill(pen, blend(pen.createLinearGradient(end, far, far, end), dark, light, dark, light, dark));
  stroke(pen, '#00000080', 1.2);
  for (const [x, y] of [
    [end + 8, middle],
    [middle, end + 8],
  ]) {
    disc(pen, x, y, 3.4, '#00000070');
    disc(pen, x, y, 2.3, light);
  }
  pen.translate(middle - 2, middle - 2);
  around(pen, 8, () => {
    petal(pen, 1.5, 11, 3.6);
    fill(pen, '#00000068');
  });
}

/** Paints the empty board over the whole of a square canvas. */
export function paintSurface(pen: Pen, look: Look): void {
  const { extent, pocketAt } = look;
  pen.save();
  centre(pen, extent);
  pen.beginPath();
  pen.roundRect(-extent, -extent, 2 * extent, 2 * extent, CORNER);
  fill(pen, look.frame.dark);
  pen.clip();
  paintBed(pen, look);
  paintMarkings(pen, look);
  for (const x of [-pocketAt, pocketAt]) for (const y of [-pocketAt, pocketAt]) paintPocket(pen, look, x, y);
  const wood = grain(look.frame.grain);
  around(pen, 4, (index) => paintRail(pen, look, wood, index));
  if (look.trim === 'inlaid') around(pen, 4, () => paintCornerPlate(pen, look));
  pen.restore();
}
