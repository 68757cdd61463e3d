import type { Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect, onTestFinished } from 'vitest';
import type { Action, Setup } from '../../shared-sim/index.ts';
import { DEVICES, type Device, openDevice } from '../browser.ts';
import { countTimeInFrames, setPace, takeFrames, watchCanvas } from '../canvas.ts';
import { sharedBrowser } from '../venue.ts';
import type { Seating } from './main.ts';
import { seatAt, serveTablePage, type TablePage } from './serve.ts';

export type Sitting = Omit<Seating, 'setup'> & { setup?: Partial<Setup> };

/** Gives a suite a function that lays a fresh table on a 320 px phone. After each test the page must have had no error. */
export function useTables(): (sitting?: Sitting) => Promise<Page> {
  let site: TablePage;
  let device: Device;

  beforeAll(async () => {
    site = await serveTablePage();
    device = await openDevice(await sharedBrowser(), 'smallPhone');
    await countTimeInFrames(device.context);
    await watchCanvas(device.context);
    await device.page.goto(site.url);
  });
  afterEach(() => expect(device.problems.splice(0)).toEqual([]));
  afterAll(async () => {
    await device?.context.close();
    site?.close();
  });

  return async ({ setup, ...seating } = {}) => {
    await setPace(device.page, 'brisk');
    await seatAt(device.page, { setup: { rules: 'boards', seed: 5, ...setup }, ...seating });
    await takeFrames(device.page);
    return device.page;
  };
}

/** For a test that changes the window or the page itself: puts both back afterwards. */
export function restoreAfterwards(page: Page): void {
  onTestFinished(async () => {
    await page.setViewportSize(DEVICES.smallPhone.viewport);
    await page.emulateMedia({ reducedMotion: null });
    await page.reload();
  });
}

/** What the table has played so far. A pull that is let go is played only after the next frame. */
export function acted(page: Page): Promise<Action[]> {
  return page.evaluate(async () => {
    if (!document.hidden) await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    return hand.acted;
  });
}

/** Plays actions as if they came from other devices. */
export function arrive(page: Page, actions: Action[], { missed = false } = {}): Promise<void> {
  return page.evaluate(
    ([all, late]) => {
      for (const action of all) hand.play(action, late);
    },
    [actions, missed] as const,
  );
}

/** A headless tab is never really hidden, so this reports it as hidden and holds back its frames, as a browser does. */
export function setHidden(page: Page, hidden: boolean): Promise<void> {
  return page.evaluate((hide) => {
    Object.defineProperty(document, 'hidden', { value: hide, configurable: true });
    if (hide) {
      const request = window.requestAnimationFrame;
      const held: FrameRequestCallback[] = [];
      window.requestAnimationFrame = (callback) => -held.push(callback);
      const resume = () => {
        window.requestAnimationFrame = request;
        for (const callback of held) request(callback);
      };
      window.addEventListener('focus', resume, { once: true });
    } else window.dispatchEvent(new Event('focus'));
    document.dispatchEvent(new Event('visibilitychange'));
  }, hidden);
}
