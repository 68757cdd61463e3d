import type { Browser, Page } from 'playwright-core';
import { type Device, openDevice, setPreferences } from '../../../harness/browser.ts';
import { takeFrames, watchCanvas } from '../../../harness/canvas.ts';
import { fingerOn } from '../../../harness/pointer.ts';
import { myTurn, pullFor } from '../../../harness/table.ts';
import type { Guide } from '../../../web/core/storage/preferences.ts';
import type { Site } from './site.ts';

export const SLOWDOWN = 4;
const FRAME_MS = 1000 / 60;
const WINDOW_START_MS = 3000;
const IDLE_MS = 2000;
/** Long enough for the scoreboard's own flourishes to end. */
const SETTLE_MS = 600;
const SWEEP_FRAMES = 120;

/** How many frames a stretch of time had room for, and how many it got. */
export type Pace = { due: number; shown: number };

export type Round = {
  breaking: Pace;
  empty: Pace;
  /** A slow sweep across the rack, with the guide and its enlarged contact, and with neither. */
  aiming: Record<'full' | 'off', Pace>;
  /** From the page's hearing of the letting go to the first frame with the striker moved. 1 is the very next frame. */
  latency: { frames: number; milliseconds: number; toSecondFrame: number };
  idleFrames: number;
};

function paceOf(stamps: number[]): Pace {
  return { due: Math.round((stamps[stamps.length - 1] - stamps[0]) / FRAME_MS), shown: stamps.length - 1 };
}

/** Notes every frame from the next letting go until the table rests. */
function recordShot(page: Page): Promise<{ letGo: number; frames: { stamp: number; ran: number }[] }> {
  return page.evaluate(async () => {
    const shot = { letGo: 0, frames: [] as { stamp: number; ran: number }[] };
    addEventListener('pointerup', () => Object.assign(shot, { letGo: performance.now() }), { capture: true });
    while (!document.querySelector('[data-seq="1"][data-phase="idle"]')) {
      const stamp = await new Promise<number>(requestAnimationFrame);
      // The last frame before letting go is kept, so that a stall at the start of the shot counts.
      if (!shot.letGo) shot.frames.length = 0;
      shot.frames.push({ stamp, ran: performance.now() });
    }
    return shot;
  });
}

/** The baseline: a canvas of the board's size, alone on the page and only cleared, for as many frames. */
function loopEmptyCanvas(page: Page, frames: number): Promise<number[]> {
  return page.evaluate(async (count) => {
    const { width, clientWidth } = document.querySelector('.board canvas') as HTMLCanvasElement;
    const canvas = Object.assign(document.createElement('canvas'), { width, height: width });
    canvas.style.width = `${clientWidth}px`;
    document.body.replaceChildren(canvas);
    const pen = canvas.getContext('2d');
    const warmUp = 10;
    const stamps: number[] = [];
    while (stamps.length <= count + warmUp) {
      stamps.push(await new Promise<number>(requestAnimationFrame));
      pen?.clearRect(0, 0, width, width);
    }
    return stamps.slice(warmUp);
  }, frames);
}

/** Creeps a full-power pull across the rack, one move to a frame. The page makes the moves, so that none comes late. */
async function sweep(page: Page, site: Site, guide: Guide): Promise<Pace> {
  await page.goto(`${site.url}/practice`);
  await myTurn(page);
  await page.getByRole('button', { name: 'Menu' }).click();
  await page.getByRole('radio', { name: guide }).click();
  await page.keyboard.press('Escape');
  await page.waitForTimeout(SETTLE_MS);

  const finger = await fingerOn(page);
  const [from, to] = await pullFor(page, { placement: 0, angle: -2000, power: 10000 });
  const sweeping = page.evaluate(async (count) => {
    const { target, pointerId, clientX, clientY } = await new Promise<PointerEvent>((moved) =>
      addEventListener('pointermove', moved, { once: true }),
    );
    const warmUp = 20;
    const stamps: number[] = [];
    while (stamps.length <= count + warmUp) {
      stamps.push(await new Promise<number>(requestAnimationFrame));
      const move = { pointerId, clientX: clientX - (25 * stamps.length) / 60, clientY, buttons: 1, bubbles: true };
      target?.dispatchEvent(new PointerEvent('pointermove', move));
    }
    if (!document.querySelector('.board-fine')) throw new Error('The sweep was not fine.');
    return stamps.slice(warmUp);
  }, SWEEP_FRAMES);
  await finger.down(from);
  await finger.move(to);
  const stamps = await sweeping;
  await finger.cancel();
  await page.evaluate(() => localStorage.clear());
  return paceOf(stamps);
}

/** A full-power break by touch, as a freshly loaded page's first shot and with sound on; then rest; then the baseline. */
async function measureRound({ page, problems }: Device, site: Site): Promise<Round> {
  await page.goto(`${site.url}/practice`);
  await myTurn(page);
  await page.waitForTimeout(SETTLE_MS);

  const finger = await fingerOn(page);
  const [from, to] = await pullFor(page, { placement: 0, angle: 1000, power: 10000 });
  await finger.down(from);
  await finger.move(to);
  const recording = recordShot(page);
  await page.waitForTimeout(SETTLE_MS);
  const aimed = (await takeFrames(page)).at(-1)?.pieces.at(-1);
  await finger.up();
  const { letGo, frames } = await recording;
  const [moved, second] = (await takeFrames(page)).filter(({ pieces }) => `${pieces.at(-1)}` !== `${aimed}`);
  if (!aimed || !moved || problems.length > 0) throw new Error(`The break was not drawn. ${problems.join('\n')}`);

  await page.waitForTimeout(SETTLE_MS);
  await takeFrames(page);
  await page.waitForTimeout(IDLE_MS);
  const idleFrames = (await takeFrames(page)).length;

  const breaking = paceOf(frames.map(({ stamp }) => stamp));
  const empty = paceOf(await loopEmptyCanvas(page, breaking.due));
  await page.evaluate(() => localStorage.clear());
  const milliseconds = moved.time - letGo;
  // Frames that ran, or that there was time for, whichever is more.
  const ran = frames.filter((frame) => frame.ran > letGo && frame.ran <= moved.time).length;
  const latency = {
    frames: Math.max(ran, Math.ceil(milliseconds / FRAME_MS)),
    milliseconds,
    toSecondFrame: second.time - letGo,
  };
  const aiming = { full: await sweep(page, site, 'full'), off: await sweep(page, site, 'off') };
  return { breaking, empty, aiming, latency, idleFrames };
}

export async function measureRounds(browser: Browser, site: Site, count: number, pixelRatio: number): Promise<Round[]> {
  const device = await openDevice(browser, 'phone', { deviceScaleFactor: pixelRatio });
  const { context, page } = device;
  await setPreferences(context, { hintSeen: true });
  await watchCanvas(context);
  await page.goto(site.url);
  // A new window spends its first seconds loading Chromium's own interface, on the same cores.
  await page.waitForTimeout(WINDOW_START_MS);
  await (await context.newCDPSession(page)).send('Emulation.setCPUThrottlingRate', { rate: SLOWDOWN });
  const rounds: Round[] = [];
  while (rounds.length < count) rounds.push(await measureRound(device, site));
  await context.close();
  return rounds;
}
