import { once } from 'node:events';
import { createServer, request as forward } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Locator } from 'playwright-core';

const IDLE_MS = 4000;
const MOST_ROUNDS = 20;

export type Releases = {
  url: string;
  /** Raise it to put out a new version of the app. A page says which it is in `<html data-release>`. */
  number: number;
  /** Shots get no answer while this is set. */
  losesShots: boolean;
  /** Every request hangs while this is set. */
  isSilent: boolean;
  /** Matches claim an engine that no version of the app has while this is set. */
  hasNewEngine: boolean;
  stop(): void;
};

/** Stands in front of a server, and changes its page and its service worker as a new build would. */
export async function startReleases(serverUrl: string): Promise<Releases> {
  const restamp = (text: string): string =>
    text
      .replace(/"engine":\d+/g, (engine) => (releases.hasNewEngine ? '"engine":999' : engine))
      .replace('<html', `<html data-release="${releases.number}"`)
      .replace(/(\/index\.html\W+revision\W+)/, (before) => before + releases.number);

  const front = createServer((request, response) => {
    if (releases.isSilent) return;
    if (releases.losesShots && request.url?.endsWith('/shots')) return void response.destroy();
    const { 'accept-encoding': _, 'if-none-match': __, 'if-modified-since': ___, ...headers } = request.headers;
    const onward = forward(serverUrl + request.url, { method: request.method, headers }, async (answer) => {
      const whole = Buffer.concat(await answer.toArray());
      const stamped = request.url === '/sw.js' || /html|json/.test(answer.headers['content-type'] ?? '');
      const { 'content-length': _, ...rest } = answer.headers;
      response.writeHead(answer.statusCode ?? 502, rest).end(stamped ? restamp(whole.toString()) : whole);
    });
    request.pipe(onward.on('error', () => response.destroy()));
  });
  front.on('upgrade', (_request, socket) => socket.destroy());
  await once(front.listen(0, '127.0.0.1'), 'listening');

  const releases: Releases = {
    url: `http://127.0.0.1:${(front.address() as AddressInfo).port}`,
    number: 1,
    losesShots: false,
    isSilent: false,
    hasNewEngine: false,
    stop: () => front.close().closeAllConnections(),
  };
  return releases;
}

/**
 * Waits for something that only a new version shows. A request that wakes the old worker puts the handover off until
 * Chromium next stops it for being idle, which it never does under a debugger, so that is done here instead.
 */
export async function afterHandover(shown: Locator): Promise<void> {
  const devTools = await shown.page().context().newCDPSession(shown.page());
  const statuses = new Map<string, string>();
  devTools.on('ServiceWorker.workerVersionUpdated', ({ versions }) => {
    for (const { versionId, status } of versions) statuses.set(versionId, status);
  });
  await devTools.send('ServiceWorker.enable');
  const versionThatIs = (wanted: string): string | undefined =>
    [...statuses].find(([, status]) => status === wanted)?.[0];

  for (let round = 0; round < MOST_ROUNDS; round++) {
    if (
      await shown.waitFor({ timeout: IDLE_MS }).then(
        () => true,
        () => false,
      )
    )
      return;
    const versionId = versionThatIs('activated');
    if (versionId && versionThatIs('installed')) await devTools.send('ServiceWorker.stopWorker', { versionId });
  }
  throw new Error(`The new version did not take over: ${[...statuses.values()]}`);
}
