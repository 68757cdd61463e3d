// The same rules as a player meets them, on a phone.

import { describe, expect, test } from 'vitest';
import { DAY } from '../../api/core/clock.ts';
import { chromiumPath } from '../../harness/browser.ts';
import { chooseFromMenu, control, deviceOf } from '../../harness/online.ts';
import { matchBetween } from '../../harness/pairs.ts';
import { bothShoot, caller, shoot, signUp, startMatch, startQuickMatch, viewOf } from '../../harness/players.ts';
import { listen } from '../../harness/sockets.ts';
import { expectAccessible, useVenue } from '../../harness/venue.ts';
import { shows, tapShows } from '../live/testing/pages.ts';

describe.skipIf(!chromiumPath)('in the app', () => {
  const venue = useVenue(() => ({ SHOT_CLOCK_SECONDS: '300' }));

  async function visit(player, path) {
    const { page } = await deviceOf(venue.browser, player, 'smallPhone');
    await page.goto(path);
    return page;
  }
  const inDialog = (page, label) => page.getByRole('dialog').locator(control(page, label));
  const comeBack = (page) => page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));

  test('a quick match: Leave holds to its word, the replay shows the clock, and the result shows the rating', async () => {
    const table = await startQuickMatch(venue.server.url);
    const { id, asha, ben } = table;
    const page = await visit(asha, `/m/${id}`);
    await chooseFromMenu(page, 'Leave');
    await shows(page, 'It has not begun, so it is called off');
    await listen(ben, id);
    await page.getByRole('dialog').getByRole('timer').waitFor();
    await tapShows(inDialog(page, 'Leave'), page, 'You are still in it');
    expect((await viewOf(asha, id)).status).toBe('playing');

    await chooseFromMenu(page, 'Replay');
    await shows(page, 'It is your turn.');
    await page.getByRole('timer').waitFor();
    await control(page, 'To the board').click();

    await ben.post(`/api/matches/${id}/offers`, { kind: 'stop-clock', step: 'offer' }).expect(200);
    await control(page, 'Decline').click();
    await expect.poll(() => viewOf(ben, id)).toMatchObject({ notes: [{ type: 'stop-clock-declined' }] });

    // While the server can do nothing, no clock counts down.
    const { context } = venue.server;
    const { isStalled } = context;
    context.isStalled = () => true;
    await page.route('**/api/**', (route) => route.fulfill({ status: 503 }));
    await comeBack(page);
    await page.getByRole('timer').waitFor({ state: 'detached' });
    context.isStalled = isStalled;
    await page.unrouteAll();
    await page.getByRole('timer').waitFor();

    await bothShoot(table);
    await ben.post(`/api/matches/${id}/resignation`).expect(200);
    await page.goto(`/m/${id}/result`);
    await shows(page, 'Your rating is now 1,069 (+69).');
    await shows(page, 'A rematch is not rated.');

    const rematch = (await ben.post(`/api/matches/${id}/rematch`, {}).expect(200)).body;
    await control(page, 'Accept the rematch').waitFor();
    await ben.post(`/api/matches/${rematch.id}/cancellation`).expect(200);
    await shows(page, 'withdrew the rematch.');
    expect(await control(page, 'Accept the rematch').count()).toBe(0);
    await expect.poll(() => viewOf(asha, id)).toMatchObject({ notes: [] });
  });

  test('a guest who has accepted a rematch of doubles can leave it while others are awaited', async () => {
    const players = await Promise.all(['Asha', 'Ben', 'Chitra', 'Dev'].map((name) => signUp(venue.server.url, name)));
    const [asha, ben] = players;
    const { id, inviteToken } = (await asha.post('/api/matches', { seats: 4 }).expect(201)).body;
    for (const guest of players.slice(1)) await guest.post(`/api/invites/${inviteToken}/accept`).expect(200);
    await asha.post(`/api/matches/${id}/start`).expect(200);
    await ben.post(`/api/matches/${id}/resignation`).expect(200);
    await asha.post(`/api/matches/${id}/rematch`, {}).expect(200);
    const rematch = (await ben.post(`/api/matches/${id}/rematch`, {}).expect(200)).body;

    const page = await visit(ben, `/m/${rematch.id}`);
    await control(page, 'Leave').click();
    await shows(page, 'It has not begun, so it is called off');
    await inDialog(page, 'Leave').click();
    await expect
      .poll(() => viewOf(asha, rematch.id))
      .toMatchObject({ cancellation: { reason: 'left', by: rematch.seat } });
    await shows(page, 'You left before it began.');
  });

  test('Home and the match tell what happened, the score keeps up, and what has been seen leaves', async () => {
    const table = await startMatch(venue.server.url, { turnDays: 3 });
    const { id, asha, ben } = table;
    await bothShoot(table);
    for (const deed of ['nudge', 'extensions']) await ben.post(`/api/matches/${id}/${deed}`).expect(200);
    await ben.put('/api/me/away', { until: new Date(Date.now() + 9 * DAY).toISOString() }).expect(200);
    const declined = (await asha.post('/api/matches', { opponent: ben.id }).expect(201)).body.id;
    await ben.post(`/api/matches/${declined}/cancellation`).expect(200);

    const page = await visit(asha, '/');
    for (const words of ['nudged you.', 'gave you more time.', 'is away until', '1 more match'])
      await shows(page, words);
    await expectAccessible(page);
    await page.goto('/matches');
    await page.getByText('declined it.').click();
    await shows(page, 'declined it.');
    await expect.poll(() => viewOf(asha, declined)).toMatchObject({ notes: [] });
    await page.goto(`/m/${id}`);
    await shows(page, 'Ben nudged you. Ben gave you more time.');
    await control(page, 'Dismiss').click();
    await expect.poll(() => viewOf(asha, id)).toMatchObject({ notes: [] });

    await page.goto('/');
    await shows(page, 'Your break');
    expect(await page.locator('.match-row').allInnerTexts()).toEqual([expect.not.stringContaining('more match')]);
    await page.clock.install();
    await page.reload();
    await shows(page, 'Your break');
    // A request that is in flight when the clock jumps would time out.
    await page.waitForLoadState('networkidle');
    await ben.post(`/api/matches/${id}/resignation`).expect(200);
    await page.clock.fastForward(10_000);
    await control(page, 'You and Ben 1–0').waitFor();

    await asha.put(`/api/matches/${id}/question`, { text: 'Tea?' }).expect(200);
    await ben.put(`/api/matches/${id}/answer`, { text: 'Yes' }).expect(200);
    await ben.delete('/api/me').expect(204);
    await page.goto(`/m/${id}/result`);
    await shows(page, 'their reply has gone with them');
  });

  test('a resignation whose answer is lost is not said to have failed', async () => {
    const { id, ben } = await startMatch(venue.server.url);
    const page = await visit(ben, `/m/${id}`);
    await page.route('**/resignation', (route) => route.fetch().then(() => route.abort()));
    await chooseFromMenu(page, 'Resign');
    await inDialog(page, 'Resign').click();
    await page.locator('.result-card').waitFor();
    expect(await page.getByRole('dialog').count()).toBe(0);
  });

  test("the app's badge follows Home's list when the turn goes and comes back", async () => {
    const { id, asha, ben } = await startMatch(venue.server.url);
    const page = await visit(asha, '/');
    await shows(page, 'Your break');
    await page.addInitScript(() => {
      navigator.setAppBadge = async (badge) => void Object.assign(window, { badge });
    });
    await page.clock.install();
    await page.reload();
    await shows(page, 'Your break');
    for (const [player, badge] of [
      [asha, 0],
      [ben, 1],
    ]) {
      await shoot(player, id);
      // In small steps, since one of ten seconds would time out the request that is on its way.
      const badgeSoon = () => page.clock.fastForward(1000).then(() => page.evaluate('window.badge'));
      await expect.poll(badgeSoon, { interval: 200 }).toBe(badge);
    }
  });

  test('the doubles lobby shows who is here and no teams, and its host removes a guest', async () => {
    const players = await Promise.all(['Asha', 'Ben', 'Cai', 'Dev'].map((name) => signUp(venue.server.url, name)));
    const { id, code } = (await players[0].post('/api/matches', { seats: 4 }).expect(201)).body;
    for (const guest of players.slice(1)) await guest.post(`/api/invites/${code}/accept`).expect(200);
    const [host, guest] = [await visit(players[0], `/m/${id}`), await visit(players[1], `/m/${id}`)];
    await expect
      .poll(() => guest.locator('.roster small').allTextContents())
      .toEqual(['Here · Sets the teams', 'You', 'Not here', 'Not here']);
    expect(await guest.getByText('Team 1').count()).toBe(0);
    await expectAccessible(host);
    await control(host, 'Remove Ben').click();
    await inDialog(host, 'Remove').click();
    await shows(guest, 'The host has taken you out of this match.');
  });

  test('Settings closes a used link code and sets an absence, and a match is ended or called off', async () => {
    const [gone, agreed] = [await startMatch(venue.server.url), await startMatch(venue.server.url)];
    const page = await visit(gone.ben, '/settings');
    const made = page.waitForResponse(
      (response) => response.url().endsWith('/link-codes') && response.status() === 201,
    );
    await control(page, 'Link another device').click();
    await caller(venue.server.url)
      .post('/api/sessions', { code: (await (await made).json()).code })
      .expect(201);
    await page.getByRole('dialog').waitFor({ state: 'detached' });

    await page.getByLabel('I am away until').fill(new Date(Date.now() + 7 * DAY).toLocaleDateString('sv'));
    await control(page, 'Tell my opponents').click();
    await shows(page, 'You are away until');
    await shows(page, 'You have 23 days left');
    expect((await viewOf(gone.asha, gone.id)).away).toMatchObject([{ seat: 1 }]);

    await venue.server.advance(28 * DAY);
    await shows(await visit(gone.asha, '/'), 'Play soon: from');
    await venue.server.advance(3 * DAY);
    await page.goto(`/m/${gone.id}`);
    await control(page, 'End the match').click();
    await inDialog(page, 'End the match').click();
    await shows(page, 'It does not count in anyone’s record');

    await agreed.asha.post(`/api/matches/${agreed.id}/offers`, { kind: 'call-off', step: 'offer' }).expect(200);
    const bens = await visit(agreed.ben, `/m/${agreed.id}`);
    await control(bens, 'Agree').click();
    await shows(bens, 'It ends now, with no result.');
    await inDialog(bens, 'Call it off').click();
    await shows(bens, 'You agreed to call it off.');
  });

  test('in doubles, agreeing to call it off is not said to end the match while others have yet to agree', async () => {
    const players = await Promise.all(['Asha', 'Ben', 'Cai', 'Dev'].map((name) => signUp(venue.server.url, name)));
    const id = await matchBetween(players, { seats: 4 });
    await players[0].post(`/api/matches/${id}/start`).expect(200);
    await players[0].post(`/api/matches/${id}/offers`, { kind: 'call-off', step: 'offer' }).expect(200);
    const page = await visit(players[1], `/m/${id}`);
    await control(page, 'Agree').click();
    await shows(page, 'It ends, with no result, once everyone has agreed.');
    await inDialog(page, 'Call it off').click();
    await shows(page, 'Waiting for Cai');
  });
});
