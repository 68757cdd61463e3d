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

const CREEP_PIXELS_A_SECOND = 25;

/**
 * Presses at the first spot, goes quickly to the rest, and then creeps on `by` so many pixels. Returns the way to let go.
 * Each event carries its own time, so the speed is the same on any machine.
 */
export async function creep(page: Page, way: 'touch' | 'mouse', spots: Spot[], by: Spot): Promise<() => Promise<void>> {
  const devtools = await page.context().newCDPSession(page);
  let timestamp = Date.now() / 1000;
  const send = async (phase: 0 | 1 | 2, at: Spot, seconds: number): Promise<void> => {
    timestamp += seconds;
    if (way === 'touch') {
      const type = (['touchStart', 'touchMove', 'touchEnd'] as const)[phase];
      await devtools.send('Input.dispatchTouchEvent', { type, touchPoints: phase < 2 ? [at] : [], timestamp });
    } else {
      const type = (['mousePressed', 'mouseMoved', 'mouseReleased'] as const)[phase];
      await devtools.send('Input.dispatchMouseEvent', { type, ...at, button: 'left', clickCount: 1, timestamp });
    }
  };
  for (const [i, spot] of spots.entries()) await send(i === 0 ? 0 : 1, spot, 0.1);
  const { x, y } = spots[spots.length - 1];
  const steps = Math.round(Math.hypot(by.x, by.y));
  const after = (step: number): Spot => ({ x: x + (by.x * step) / steps, y: y + (by.y * step) / steps });
  for (let step = 1; step <= steps; step++) await send(1, after(step), 1 / CREEP_PIXELS_A_SECOND);
  return () => send(2, after(steps), 0.2);
}
