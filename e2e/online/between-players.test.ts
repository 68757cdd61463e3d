import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { DAY } from '../../api/core/clock.ts';
import { subscribe } from '../../harness/anytime.ts';
import { chromiumPath } from '../../harness/browser.ts';
import { chooseFromMenu, collectTexts, control, deviceOf, phrase, skipToResult } from '../../harness/online.ts';
import { MISS, startMatch, viewOf } from '../../harness/players.ts';
import { type PushService, startPushService } from '../../harness/push-service.ts';
import { playShot, settled } from '../../harness/table.ts';
import { expectAccessible, useVenue } from '../../harness/venue.ts';

const HOSTILE = `<img src=x onerror="window.hacked=1"></figure>\u202e${'W'.repeat(90)}e${'\u0301'.repeat(200)} مرحبا`;

describe.skipIf(!chromiumPath)('between two players', () => {
  let push: PushService;
  beforeAll(async () => {
    push = await startPushService();
  });
  afterAll(() => push.stop());
  const venue = useVenue(() => ({ PUSH_ALLOW_ORIGINS: push.origin }));

  test('a rematch on offer appears, though a request takes longer than the time between two looks', async () => {
    const { id, asha, ben } = await startMatch(venue.server.url);
    await ben.post(`/api/matches/${id}/resignation`).expect(200);
    const rematch = (await asha.post(`/api/matches/${id}/rematch`, {}).expect(200)).body;
    const { page } = await deviceOf(venue.browser, ben);
    await page.clock.install();
    const asked = [];
    await page.route(`**/api/matches/${rematch.id}`, (route) => asked.push(route));
    await page.goto(`/m/${id}/result`);
    await expect.poll(() => asked.length).toBeGreaterThan(0);
    await page.clock.fastForward(3000);
    await asked[0].continue();
    await control(page, 'Accept the rematch').waitFor();
  });

  test('the winner asks and the loser answers, and hostile text stays text', async () => {
    const { id, asha, ben } = await startMatch(venue.server.url);
    await asha.patch('/api/me', { name: '<b>A</b>\u202eWWWWWWWWWWWWWWW' }).expect(200);
    const devices = await Promise.all([asha, ben].map((player) => deviceOf(venue.browser, player, 'smallPhone')));
    const [winner, loser] = devices.map(({ page }) => page);
    await Promise.all([winner, loser].map((page) => page.goto(`/m/${id}`)));
    await chooseFromMenu(loser, 'Resign');
    await loser.getByRole('dialog', { name: 'Resign this match?' }).locator(control(loser, 'Resign')).click();
    await Promise.all([winner, loser].map((page) => skipToResult(page)));
    await winner.getByText(phrase('You lead 1–0 against Ben')).waitFor();
    expect(await loser.getByText('The winner asks').count()).toBe(0);

    const question = winner.getByLabel('Your question');
    await control(winner, 'Who taught you to play carrom?').click();
    expect(await question.inputValue()).toBe('Who taught you to play carrom?');
    await question.fill('?'.repeat(281));
    await winner.getByText('Write 1 to 280 characters.').waitFor();
    await question.fill(HOSTILE);
    await control(winner, 'Ask').click();
    await loser.getByLabel('Your answer').fill(`${HOSTILE}!`);
    await expectAccessible(loser);
    await control(loser, 'Answer').click();

    for (const page of [winner, loser]) {
      await expect.poll(() => page.getByText('<img src=x onerror=').and(page.locator('bdi')).count()).toBe(2);
      expect(await page.locator('main').locator('img, b:text-is("A")').count()).toBe(0);
      expect(await page.locator('main').textContent()).not.toMatch(/\u202e|\p{M}{5}/u);
    }
    await expectAccessible(winner);
    expect(devices.flatMap(({ problems }) => problems)).toEqual([]);
  });

  test('the loser may decline to answer', async () => {
    const { id, asha, ben } = await startMatch(venue.server.url);
    await ben.post(`/api/matches/${id}/resignation`);
    await asha.put(`/api/matches/${id}/question`, { text: 'Tea or coffee?' });
    const { page } = await deviceOf(venue.browser, ben);
    await page.goto('/');
    await page.getByText('has a question for you').click();
    await skipToResult(page);
    await control(page, 'I’d rather not').click();
    await page.getByText('You chose not to answer.').waitFor();
    expect((await viewOf(asha, id)).question?.answer).toEqual({ seat: 1, text: null });
  });

  test('a waiting player sees the time left, nudges, gives more time, reacts and goes to the next match', async () => {
    const { id, asha, ben } = await startMatch(venue.server.url, { turnDays: 3 });
    await subscribe(ben, push);
    const other = (await asha.post('/api/matches', {})).body;
    const { page, context } = await deviceOf(venue.browser, asha, 'smallPhone');
    const announced = await collectTexts(context, '.reaction-bubbles .visually-hidden');
    await page.goto(`/m/${id}`);
    await page.getByText('3 days left for your turn').waitFor();
    await playShot(page, MISS);
    await settled(page, 1);
    await control(page, 'Nudge').click();
    await control(page, 'Nudged').waitFor();
    await expectAccessible(page);

    await page.route('**/extensions', (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await chooseFromMenu(page, 'Give more time');
    await page.getByText(phrase('Ben now has more time.')).waitFor();
    await page.getByText(phrase('6 days left for Ben')).waitFor();
    await control(page, 'React').click();
    await control(page, 'Phew').click();
    await expect.poll(() => announced).toContain('Asha reacted: Phew');
    await ben.put(`/api/matches/${id}/reactions`, { seq: 1, emoji: '👏' });
    await expect.poll(() => announced).toContain('Ben reacted: Well played');
    expect((await ben.get(`/api/matches/${id}/reactions`)).body.reactions[0]).toEqual({ seq: 1, seat: 0, emoji: '😅' });

    await control(page, 'Next match').click();
    await page.waitForURL(`**/m/${other.id}`);
    await page.getByText('Your break').waitFor();

    // The days are counted by the server's clock, which this device's is now far behind.
    await venue.server.advance(5 * DAY);
    await page.goto('/');
    await page.getByText('24 hours left').waitFor();
  });

  test('a challenge that is tried again after every reply was lost is made once', async () => {
    const { asha, ben } = await startMatch(venue.server.url);
    const { page } = await deviceOf(venue.browser, asha);
    await page.goto('/new');
    await page.getByText('More options').click();
    await page.getByRole('radio', { name: 'Toss' }).check({ force: true });
    await page.route('**/api/matches', (route) => route.fetch().then(() => route.abort()));
    await control(page, 'Challenge Ben').click();
    await page.getByText('The server could not be reached').waitFor();
    await page.unrouteAll();
    await control(page, 'Challenge Ben').click();
    await page.waitForURL('**/m/*');
    expect((await ben.get('/api/matches')).body.matches.map(({ status }) => status).sort()).toEqual([
      'open',
      'playing',
    ]);
  });

  test('a past opponent is challenged with no code, and may accept, decline or block', async () => {
    const { asha, ben } = await startMatch(venue.server.url);
    const [challenger, challenged] = await Promise.all([asha, ben].map((player) => deviceOf(venue.browser, player)));
    const challenge = async () => {
      await challenger.page.goto('/new');
      await control(challenger.page, 'Challenge Ben').click();
      await challenger.page.waitForURL('**/m/*');
      await challenged.page.goto(challenger.page.url());
      await challenged.page.getByText(phrase('Asha challenges you')).waitFor();
    };
    await challenge();
    await expectAccessible(challenged.page);
    await control(challenged.page, 'Accept').click();
    await challenged.page.getByText(phrase('Asha’s break')).waitFor();

    await challenge();
    await control(challenged.page, 'Decline').click();
    await challenger.page.getByText('This match is off').waitFor();

    await challenge();
    await control(challenged.page, 'Block Asha').click();
    await control(challenged.page, 'Block').click();
    await challenger.page.getByText('This match is off').waitFor();
    await control(challenger.page, 'New match').click();
    await control(challenger.page, 'Challenge Ben').click();
    await challenger.page.getByText('This player is not available.').waitFor();
  });
});
