// People who play online in a browser.
import type { Browser, BrowserContext, BrowserContextOptions, Frame, Locator, Page } from 'playwright-core';
import { SESSION_COOKIE } from '../api/players/auth/cookies.ts';
import { type DEVICES, type Device, openDevice, setPreferences } from './browser.ts';
import { caller, type TestPlayer, via } from './players.ts';

/** A device that has been shown the first-time hint, on which `page.goto('/new')` reaches the server at `url`. */
export async function newDevice(
  browser: Browser,
  url: string,
  kind: keyof typeof DEVICES = 'phone',
  options: BrowserContextOptions = {},
): Promise<Device> {
  const device = await openDevice(browser, kind, { baseURL: url, ...options });
  await setPreferences(device.context, { hintSeen: true });
  return device;
}

/** The same, signed in as a player who was made through the API. */
export async function deviceOf(
  browser: Browser,
  player: TestPlayer,
  kind: keyof typeof DEVICES = 'phone',
  options: BrowserContextOptions = {},
): Promise<Device> {
  const device = await newDevice(browser, player.url, kind, options);
  await device.context.addCookies([{ name: SESSION_COOKIE, value: player.token, url: player.url, httpOnly: true }]);
  return device;
}

/** Whoever is signed in on a device, for calling the API as them. */
export async function playerOn({ context }: Device, url: string): Promise<TestPlayer> {
  const token = (await context.cookies()).find(({ name }) => name === SESSION_COOKIE)?.value ?? '';
  const { body } = await caller(url, token).get('/api/me').expect(200);
  return via({ ...body.player, token }, url);
}

/** Text as a person reads it, without the invisible marks that the app puts round a name. */
export function phrase(text: string): RegExp {
  return new RegExp([...text].map((letter) => letter.replace(/[^\p{L}\d ]/u, '\\$&')).join('[\u2068\u2069]?'));
}

/** A button, or a link that looks like one. */
export function control(page: Page, label: string): Locator {
  const name = new RegExp(`^[\u2068]?${phrase(label).source}[\u2069]?$`);
  return page.getByRole('button', { name }).or(page.getByRole('link', { name }));
}

export async function chooseFromMenu(page: Page, label: string): Promise<void> {
  await control(page, 'Menu').click();
  await page.getByRole('dialog').locator(control(page, label)).click();
}

/** Makes a match from /new, where `choose` may set its options, and ends on the screen that shows the invite. */
export async function invite(
  page: Page,
  name: string,
  choose?: () => Promise<void>,
): Promise<{ id: string; link: string }> {
  await page.goto('/new');
  await page.getByLabel('Your name').fill(name);
  if (choose) await page.getByText('More options').click().then(choose);
  await control(page, 'Get my invite link').click();
  const link = await page.getByRole('textbox', { name: 'Invite link' }).inputValue();
  return { id: new URL(page.url()).pathname.split('/')[2], link };
}

/** A newcomer opens an invite's link, gives a name and takes the seat. */
export async function join(page: Page, link: string, name: string): Promise<void> {
  await page.goto(link);
  await page.getByLabel('Your name').fill(name);
  await control(page, 'Join the match').click();
  await page.waitForURL('**/m/*');
}

/** Presses Skip until a match that has ended has moved on to its result. */
export async function skipToResult(page: Page | Frame): Promise<void> {
  const skip = (): boolean => {
    document.querySelector<HTMLElement>('.status-skip')?.click();
    return document.querySelector('.result-banner') !== null;
  };
  await page.waitForFunction(skip, null, { polling: 50 });
}

/** Collects all that a device shows in these elements, for what may be gone before a test could look at it. */
export async function collectTexts(context: BrowserContext, selector: string): Promise<string[]> {
  const texts: string[] = [];
  await context.exposeFunction('noteText', (text: string) => void texts.push(text.replace(/[\u2068\u2069]/g, '')));
  await context.addInitScript((wanted) => {
    const noted = new Set<string | null>();
    new MutationObserver(() => {
      for (const { textContent } of document.querySelectorAll(wanted)) {
        if (!noted.has(textContent)) Reflect.get(window, 'noteText')(textContent);
        noted.add(textContent);
      }
    }).observe(document, { subtree: true, childList: true, characterData: true });
  }, selector);
  return texts;
}
