import { describe, expect, test } from 'vitest';
import { DAY } from '../../api/core/clock.ts';
import { chromiumPath } from '../../harness/browser.ts';
import { control, deviceOf, invite, join, newDevice, phrase, playerOn, skipToResult } from '../../harness/online.ts';
import { MISS, shoot, signUp, startMatch, viewOf } from '../../harness/players.ts';
import { playShot, settled } from '../../harness/table.ts';
import { expectAccessible, useVenue } from '../../harness/venue.ts';

const says = (page, words) => page.getByText(phrase(words)).first().waitFor();
const giveHeadStart = (page) => page.getByRole('switch', { name: 'Give them a head start' }).check();

describe.skipIf(!chromiumPath)('games that fit', () => {
  const venue = useVenue();

  test('a Short game with a head start for a guest who breaks is told right to both, and the card is remembered', async () => {
    const { browser, server } = venue;
    const [host, guest] = await Promise.all([0, 1].map(() => newDevice(browser, server.url, 'smallPhone')));
    const { id, link } = await invite(host.page, 'Asha', async () => {
      await giveHeadStart(host.page);
      for (const name of [/^Short \d/, 'Them']) await host.page.getByRole('radio', { name }).check();
      expect(await host.page.getByText('five coins each').count()).toBe(0);
      await expectAccessible(host.page);
    });
    await says(host.page, 'They get a head start: 3 coins to pocket, not 5.');
    await guest.page.goto(link);
    await says(guest.page, 'You get a head start: 3 coins to pocket, not 5.');
    await join(guest.page, link, 'Ben');
    await playShot(guest.page, MISS);
    const { hash } = await settled(guest.page, 1);
    expect(await guest.page.locator('.team', { hasText: 'Ben' }).innerText()).toMatch(/of 3.*Head start/s);
    expect(await guest.page.locator('.team', { hasText: 'Asha' }).innerText()).not.toContain('Head start');
    await expectAccessible(guest.page);
    const asha = await playerOn(host, server.url);
    await expect
      .poll(() => viewOf(asha, id))
      .toMatchObject({ hash, seat: 1, guide: 'short', state: { setup: { table: 'family', coins: [3, 5] } } });

    await host.page.goto('/new');
    await host.page.getByRole('radio', { name: /^Short \d/, checked: true }).waitFor();
    expect(await host.page.getByText('They get a head start').count()).toBe(0);
  });

  test('in doubles the head start stays with the other side, however the host sets the teams', async () => {
    const { browser, server } = venue;
    const host = await newDevice(browser, server.url);
    const { page } = host;
    const { id, link } = await invite(page, 'Asha', async () => {
      await giveHeadStart(page);
      for (const name of ['Doubles', 'Them']) await page.getByRole('radio', { name }).check();
    });
    for (const name of ['Ben', 'Chen', 'Dev']) {
      await (await signUp(server.url, name)).post(`/api/invites/${link.slice(-6)}/accept`).expect(200);
    }
    await page.getByRole('group', { name: 'Your partner' }).getByLabel('Ben').check();
    await expect
      .poll(() => page.getByRole('group', { name: 'Who breaks' }).locator('label').allInnerTexts())
      .toEqual(['Chen', 'Dev']);
    await control(page, 'Start the match').click();
    await page.locator('main.table').waitFor();
    const { seat, state } = await viewOf(await playerOn(host, server.url), id);
    expect([seat % 2, state.setup.coins]).toEqual([1, [6, 9]]);
  });

  test('after three wins in a row the rematch offers a head start, which the other reads before accepting', async () => {
    let { id, asha, ben } = await startMatch(venue.server.url);
    for (const isLast of [false, false, true]) {
      await ben.post(`/api/matches/${id}/resignation`).expect(200);
      if (isLast) break;
      await asha.post(`/api/matches/${id}/rematch`).expect(200);
      ({ id } = (await ben.post(`/api/matches/${id}/rematch`).expect(200)).body);
    }
    const [winner, loser] = await Promise.all(
      [asha, ben].map(async (player) => (await deviceOf(venue.browser, player)).page),
    );
    for (const page of [winner, loser]) await page.goto(`/m/${id}`).then(() => skipToResult(page));
    await control(loser, 'Ask for a head start').waitFor();
    await expectAccessible(loser);
    await control(winner, 'Give them a head start').click();
    await says(loser, 'Asha would like a rematch. You get a head start: 6 coins to pocket, not 9.');
    expect(await control(loser, 'Ask for a head start').count()).toBe(0);
    await control(loser, 'Accept the rematch').click();
    await loser.locator('.team', { hasText: 'Ben' }).getByText('Head start').waitFor();
    expect((await viewOf(ben, loser.url().split('/')[4])).status).toBe('playing');
  });

  test('a waiting player sees the other’s local time and how to tell them, and Home says how long it has been', async () => {
    const { browser, server } = venue;
    const { id, asha, ben } = await startMatch(server.url);
    const bens = await deviceOf(browser, ben, 'phone', { timezoneId: 'Asia/Kolkata' });
    await bens.page.goto('/settings');
    const sharing = bens.page.getByRole('switch', { name: 'Show my local time', checked: false });
    await Promise.all([bens.page.waitForResponse((answer) => answer.request().method() === 'PATCH'), sharing.click()]);

    await shoot(asha, id);
    await server.advance(3 * DAY);
    const { page } = await deviceOf(browser, asha, 'smallPhone', { locale: 'en-GB' });
    await page.goto('/');
    await says(page, 'Their turn · waited 3 days');
    await page.goto(`/m/${id}`);
    const [, hours, minutes] = /(\d+):(\d+) for/.exec(await page.getByText(/^It is /).innerText());
    const behind = (server.context.clock() / 60_000 + 330 - (60 * hours + Number(minutes)) + 1) % 1440;
    expect(behind).toBeLessThan(10);
    await control(page, 'Tell Ben').waitFor();
    await expectAccessible(page);
  });
});
