import type { Browser, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { accessibilityFaults, closeDevices, launchBrowser, sidewaysOverflow } from './browser.ts';
import { headlessShell } from './programs.ts';
import { startServer, type TestServer } from './server.ts';
import type { Env } from './storage.ts';

export type Venue = { server: TestServer; browser: Browser };

let shared: Promise<Browser> | undefined;

/** One browser for all the files that this worker runs. It ends with the worker. */
export function sharedBrowser(): Promise<Browser> {
  shared ??= launchBrowser([], headlessShell());
  return shared;
}

/**
 * A browser for the enclosing tests: the shared one, unless they `launch` their own. After each test its devices are
 * closed, and the test fails if a page threw or broke the content security policy.
 */
export function useBrowser(launch?: () => Promise<Browser>): Pick<Venue, 'browser'> {
  const held = {} as Venue;
  beforeAll(async () => {
    held.browser = await (launch ?? sharedBrowser)();
  });
  afterEach(async () => expect(await closeDevices(held.browser)).toEqual([]));
  if (launch) afterAll(() => held.browser?.close());
  return held;
}

/** That browser, and a server on an empty database. */
export function useVenue(settings: () => Env = () => ({})): Venue {
  const venue = useBrowser() as Venue;
  beforeAll(async () => {
    venue.server = await startServer(settings());
  });
  afterAll(() => venue.server?.stop());
  return venue;
}

/** Nothing for axe to find, and nothing sticking out sideways. */
export async function expectAccessible(page: Page): Promise<void> {
  expect((await accessibilityFaults(page)).join('\n')).toBe('');
  expect(await sidewaysOverflow(page)).toBe(0);
}
