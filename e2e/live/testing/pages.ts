import type { Browser, Locator, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import {
  accessibilityFaults,
  type DEVICES,
  type Device,
  launchBrowser,
  sidewaysOverflow,
} from '../../testing/browser.ts';
import { deviceOf, newDevice, phrase } from '../../testing/online.ts';
import type { TestPlayer } from '../../testing/players.ts';

type OpenDevice = (who: TestPlayer | string, kind?: keyof typeof DEVICES) => Promise<Device>;

/** A browser for the enclosing tests. Returns what opens a device for one test: a player's, or a stranger's at a URL. */
export function useDevices(launch: () => Promise<Browser> = launchBrowser): OpenDevice {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launch();
  });
  afterAll(() => browser.close());
  return async (who, kind = 'smallPhone') => {
    const device = await (typeof who === 'string' ? newDevice(browser, who, kind) : deviceOf(browser, who, kind));
    onTestFinished(async () => {
      await device.context.close();
      expect(device.problems).toEqual([]);
    });
    return device;
  };
}

export function shows(page: Page, text: string): Promise<void> {
  return page.getByText(phrase(text)).first().waitFor();
}

/** For words that go again by themselves: it is already looking when the tap lands. */
export async function tapShows(target: Locator, page: Page, text: string): Promise<void> {
  await Promise.all([shows(page, text), target.click()]);
}

export async function expectAccessible(page: Page): Promise<void> {
  expect(await accessibilityFaults(page)).toEqual([]);
  expect(await sidewaysOverflow(page)).toBe(0);
}
