import { describe, expect, onTestFinished, test } from 'vitest';
import { HOUR } from '../../api/core/clock.ts';
import { linkDevice, useWorld } from '../../harness/anytime.ts';
import { chromiumPath, INSECURE_HOST, launchBrowser } from '../../harness/browser.ts';
import { notifiedDevice } from '../../harness/notified-device.ts';
import { control, deviceOf, invite, newDevice, phrase, playerOn } from '../../harness/online.ts';
import { shoot, signUp, startMatch, via, viewOf } from '../../harness/players.ts';
import { afterHandover, startReleases } from '../../harness/releases.ts';
import { myTurn, playShot, settled } from '../../harness/table.ts';
import { expectAccessible, useBrowser } from '../../harness/venue.ts';

const IPHONE = 'Mozilla/5.0 (iPhone; CPU iPhone OS 18_4 like Mac OS X) AppleWebKit/605.1.15 Version/18.4 Safari/604.1';
/** Stops short of the coins, and so passes the turn. */
const FEEBLE = { placement: 0, angle: 90_000, power: 300 };

describe.skipIf(!chromiumPath)('in the app', () => {
  const world = useWorld();
  // The headless shell has no notifications.
  const held = useBrowser(launchBrowser);

  const says = (page, text) => page.getByText(phrase(text)).first().waitFor();
  const flip = (page, name) => page.getByRole('switch', { name }).click();
  const profileOf = async (player) => (await player.get('/api/me')).body;
  const heldEndpoint = async (player) => (await player.get('/api/push/subscription')).body.endpoint;
  const comeBack = (page) => page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));

  test("the demo's button sends a test push to a visitor who is no player", async () => {
    const device = await notifiedDevice(held.browser, await signUp(world.server.url, 'Nobody'), world.push);
    await device.context.clearCookies();
    await device.page.goto('/demo');
    await device.worker();
    await control(device.page, 'Send a test push').click();

    await expect.poll(() => device.state.subscription?.inbox.received).toHaveLength(1);
    await device.deliver(device.state.subscription.inbox.received[0].message);
    expect(await device.shown()).toMatchObject([{ title: 'Notifications work' }]);
  });

  test("as an iPhone needs, the demo asks once for a tap, and the worker closes a tag's old notification", async () => {
    const device = await notifiedDevice(held.browser, await signUp(world.server.url, 'Asha'), world.push);
    await device.page.goto('/demo');
    const worker = await device.worker();
    await control(device.page, 'Send a test push').click();
    await expect.poll(() => device.state.subscription?.inbox.received).toHaveLength(1);
    expect(device.state.asked).toBe(1);

    await worker.evaluate(() => {
      self.closedTitles = [];
      Notification.prototype.close = function () {
        self.closedTitles.push(this.title);
      };
    });
    for (const title of ['Old', 'New']) await device.deliver({ notification: { title, tag: 'match', navigate: '/' } });
    expect(await worker.evaluate(() => self.closedTitles)).toEqual(['Old']);
    const badges = await worker.evaluate(async () => (await registration.getNotifications()).map(({ badge }) => badge));
    expect(badges).toEqual([`${world.server.url}/badge.png`]);

    // As Safari hands over a declarative push: already read, with no data.
    const replacement = await worker.evaluate(
      (notification) =>
        new Promise((resolve) => {
          registration.showNotification = async (title, options) => resolve({ title, ...options });
          self.dispatchEvent(Object.assign(new Event('push'), { data: null, notification, waitUntil() {} }));
        }),
      { title: 'Newest', body: 'Ben broke.', tag: 'match', navigate: '/m/1', data: { kind: 'turn', seq: 1 } },
    );
    expect(replacement).toMatchObject({ title: 'Newest', body: 'Ben broke.', navigate: '/m/1', data: { seq: 1 } });
    expect(await worker.evaluate(() => self.closedTitles)).toEqual(['Old', 'New']);
  });

  /** Hands the device the next push that the mock service decrypts for it. */
  async function relay({ state, deliver }) {
    const { received } = state.subscription.inbox;
    await expect.poll(() => received).not.toEqual([]);
    await deliver(received.shift().message);
  }

  test('a player is asked after their first shot; then each push is shown, one a match, and opens its board', async () => {
    const { id, asha, ben } = await startMatch(world.server.url, { turnDays: 1 });
    const phone = await notifiedDevice(held.browser, asha, world.push);
    const { page, state, shown } = phone;
    await page.goto(`/m/${id}`);
    await myTurn(page);
    expect(await control(page, 'Notify me').count()).toBe(0);
    await playShot(page, FEEBLE, 'touch');
    await control(page, 'Notify me').waitFor();
    expect(state.asked).toBe(0);
    await control(page, 'Notify me').click();
    await says(page, 'You will be told when it is your turn.');

    await control(page, 'Back').click();
    const worker = await phone.worker();
    await worker.evaluate(() => {
      navigator.setAppBadge = async (count) => Object.assign(self, { badge: count });
    });
    await shoot(ben, id);
    await world.server.advance(HOUR);
    await relay(phone);
    await expect.poll(shown).toEqual([{ title: 'Your turn', body: expect.stringMatching(/^Ben /), tag: id }]);
    await expect.poll(() => worker.evaluate(() => self.badge)).toBe(1);
    await ben.post(`/api/matches/${id}/nudge`).expect(200);
    await relay(phone);
    await expect.poll(shown).toEqual([{ title: 'Ben nudged you', body: 'It is your turn.', tag: id }]);

    // Nothing can tap a headless browser's notification, so the worker is sent the event that a tap would send.
    await worker.evaluate(async () => {
      const [notification] = await self.registration.getNotifications();
      self.dispatchEvent(new NotificationEvent('notificationclick', { notification }));
    });
    await page.waitForURL(`/m/${id}`);
    expect((await settled(page, 2)).hash).toBe((await viewOf(asha, id)).hash);
    await expect.poll(shown).toEqual([]);

    // A reminder stays while it is true, and goes once the shot has been taken on another device.
    await control(page, 'Back').click();
    await world.server.advance(20 * HOUR);
    await relay(phone);
    await phone.deliver('not JSON');
    const titles = async () => (await shown()).map(({ title }) => title).sort();
    await expect.poll(titles).toEqual(['Carrom Anytime', 'Time is running out']);
    await Promise.all([page.waitForResponse(`**/api/matches/${id}`), comeBack(page)]);
    expect(await titles()).toContain('Time is running out');
    expect(state.badge).toBe(1);
    await shoot(await linkDevice(asha), id);
    await page.reload();
    await expect.poll(titles).toEqual(['Carrom Anytime']);
    await expect.poll(() => state.badge).toBe(0);
  });

  test('the next visit subscribes again after a 410 or a change of key, or says that notifications are off', async () => {
    const asha = await signUp(world.server.url, 'Asha');
    const phone = await notifiedDevice(held.browser, asha, world.push);
    const { page, state } = phone;
    await page.goto('/settings');
    await flip(page, 'Notify this device');
    await control(page, 'Send a test').click();
    await relay(phone);
    await expect.poll(phone.shown).toMatchObject([{ title: 'Notifications work' }]);
    state.subscription.inbox.script.push({ status: 403 });
    await control(page, 'Send a test').click();
    await page.getByText('Not sent: your browser’s push service refused it.').waitFor();

    async function goneAtTheService() {
      state.subscription.inbox.script.push({ status: 410 });
      await asha.post('/api/push/check').expect(200);
      await expect.poll(() => heldEndpoint(asha)).toBeNull();
    }
    async function expectRenewal() {
      const old = state.subscription.inbox.subscription.endpoint;
      await page.reload();
      await expect.poll(async () => [null, old].includes(await heldEndpoint(asha))).toBe(false);
      expect(await heldEndpoint(asha)).toBe(state.subscription.inbox.subscription.endpoint);
    }
    await goneAtTheService();
    await expectRenewal();
    state.subscription.key = state.subscription.inbox.subscription.keys.p256dh;
    await expectRenewal();
    expect(state.subscription.key).toBe(world.server.context.vapid.publicKey);

    await goneAtTheService();
    state.unreachable = true;
    await comeBack(page);
    await says(page, 'Notifications have stopped on this device.');
    await says(page, 'could not reach its push service');

    state.unreachable = false;
    await flip(page, 'Notify this device');
    await control(page, 'Send a test').waitFor();
    await flip(page, 'Notify this device');
    await says(page, 'switched off on this device');
    await page.reload();
    await says(page, 'switched off on this device');
    expect([await heldEndpoint(asha), state.subscription, state.asked]).toEqual([null, null, 1]);

    await page.evaluate(() => Object.assign(localStorage, { permission: 'denied' }));
    await comeBack(page);
    await says(page, 'Notifications are blocked for this site.');
  });

  test('a new version waits for Home, opens with no network, and loses no queued shot', async () => {
    const releases = await startReleases(world.server.url);
    onTestFinished(releases.stop);
    const { id, asha } = await startMatch(world.server.url);
    const { page, context } = await deviceOf(held.browser, via(asha, releases.url), 'phone', {
      serviceWorkers: 'allow',
    });
    const running = () => page.locator('html').getAttribute('data-release');
    await page.goto(`/m/${id}`);
    await page.waitForFunction(() => navigator.serviceWorker.controller?.state === 'activated');
    releases.losesShots = true;
    await playShot(page, FEEBLE, 'touch');

    releases.number = 2;
    await comeBack(page);
    const newVersion = () => page.evaluate(async () => (await navigator.serviceWorker.ready).waiting?.state);
    await expect.poll(newVersion).toBe('installed');
    await settled(page, 1);
    expect([await running(), await newVersion()]).toEqual(['1', 'installed']);

    await context.setOffline(true);
    await control(page, 'Back').click();
    await afterHandover(page.locator('html[data-release="2"]'));
    await page.goto(`/m/${id}`);
    const { hash } = await settled(page, 1);
    expect((await viewOf(asha, id)).state.seq).toBe(0);

    releases.losesShots = false;
    await context.setOffline(false);
    await expect.poll(async () => (await viewOf(asha, id)).hash).toBe(hash);

    // A match that this version cannot simulate does not wait for Home, and reloads only once.
    Object.assign(releases, { number: 3, hasNewEngine: true });
    await page.reload({ waitUntil: 'commit' });
    await afterHandover(page.locator('html[data-release="3"]').getByRole('button', { name: 'Try again' }));
  });

  test('over plain http the game plays, and says what is missing', async () => {
    const url = world.server.url.replace('127.0.0.1', INSECURE_HOST);
    const device = await newDevice(held.browser, url, 'smallPhone');
    const { page } = device;
    const { id } = await invite(page, 'Asha');
    expect(await page.evaluate(() => isSecureContext)).toBe(false);
    await page.goto(`/m/${id}`);
    await playShot(page, FEEBLE, 'touch');
    const asha = await playerOn(device, world.server.url);
    await expect.poll(async () => (await viewOf(asha, id)).state.seq).toBe(1);
    await says(page, 'they need https');

    await page.goto('/settings');
    await says(page, 'because this address is plain http');
    await control(page, 'Make a recovery code').click();
    await control(page, 'Copy').click();
    await says(page, 'It is selected');
    expect(await page.evaluate(() => String(getSelection()))).toMatch(/^(\w{5}-){3}\w{5}$/);
    await expectAccessible(page);
  });

  test("a guest who joined in a chat app's browser is told how to get the seat in their own, and does", async () => {
    const { id, code, asha, ben } = await startMatch(world.server.url);
    await shoot(asha, id);
    const chat = (await deviceOf(held.browser, ben)).page;
    await chat.addInitScript(() => delete window.PushManager);
    const own = await newDevice(held.browser, world.server.url, 'smallPhone');
    await own.page.goto(`/join/${code}`);
    await own.page.locator('a[href^="/link"]').click();
    await says(own.page, 'Joined inside a chat app?');
    await own.page.getByLabel('Link code or recovery code').fill(code);
    await control(own.page, 'Sign in').click();
    await says(own.page, 'That code is wrong');
    await expectAccessible(own.page);

    await chat.goto('/settings');
    await says(chat, 'This browser cannot show notifications.');
    await control(chat, 'Link another device').click();
    await chat.getByRole('img', { name: /QR code/ }).waitFor();
    await expectAccessible(chat);
    const linkCode = await chat.locator('code').innerText();

    // As when the QR code is scanned: the code leaves the address, and nothing happens without a tap.
    await own.page.goto(`${own.page.url()}#${linkCode}`);
    await says(own.page, 'Sign in only if this code is from a device of your own.');
    expect([own.page.url().includes('#'), await own.context.cookies()]).toEqual([false, []]);
    await control(own.page, 'Sign in').click();
    await own.page.waitForURL(`/m/${id}`);
    await myTurn(own.page);
  });

  test('an iPhone is guided to the Home Screen, where "I already play" carries the seat over', async () => {
    const { id, asha } = await startMatch(world.server.url);
    await shoot(asha, id);
    const safari = (await deviceOf(held.browser, asha, 'phone', { userAgent: IPHONE })).page;
    await safari.goto(`/m/${id}`);
    await control(safari, 'Show me how').click();
    await control(safari, 'My matches are not there').click();
    const code = await safari.locator('.secret-code code').innerText();
    await expectAccessible(safari);

    const { page } = await newDevice(held.browser, world.server.url, 'phone', { userAgent: IPHONE });
    await page.addInitScript(() => Object.assign(navigator, { standalone: true }));
    await page.goto('/');
    await control(page, 'I already play').click();
    await page.getByLabel('Link code or recovery code').fill(code);
    await control(page, 'Sign in').click();
    await page.locator(`a[href="/m/${id}"]`).waitFor();
    await control(page, 'Settings').click();
    await page.getByRole('switch', { name: 'Notify this device' }).waitFor();
  });

  test('Settings renames, mutes, sets quiet hours, unblocks, signs out, exports and deletes', async () => {
    const { asha, ben } = await startMatch(world.server.url);
    await asha.put(`/api/me/blocks/${ben.id}`).expect(204);
    const tablet = await linkDevice(asha);
    const { page, context } = await deviceOf(held.browser, asha, 'smallPhone', { timezoneId: 'America/New_York' });
    await page.goto('/settings');
    await page.getByLabel('Your name').fill('<b>Asha</b>');
    await control(page, 'Save').click();
    await page.getByText('Tell me when').click();
    for (const name of ['Show me in Top players', 'I am nudged', 'A match ends', 'Quiet hours']) await flip(page, name);
    await page.getByLabel('Until', { exact: true }).fill('06:30');
    await expect
      .poll(() => profileOf(asha))
      .toMatchObject({
        player: { name: '<b>Asha</b>' },
        listed: false,
        muted: ['nudge', 'ended'],
        quietHours: { from: '22:00', to: '06:30' },
        timeZone: 'America/New_York',
      });
    await expectAccessible(page);

    await context.setOffline(true);
    await flip(page, 'Quiet hours');
    await says(page, 'The server could not be reached.');
    await page.getByRole('switch', { name: 'Quiet hours', checked: true }).waitFor();
    await context.setOffline(false);
    await page.reload();

    await page.getByRole('button', { name: /^Unblock/ }).click();
    await expect.poll(async () => (await asha.get('/api/me/blocks')).body.players).toEqual([]);
    await page
      .getByRole('button', { name: /^Sign out ./ })
      .nth(1)
      .click();
    await page.getByRole('dialog').locator(control(page, 'Sign out')).click();
    await expect.poll(async () => (await tablet.get('/api/me')).status).toBe(401);

    const [download] = await Promise.all([page.waitForEvent('download'), control(page, 'Export my data').click()]);
    const exported = JSON.parse(Buffer.concat(await (await download.createReadStream()).toArray()));
    expect(exported.matches).toHaveLength(1);

    await control(page, 'Delete me').click();
    await control(page, 'Delete for good').click();
    await control(page, 'I already play').waitFor();
    await asha.get('/api/me').expect(401);
    expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain('Asha');
  });
});
