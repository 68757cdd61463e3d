// Behind a CNAME, Safari cuts a cookie to seven days unless it came with a page, or a page has come from the network.
import { describe, expect, onTestFinished, test } from 'vitest';
import { DAY, HOUR } from '../../api/core/clock.ts';
import { chromiumPath } from '../../harness/browser.ts';
import { control, deviceOf } from '../../harness/online.ts';
import { caller, signUp, via } from '../../harness/players.ts';
import { startReleases } from '../../harness/releases.ts';
import { useVenue } from '../../harness/venue.ts';

describe.skipIf(!chromiumPath)('the session cookie', () => {
  const venue = useVenue();

  async function installedApp() {
    const front = await startReleases(venue.server.url);
    onTestFinished(() => front.stop());
    const asha = via(await signUp(venue.server.url, 'Asha'), front.url);
    const device = await deviceOf(venue.browser, asha, 'phone', { serviceWorkers: 'allow' });
    await device.page.goto('/');
    await device.page.waitForFunction(() => navigator.serviceWorker.controller?.state === 'activated');
    return { ...device, front };
  }

  test.for(['/', '/settings'])('is renewed by a visit to %s, though the page is the service worker’s', async (path) => {
    const { page, context, front } = await installedApp();
    const [cookie] = await context.cookies();
    await context.addCookies([{ ...cookie, expires: (Date.now() + 7 * DAY) / 1000 }]);
    front.number = 2;
    await page.goto(path);
    expect(await page.locator('html').getAttribute('data-release')).toBe('1');
    await expect.poll(async () => (await context.cookies())[0].expires * 1000).toBeGreaterThan(Date.now() + 399 * DAY);
  });

  test('does not stop the app from opening when the server never answers', async () => {
    const { page, front } = await installedApp();
    front.isSilent = true;
    await page.goto('/settings');
    await control(page, 'Export my data').waitFor();
  });

  test('is not set again by the app’s own requests, nor for a shared cache or a stranger', async () => {
    const { url, advance } = venue.server;
    const asha = await signUp(url, 'Asha');
    const get = (path) => caller(url).get(path).set('Cookie', `carrom_session=${asha.token}`);
    await advance(2 * HOUR);
    expect((await get('/api/me').set('Carrom-Player', asha.id).expect(200)).headers['set-cookie']).toBeUndefined();
    const page = await fetch(url, { headers: { Cookie: `carrom_session=${asha.token}` } });
    expect(page.headers.get('cache-control')).toBe('private, no-cache');
    expect((await fetch(url)).headers.has('set-cookie')).toBe(false);
  });
});
