import type { Browser, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { accessibilityFaults, launchBrowser, sidewaysOverflow } from './browser.ts';
import { startServer, type TestServer } from './server.ts';
import type { Env } from './storage.ts';

export type Venue = { server: TestServer; browser: Browser };

/** A server and a browser for a file's tests, ready by the time the first one runs. Devices are closed after each. */
export function useVenue(settings: () => Env = () => ({})): Venue {
  const venue = {} as Venue;
  beforeAll(async () => {
    [venue.server, venue.browser] = await Promise.all([startServer(settings()), launchBrowser()]);
  });
  afterEach(() => Promise.all(venue.browser.contexts().map((context) => context.close())));
  afterAll(() => Promise.all([venue.browser?.close(), venue.server?.stop()]));
  return venue;
}

/** Nothing for axe to find, and nothing sticking out sideways. */
export async function expectAccessible(page: Page): Promise<void> {
  expect((await accessibilityFaults(page)).join('\n')).toBe('');
  expect(await sidewaysOverflow(page)).toBe(0);
}
