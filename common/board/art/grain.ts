import { createPen } from './pen.ts';

// Wood changes slowly along its fibres, so a few columns stretch to any length.
const ALONG = 128;
const ACROSS = 1024;

function speck(x: number, y: number): number {
  let hash = Math.imul(x, 374761393) + Math.imul(y, 668265263);
  hash = Math.imul(hash ^ (hash >>> 13), 1274126177);
  return ((hash ^ (hash >>> 16)) >>> 0) / 2 ** 32;
}

/** Smooth value noise in 0..1. */
function noise(x: number, y: number): number {
  const column = Math.floor(x);
  const row = Math.floor(y);
  const u = (x - column) ** 2 * (3 - 2 * (x - column));
  const v = (y - row) ** 2 * (3 - 2 * (y - row));
  const top = speck(column, row) * (1 - u) + speck(column + 1, row) * u;
  const bottom = speck(column, row + 1) * (1 - u) + speck(column + 1, row + 1) * u;
  return top * (1 - v) + bottom * v;
}

function growWood(image: ImageData): ImageData {
  for (let row = 0; row < ACROSS; row++) {
    for (let column = 0; column < ALONG; column++) {
      const along = column / ALONG;
      const across = row / ACROSS;
      const age = across * 26 + 4.5 * noise(along * 1.7 + 3, across * 4.5);
      const season = age % 1;
      // Each year's ring darkens slowly and ends sharply.
      const growthRing = Math.min(season * season, (1 - season) * 6);
      const fibre = noise(along * 7, age * 17);
      const pore = speck(column >> 1, row);
      image.data[(row * ALONG + column) * 4 + 3] = 255 * (0.42 * growthRing + 0.38 * fibre * fibre + 0.2 * pore);
    }
  }
  return image;
}

let figure: ImageData | undefined;

/** Wood grain in one colour on a clear ground, running left to right. */
export function grain(colour: string): HTMLCanvasElement {
  const pen = createPen(ALONG, ACROSS);
  figure ??= growWood(pen.createImageData(ALONG, ACROSS));
  pen.putImageData(figure, 0, 0);
  pen.globalCompositeOperation = 'source-in';
  pen.fillStyle = colour;
  pen.fillRect(0, 0, ALONG, ACROSS);
  return pen.canvas;
}
