// A player's browser, behind a network of its own.
import type { Browser, BrowserContext, Page, Request } from 'playwright-core';
import { SESSION_COOKIE } from '../../api/players/auth/cookies.ts';
import { setPreferences } from '../../harness/browser.ts';
import { newDevice } from '../../harness/online.ts';
import { caller, type TestPlayer } from '../../harness/players.ts';
import { type BadNetwork, startProxy } from '../../harness/proxy.ts';
import type { TestServer } from '../../harness/server.ts';
import type { DeviceMemory, Name } from './memory.ts';

export type Device = DeviceMemory & {
  context: BrowserContext;
  page: Page;
  network: BadNetwork;
  /** Of its session. */
  token: string;
  /** Uncaught errors, until they are reported. */
  problems: string[];
  /** To the API, and not yet answered. */
  requests: Set<Request>;
};

const SLOW_REQUEST_MS = 3000;

/** Links the device to its player, and opens Home. */
export async function signIn(device: Device, player: TestPlayer): Promise<void> {
  const { code } = (await player.post('/api/me/link-codes').expect(201)).body;
  device.token = (await caller(player.url).post('/api/sessions', { code }).expect(201)).body.token;
  const { url } = device.network;
  await device.context.addCookies([{ name: SESSION_COOKIE, value: device.token, url, httpOnly: true }]);
  await device.page.goto('/');
  device.isSignedOut = false;
}

export async function openDevice(
  browser: Browser,
  server: TestServer,
  player: TestPlayer,
  kind: 'phone' | 'tablet',
): Promise<Device> {
  const network = await startProxy(server.port);
  const options = { serviceWorkers: 'allow', timezoneId: 'UTC', locale: 'en-GB', reducedMotion: 'reduce' } as const;
  const { context, page, problems } = await newDevice(browser, network.url, kind, options);
  await setPreferences(context, { precision: true, sound: false });
  await context.clock.install({ time: server.context.clock() });

  const requests = new Set<Request>();
  page.on('request', (request) => request.url().includes('/api/') && requests.add(request));
  page.on('requestfinished', (request) => requests.delete(request));
  page.on('requestfailed', (request) => requests.delete(request));
  // Nothing more is heard of a page's requests once it has gone.
  page.on('domcontentloaded', () => requests.clear());

  const device: Device = {
    ...{ context, page, network, problems, requests, token: '' },
    ...{ label: `${player.name}’s ${kind}`, player: player.name as Name, signal: 'good', isSignedOut: true },
    ...{ boards: new Map(), shots: [], messages: [], refused: new Set(), drafts: new Map() },
  };
  await signIn(device, player);
  // From then on the app opens with no network.
  await page.waitForFunction(() => navigator.serviceWorker.controller?.state === 'activated', null, { polling: 50 });
  return device;
}

export async function setSignal(device: Device, signal: Device['signal']): Promise<void> {
  const { network, context } = device;
  device.signal = signal;
  network.delayMs = signal === 'slow' ? SLOW_REQUEST_MS / 2 : 0;
  network.isDown = signal === 'none';
  if (network.isDown) network.cut();
  await context.setOffline(network.isDown);
}

/** What a page is told when its player picks the device up. */
export async function pickUp({ page }: Device): Promise<void> {
  await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
}

export const pathOf = ({ page }: Device): string => new URL(page.url()).pathname;

/** The id of the match whose page is at an address. */
export const matchAt = (path: string): string | undefined => /^\/m\/([^/]+)/.exec(path)?.[1];
