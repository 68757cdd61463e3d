import type { Browser, Locator, Page } from 'playwright-core';
import type { DEVICES, Device } from '../../../harness/browser.ts';
import { deviceOf, newDevice, phrase } from '../../../harness/online.ts';
import type { TestPlayer } from '../../../harness/players.ts';
import { useBrowser } from '../../../harness/venue.ts';

type OpenDevice = (who: TestPlayer | string, kind?: keyof typeof DEVICES) => Promise<Device>;

/** A browser for the enclosing tests. Returns what opens a device for one test: a player's, or a stranger's at a URL. */
export function useDevices(launch?: () => Promise<Browser>): OpenDevice {
  const held = useBrowser(launch);
  return (who, kind = 'smallPhone') =>
    typeof who === 'string' ? newDevice(held.browser, who, kind) : deviceOf(held.browser, who, kind);
}

export function shows(page: Page, text: string): Promise<void> {
  return page.getByText(phrase(text)).first().waitFor();
}

/** For words that go again by themselves: it is already looking when the tap lands. */
export async function tapShows(target: Locator, page: Page, text: string): Promise<void> {
  await Promise.all([shows(page, text), target.click()]);
}
