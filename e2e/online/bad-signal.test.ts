import type { Page } from 'playwright-core';
import { describe, expect, onTestFinished, test } from 'vitest';
import { chromiumPath } from '../../harness/browser.ts';
import { chooseFromMenu, collectTexts, control, deviceOf, newDevice, phrase } from '../../harness/online.ts';
import { MISS, shoot, signUp, startMatch, type TestPlayer, via, viewOf } from '../../harness/players.ts';
import { startProxy } from '../../harness/proxy.ts';
import { boardOf, playAction, playShot, settled, tableState } from '../../harness/table.ts';
import { expectAccessible, useVenue } from '../../harness/venue.ts';
import { LESSONS } from '../../web/solo/learn/lessons.ts';
import { stepFrom } from '../../web/testing/matches.ts';

const OTHER_MISS = { ...MISS, placement: 5000 };

async function storedShots(player: TestPlayer, id: string) {
  return (await player.get(`/api/matches/${id}/record`)).body.actions;
}

/** Headless Chromium keeps every page in view, so the page is only told that it is not. */
async function setInBackground(page: Page, hidden: boolean) {
  await page.evaluate((isHidden) => {
    Object.defineProperty(document, 'hidden', { value: isHidden, configurable: true });
    Object.defineProperty(document, 'visibilityState', { value: isHidden ? 'hidden' : 'visible', configurable: true });
    document.dispatchEvent(new Event('visibilitychange'));
  }, hidden);
}

describe.skipIf(!chromiumPath)('a match on a bad signal', () => {
  const venue = useVenue();

  test.each(['request', 'answer'])('a shot whose %s is lost shows as unconfirmed, and is stored once', async (lost) => {
    const { id, asha } = await startMatch(venue.server.url);
    const { page } = await deviceOf(venue.browser, asha);
    let isLosing = true;
    let tries = 0;
    await page.route('**/shots', async (route) => {
      if (!isLosing) return route.continue();
      if (lost === 'answer') await route.fetch();
      tries++;
      await route.abort();
    });
    await page.goto(`/m/${id}`);
    await playShot(page, MISS);
    await page.getByText('1 shot not confirmed yet').waitFor();
    await expect.poll(() => tries).toBeGreaterThan(1);
    expect(await storedShots(asha, id)).toHaveLength(lost === 'answer' ? 1 : 0);

    isLosing = false;
    await page.getByText('not confirmed').waitFor({ state: 'detached' });
    expect(await storedShots(asha, id)).toMatchObject([{ ...MISS, hash: (await settled(page, 1)).hash }]);
  });

  test('a device that is signed out from elsewhere says that its unconfirmed shot did not count', async () => {
    const { id, asha } = await startMatch(venue.server.url);
    const { page } = await deviceOf(venue.browser, asha);
    await page.route('**/shots', (route) => route.abort());
    await page.goto(`/m/${id}`);
    await playShot(page, MISS);
    await page.getByText('1 shot not confirmed yet').waitFor();
    await page.goto('about:blank');

    const [device] = (await asha.get('/api/me/devices')).body.devices;
    await asha.delete(`/api/me/devices/${device.id}`).expect(204);
    await page.goto('/');
    const notice = page.getByText('This device was signed out. 1 unconfirmed shot did not count.');
    await notice.waitFor();
    await page.goto('/more');
    await notice.waitFor();
    await control(page, 'Dismiss').click();
    await notice.waitFor({ state: 'detached' });
    expect(await page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes('player:')))).toEqual([]);
  });

  test('signing out here first sends what is waiting, and says that a held message was not sent', async () => {
    const { id, asha, ben } = await startMatch(venue.server.url);
    const { page } = await deviceOf(venue.browser, asha);
    const busy = { status: 429, headers: { 'Retry-After': '600' }, json: { status: 429, code: 'rate_limited' } };
    await page.route('**/messages', (route) => route.fulfill(busy));
    await page.goto(`/m/${id}`);
    await page.getByRole('button', { name: 'Messages' }).click();
    for (const label of ['Send', 'Send with my shot']) {
      await page.getByRole('dialog').getByRole('textbox').fill(label);
      await control(page, label).click();
    }
    await Promise.all([page.waitForResponse('**/messages'), page.goto('/settings')]);
    await page.getByRole('button', { name: /^Sign out/ }).click();
    await page.unrouteAll();
    await page.getByRole('dialog').locator(control(page, 'Sign out')).click();
    await page.getByText('This device was signed out. 1 message was not sent.').waitFor();
    expect((await ben.get(`/api/matches/${id}/messages`)).body.messages).toMatchObject([{ text: 'Send' }]);
  });

  test('a shot that is sent after its match was cancelled is explained there, and can be dismissed', async () => {
    const asha = await signUp(venue.server.url, 'Asha');
    const { id } = (await asha.post('/api/matches', {}).expect(201)).body;
    const { page } = await deviceOf(venue.browser, asha);
    await page.route('**/shots', (route) => route.abort());
    await page.goto(`/m/${id}`);
    await playShot(page, MISS);
    await page.getByText('1 shot not confirmed yet').waitFor();
    await asha.post(`/api/matches/${id}/cancellation`).expect(200);
    await page.unrouteAll();

    await page.goto('/');
    await page.getByText('A shot did not count').click();
    await page.getByText('Your last shot did not count.').waitFor();
    await control(page, 'Dismiss').click();
    await control(page, 'Back').click();
    await page.getByText('Play now').waitFor();
    await page.goto('/matches');
    await page.getByText('withdrew it.').waitFor();
    expect(await page.getByText('did not count').count()).toBe(0);
  });

  test('a whole turn taken offline outlives a reload, and is sent in order with its page closed', async () => {
    const { id, asha } = await startMatch(venue.server.url, { position: LESSONS.queen.position });
    const network = await startProxy(Number(new URL(asha.url).port));
    onTestFinished(() => network.stop());
    const { page, context, problems } = await deviceOf(venue.browser, via(asha, network.url), 'phone', {
      serviceWorkers: 'allow',
    });
    await page.goto('/');
    await page.getByText('Your turn').waitFor();
    await page.waitForFunction(() => navigator.serviceWorker.controller);

    // The match has only been seen in the list, and never opened.
    await context.setOffline(true);
    // Neither Chromium's offline mode nor a route is sure to stop a request from a page that is being reloaded.
    network.isDown = true;
    await page.reload();
    await page.getByText('last known boards').waitFor();
    await page.getByText('Your turn').click();
    let { state } = await viewOf(asha, id);
    const taken = [];
    for (const shot of [...LESSONS.queen.shots, MISS]) {
      const action = { type: 'shot' as const, seat: 0, ...shot };
      await playAction(page, action);
      const step = stepFrom(state, action);
      if (!step) throw new Error('The test chose an illegal shot');
      taken.push({ ...action, hash: step.hash });
      state = step.after;
      if (state.seq === 2) await page.reload();
      expect((await settled(page, state.seq)).hash).toBe(step.hash);
    }
    expect(state.turn).toBe(1);
    await page.getByText('3 shots not confirmed yet').waitFor();
    await control(page, 'Back').click();
    await page.getByText('3 shots not sent yet').waitFor();
    expect(await storedShots(asha, id)).toEqual([]);

    network.isDown = false;
    await context.setOffline(false);
    await page.getByText('Their turn').waitFor();
    expect(await storedShots(asha, id)).toEqual(taken);
    expect(problems).toEqual([]);
  });

  test('Home sends a waiting turn whole even if the engine’s script never comes', async () => {
    const { id, asha } = await startMatch(venue.server.url, { position: LESSONS.queen.position });
    const { page } = await deviceOf(venue.browser, asha);
    await page.route('**/shots', (route) => route.abort());
    await page.goto(`/m/${id}`);
    const turn = [...LESSONS.queen.shots, MISS];
    for (const [index, shot] of turn.entries()) {
      await playShot(page, shot);
      await settled(page, index + 1);
    }
    await page.goto('/');
    await page.getByText('3 shots not sent yet').waitFor();

    await page.route('**/assets/*.js', (route) => route.abort());
    await Promise.all([
      page.waitForEvent('requestfailed', (request) => request.url().endsWith('.js')),
      page.unroute('**/shots'),
    ]);
    await page.getByText('Their turn').waitFor();
    expect(await storedShots(asha, id)).toMatchObject(turn);
  });

  test('a change whose answer is lost is not said to have failed', async () => {
    const { id, asha } = await startMatch(venue.server.url);
    const { page, context } = await deviceOf(venue.browser, asha);
    const toasts = await collectTexts(context, '.toast');
    await page.goto(`/m/${id}`);
    await page.route('**/offers', (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await Promise.all([page.waitForResponse('**/offers'), chooseFromMenu(page, 'Ask to call it off')]);
    await page.getByText(phrase('Waiting for Ben to agree')).waitFor();
    expect(toasts).toEqual([]);
  });

  test('past positions take no input, and a shot that the server refuses gives way to its board', async () => {
    const { id, asha, ben } = await startMatch(venue.server.url);
    await shoot(asha, id);
    await shoot(ben, id);
    const { page, context } = await deviceOf(venue.browser, asha);
    await page.goto(`/m/${id}`);
    await settled(page, 2);
    await context.setOffline(true);
    await playShot(page, { placement: 0, angle: 0, power: 9000 }, 'touch');
    const aimed = await settled(page, 3);

    await chooseFromMenu(page, 'Replay');
    await control(page, 'Next shot').click();
    await page.getByText('Shot 1 of 3').waitFor();
    expect(await boardOf(page).count()).toBe(0);
    expect(await control(page, 'Try it yourself').count()).toBe(0);
    await page.keyboard.press('Enter');
    await page.evaluate(() => {
      history.pushState(null, '', '?shot=2&try=2');
      dispatchEvent(new PopStateEvent('popstate'));
    });
    await control(page, 'Back').click();
    expect((await settled(page, 3)).hash).toBe(aimed.hash);
    await page.getByText('1 shot not confirmed yet').waitFor();

    // Meanwhile the same player has taken another shot on another device.
    await shoot(asha, id, OTHER_MISS);
    const { hash } = await shoot(ben, id);
    await context.setOffline(false);
    await page.getByRole('alert').getByText('Your last shot did not count.').waitFor();
    expect(await settled(page, 4)).toMatchObject({ hash, asks: 'shot' });
    expect(await storedShots(asha, id)).toMatchObject([MISS, MISS, OTHER_MISS, MISS]);
    await expectAccessible(page);

    await page.goto('/');
    await page.getByRole('link', { name: /Your break.*A shot did not count/ }).waitFor();
  });

  test('a shot queued in one tab shows in another, which sends it when the first has closed', async () => {
    const { id, asha } = await startMatch(venue.server.url);
    const { page: first, context } = await deviceOf(venue.browser, asha);
    const second = await context.newPage();
    await Promise.all([first, second].map((page) => page.goto(`/m/${id}`).then(() => settled(page, 0))));
    await context.setOffline(true);
    await playShot(first, MISS);
    expect(await settled(second, 1)).toMatchObject({ asks: 'nothing' });
    await first.close();
    await context.setOffline(false);
    await second.getByText('not confirmed').waitFor({ state: 'detached' });
    expect(await storedShots(asha, id)).toMatchObject([MISS]);
  });

  test('the board and the list are both current on return from the background', async () => {
    const { id, asha, ben } = await startMatch(venue.server.url);
    await shoot(asha, id);
    const { page: board, context } = await deviceOf(venue.browser, asha);
    const headlines = await collectTexts(context, '.status-turn');
    const list = await context.newPage();
    // A sleeping phone's socket looks open and carries nothing, and its timers stand still.
    await context.routeWebSocket(/api\/live/, (socket) => socket.send('{"type":"presence","present":[0]}'));
    await context.addInitScript(() => Object.assign(window, { setInterval: () => 0 }));
    await Promise.all([board.goto(`/m/${id}`), list.goto('/')]);
    await Promise.all([settled(board, 1), list.getByText('Their turn').waitFor()]);
    await Promise.all([board, list].map((page) => setInBackground(page, true)));

    const { hash } = await shoot(ben, id);
    await Promise.all([board, list].map((page) => setInBackground(page, false)));
    await expect.poll(() => headlines).toContain('Catching up: 1 shot');
    expect((await settled(board, 2)).hash).toBe(hash);
    await list.getByText(/Your (turn|break)/).waitFor();

    // What has been watched is not shown again.
    await board.reload();
    expect(await tableState(board)).toMatchObject({ seq: 2, phase: 'idle' });
  });

  test('a guest who joined in another browser is told how to get the seat back, and the invite does not give it', async () => {
    const { id, code, asha, ben } = await startMatch(venue.server.url);
    const { page } = await newDevice(venue.browser, venue.server.url, 'smallPhone');
    await page.goto(`/join/${code}`);
    await page.getByText('ask your opponent for the turn link').waitFor();
    expect(await control(page, 'Join the match').count()).toBe(0);
    await expectAccessible(page);

    await page.goto(`/m/${id}`);
    await page.getByText('ask your opponent for the turn link').waitFor();
    await control(page, 'Get my seat back').click();
    const { body } = await ben.post('/api/me/link-codes');
    await page.getByRole('textbox').fill(body.code);
    await page.keyboard.press('Enter');
    expect(await settled(page, 0)).toMatchObject({ view: 2 });
    expect((await viewOf(asha, id)).players[1]?.id).toBe(ben.id);
  });

  test('opening an invite takes no seat', async () => {
    const asha = await signUp(venue.server.url, 'Asha');
    const { id, code } = (await asha.post('/api/matches', {})).body;
    const { page } = await deviceOf(venue.browser, await signUp(venue.server.url, 'Ben'));
    await page.goto(`/join/${code}`, { waitUntil: 'networkidle' });
    await control(page, 'Join the match').waitFor();
    expect((await viewOf(asha, id)).players[1]).toBeNull();
  });

  test('an app that is older than a match’s engine updates itself before it plays', async () => {
    const { id, asha } = await startMatch(venue.server.url);
    const { page } = await deviceOf(venue.browser, asha);
    const view = await viewOf(asha, id);
    const newer = { ...view, state: { ...view.state, setup: { ...view.state.setup, engine: 99 } } };
    await page.route(`**/api/matches/${id}`, (route) => route.fulfill({ json: newer }), { times: 1 });
    await page.goto(`/m/${id}`);
    await page.getByText('This match needs a newer app').waitFor();
    expect(await boardOf(page).count()).toBe(0);

    await page.route(`${venue.server.url}/`, (route) => route.fulfill({ body: '<script src="/assets/newer.js">' }));
    await Promise.all([page.waitForEvent('load'), control(page, 'Try again').click()]);
    await settled(page, 0);
  });
});
