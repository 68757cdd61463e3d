// For tests of what the app does on one device, with no player and no match on the server.
import type { BrowserContextOptions, Locator, Page } from 'playwright-core';
import type { Match, Step } from '../shared-sim/index.ts';
import type { Mode, SavedGame } from '../web/solo/local/saved-game.ts';
import { recordOf } from '../web/testing/matches.ts';
import { type DEVICES, openDevice, setPreferences } from './browser.ts';
import { useVenue } from './venue.ts';

/** `localStorage` by key, each value as it would be parsed. */
export type Storage = Record<string, unknown>;

type Visit = BrowserContextOptions & { device?: keyof typeof DEVICES; storage?: Storage; host?: string };

export function savedGame(mode: Mode, start: Match, steps: Step[] = [], rest: Partial<SavedGame> = {}): Storage {
  const { pieces, result } = steps.at(-1)?.after ?? start;
  const computer = mode === 'computer' ? ({ level: 'medium', adaptive: true } as const) : null;
  const record = recordOf(start, steps);
  const value: SavedGame = {
    id: '1798188265796-1',
    record,
    names: [],
    computer,
    computerVersion: 1,
    guide: 'full',
    pieces,
    closed: result !== null,
    playedAt: 1798188265796,
    ...rest,
  };
  return { [`carrom:game:${mode}`]: { version: 1, value } };
}

// biome-ignore lint/suspicious/noExplicitAny: whatever the page has stored
export function stored(page: Page, key: string): Promise<any> {
  return page.evaluate((name) => JSON.parse(localStorage.getItem(`carrom:${name}`) ?? '{}').value, key);
}

export const button = (page: Page, name: string | RegExp): Locator => page.getByRole('button', { name, exact: true });
export const link = (page: Page, name: string | RegExp): Locator => page.getByRole('link', { name, exact: true });
export const heading = (page: Page, name: string | RegExp): Locator => page.getByRole('heading', { name, exact: true });

/** A venue for the enclosing tests. Returns the way to open a page on a new device. */
export function localApp(): (visit?: Visit) => Promise<Page> {
  const venue = useVenue();
  return async ({ device, storage = {}, host = '127.0.0.1', ...options } = {}) => {
    const origin = `http://${host}:${new URL(venue.server.url).port}`;
    const localStorage = Object.entries(storage).map(([name, value]) => ({ name, value: JSON.stringify(value) }));
    const storageState = { cookies: [], origins: [{ origin, localStorage }] };
    const opened = await openDevice(venue.browser, device, { baseURL: origin, storageState, ...options });
    await setPreferences(opened.context, { hintSeen: true, precision: true });
    return opened.page;
  };
}
