// For tests of what the app does on one device, with no player and no match on the server.
import type { Browser, BrowserContextOptions, Locator, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import type { Match, Step } from '../../shared-sim/types.ts';
import type { Mode, SavedGame } from '../../web/local/saved-game.ts';
import { recordOf } from '../../web/testing/matches.ts';
import { type DEVICES, type Device, launchBrowser, openDevice, setPreferences } from './browser.ts';
import { startServer } from './server.ts';

/** `localStorage` by key, each value as it would be parsed. */
export type Storage = Record<string, unknown>;

type Visit = BrowserContextOptions & { device?: keyof typeof DEVICES; storage?: Storage; host?: string };

export function savedGame(mode: Mode, start: Match, steps: Step[] = [], rest: Partial<SavedGame> = {}): Storage {
  const { pieces, result } = steps.at(-1)?.after ?? start;
  const computer = mode === 'computer' ? ({ level: 'medium', adaptive: true } as const) : null;
  const record = recordOf(start, steps);
  const value: SavedGame = { id: mode, record, names: [], computer, pieces, closed: result !== null, ...rest };
  return { [`carrom:game:${mode}`]: { version: 1, value } };
}

// biome-ignore lint/suspicious/noExplicitAny: whatever the page has stored
export function stored(page: Page, key: string): Promise<any> {
  return page.evaluate((name) => JSON.parse(localStorage.getItem(`carrom:${name}`) ?? '{}').value, key);
}

export const button = (page: Page, name: string | RegExp): Locator => page.getByRole('button', { name, exact: true });
export const link = (page: Page, name: string | RegExp): Locator => page.getByRole('link', { name, exact: true });
export const heading = (page: Page, name: string | RegExp): Locator => page.getByRole('heading', { name, exact: true });

/**
 * Runs a server and a browser for the tests of a `describe`, and returns the way to open a page on a new device.
 * A test fails if any of its pages threw or broke the content security policy.
 */
export function localApp(): (visit?: Visit) => Promise<Page> {
  let server: Awaited<ReturnType<typeof startServer>>;
  let browser: Browser;
  const devices: Device[] = [];

  beforeAll(async () => {
    [server, browser] = await Promise.all([startServer(), launchBrowser()]);
  });
  afterEach(async () => {
    const used = devices.splice(0);
    await Promise.all(used.map(({ context }) => context.close()));
    expect(used.flatMap(({ problems }) => problems)).toEqual([]);
  });
  afterAll(() => Promise.all([browser?.close(), server?.stop()]));

  return async ({ device, storage = {}, host = '127.0.0.1', ...options } = {}) => {
    const origin = `http://${host}:${new URL(server.url).port}`;
    const localStorage = Object.entries(storage).map(([name, value]) => ({ name, value: JSON.stringify(value) }));
    const storageState = { cookies: [], origins: [{ origin, localStorage }] };
    const opened = await openDevice(browser, device, { baseURL: origin, storageState, ...options });
    devices.push(opened);
    await setPreferences(opened.context, { hintSeen: true, precision: true });
    return opened.page;
  };
}
