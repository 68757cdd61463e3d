import { TAU } from '../geometry.ts';

export type Pen = CanvasRenderingContext2D;
type Paint = string | CanvasGradient;

let createCanvas = (): HTMLCanvasElement => document.createElement('canvas');

/** For the server, which has no document. */
export function createCanvasesWith(create: () => HTMLCanvasElement): void {
  createCanvas = create;
}

export function createPen(width: number, height: number = width): Pen {
  const canvas = createCanvas();
  canvas.width = width;
  canvas.height = height;
  return canvas.getContext('2d') as Pen;
}

/** Puts the origin in the middle of the canvas, with its edges `extent` away. */
export function centre(pen: Pen, extent: number): void {
  const half = pen.canvas.width / 2;
  pen.setTransform(half / extent, 0, 0, half / extent, half, half);
}

export function fill(pen: Pen, paint: Paint): void {
  pen.fillStyle = paint;
  pen.fill();
}

export function stroke(pen: Pen, paint: Paint, width: number): void {
  pen.strokeStyle = paint;
  pen.lineWidth = width;
  pen.stroke();
}

export function circle(pen: Pen, x: number, y: number, radius: number): void {
  pen.beginPath();
  pen.arc(x, y, radius, 0, TAU);
}

export function disc(pen: Pen, x: number, y: number, radius: number, paint: Paint): void {
  circle(pen, x, y, radius);
  fill(pen, paint);
}

export function ring(pen: Pen, x: number, y: number, radius: number, paint: Paint, width: number): void {
  circle(pen, x, y, radius);
  stroke(pen, paint, width);
}

/** Starts a path through x, y pairs. */
export function through(pen: Pen, ...coordinates: number[]): void {
  pen.beginPath();
  for (let i = 0; i < coordinates.length; i += 2) pen.lineTo(coordinates[i], coordinates[i + 1]);
}

/** Starts the path of a petal that points down the y axis. */
export function petal(pen: Pen, from: number, to: number, width: number): void {
  const waist = from + (to - from) * 0.55;
  pen.beginPath();
  pen.moveTo(0, from);
  pen.quadraticCurveTo(width, waist, 0, to);
  pen.quadraticCurveTo(-width, waist, 0, from);
}

/** Spreads colours evenly along a gradient. */
export function blend(gradient: CanvasGradient, ...colours: string[]): CanvasGradient {
  for (const [i, colour] of colours.entries()) gradient.addColorStop(i / (colours.length - 1), colour);
  return gradient;
}

/** Draws something `count` times, turned evenly about the origin and by `phase` of one such turn. */
export function around(pen: Pen, count: number, draw: (index: number) => void, phase = 0): void {
  for (let i = 0; i < count; i++) {
    pen.save();
    pen.rotate((TAU * (i + phase)) / count);
    draw(i);
    pen.restore();
  }
}
