import type { Page } from 'playwright-core';

export type Spot = { x: number; y: number };

/** A real finger or mouse, at fractional CSS pixels. */
export type Pointer = { down(at: Spot): Promise<void>; move(to: Spot): Promise<void>; up(): Promise<void> };
export type Finger = Pointer & { cancel(): Promise<void>; addSecond(at: Spot): Promise<void> };

export function mouseOn(page: Page): Pointer {
  return {
    async down({ x, y }) {
      await page.mouse.move(x, y);
      await page.mouse.down();
    },
    move: ({ x, y }) => page.mouse.move(x, y),
    up: () => page.mouse.up(),
  };
}

const fingers = new WeakMap<Page, Finger>();

export async function fingerOn(page: Page): Promise<Finger> {
  const known = fingers.get(page);
  if (known) return known;
  const devtools = await page.context().newCDPSession(page);
  let points: Spot[] = [];
  const send = async (type: 'touchStart' | 'touchMove' | 'touchEnd' | 'touchCancel', now: Spot[]): Promise<void> => {
    points = now;
    await devtools.send('Input.dispatchTouchEvent', { type, touchPoints: now.map(({ x, y }, id) => ({ x, y, id })) });
  };
  const finger: Finger = {
    down: (at) => send('touchStart', [at]),
    move: (to) => send('touchMove', [to, ...points.slice(1)]),
    up: () => send('touchEnd', []),
    cancel: () => send('touchCancel', []),
    addSecond: (at) => send('touchStart', [...points, at]),
  };
  fingers.set(page, finger);
  return finger;
}

export async function drag(pointer: Pointer, from: Spot, ...through: Spot[]): Promise<void> {
  await pointer.down(from);
  for (const spot of through) await pointer.move(spot);
  await pointer.up();
}
