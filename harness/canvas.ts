// Watches what the board really draws, by listening in on the canvas API.
import type { BrowserContext, Page } from 'playwright-core';
import { toView } from '../common/board/geometry.ts';
import type { Piece, Side } from '../shared-sim/index.ts';

/** When a frame's last piece was drawn, and the centre of each piece in it, in board units as seen on screen. */
export type DrawnFrame = { time: number; pieces: [x: number, y: number][] };

declare global {
  var drawnFrames: DrawnFrame[];
  var frameMs: number;
}

const FRAME_MS = { still: 0, brisk: 100 };

/** Each frame is then one step of time, however late it comes, so an animation has the same frames on any machine. */
export async function countTimeInFrames(context: BrowserContext): Promise<void> {
  await context.addInitScript((step) => {
    const request = requestAnimationFrame;
    let [last, time] = [0, 0];
    globalThis.frameMs = step;
    globalThis.requestAnimationFrame = (callback) =>
      request((now) => {
        if (now !== last) time += frameMs;
        last = now;
        callback(time);
      });
  }, FRAME_MS.brisk);
}

/** While time is `still`, a shot stays in flight until it is skipped. */
export function setPace(page: Page, pace: keyof typeof FRAME_MS): Promise<void> {
  return page.evaluate((step) => void Object.assign(globalThis, { frameMs: step }), FRAME_MS[pace]);
}

/** Starts recording on every page that the context opens from now on. */
export async function watchCanvas(context: BrowserContext): Promise<void> {
  await context.addInitScript(() => {
    const pen = CanvasRenderingContext2D.prototype;
    const { clearRect, drawImage } = pen;
    let drawing: unknown;
    globalThis.drawnFrames = [];
    pen.clearRect = function (...args) {
      drawing = this;
      if (this.canvas.closest('.board')) drawnFrames.push({ time: performance.now(), pieces: [] });
      clearRect.apply(this, args);
    };
    pen.drawImage = function (this: CanvasRenderingContext2D, ...args: unknown[]) {
      const [x, y, width, height] = args.slice(1) as number[];
      Reflect.apply(drawImage, this, args);
      const frame = drawing === this && drawnFrames.at(-1);
      if (!frame) return;
      frame.pieces.push([x + width / 2, y + height / 2]);
      frame.time = performance.now();
    };
  });
}

/** Waits for some of the browser's own frames. */
export async function passFrames(page: Page, count: number): Promise<void> {
  await page.evaluate(async (frames) => {
    for (let i = 0; i < frames; i++) await new Promise(requestAnimationFrame);
  }, count);
}

/** The frames drawn since this was last called. */
export function takeFrames(page: Page): Promise<DrawnFrame[]> {
  return page.evaluate(() => drawnFrames.splice(0));
}

/** Whether a frame has a piece at each of these places. */
export function shows(frame: DrawnFrame | undefined, pieces: Omit<Piece, 'id'>[], view: Side = 0): boolean {
  return pieces
    .map((piece) => toView(piece, view))
    .every(({ x, y }) => frame?.pieces.some((drawn) => Math.hypot(drawn[0] - x, drawn[1] - y) < 0.01));
}
