import { describe, expect, test } from 'vitest';
import { DAY } from '../../api/core/clock.ts';
import { changeMatch } from '../../api/matches/change.ts';
import { play } from '../../api/matches/play.ts';
import { chromiumPath } from '../../harness/browser.ts';
import { control, deviceOf, newDevice, phrase } from '../../harness/online.ts';
import { endMatch, matchBetween, playOut } from '../../harness/pairs.ts';
import { bothShoot, MISS, shoot, signUp, startQuickMatch, viewOf } from '../../harness/players.ts';
import { myTurn, playShot } from '../../harness/table.ts';
import { expectAccessible, useVenue } from '../../harness/venue.ts';
import { dailyBoard } from '../../shared-sim/internal.ts';
import { seatedBy, startLinkedMatch } from '../seats/testing/seats.ts';

describe.skipIf(!chromiumPath)('Home by person, and the page of two', () => {
  const venue = useVenue();
  const named = (...names) => Promise.all(names.map((name) => signUp(venue.server.url, name)));
  const shows = (page, words) => page.getByText(phrase(words)).first().waitFor();
  const rowsOn = async (page) =>
    (await page.locator('.match-row').allInnerTexts()).map((row) =>
      row.replace(/[\u2068\u2069]/g, '').replace(/\s+/g, ' '),
    );

  async function visit(player, path) {
    const device = await deviceOf(venue.browser, player, 'smallPhone');
    await device.page.goto(path);
    return device;
  }

  test('a newcomer’s Home is short, and offers Quick match and Top players only once others play', async () => {
    const { page } = await newDevice(venue.browser, venue.server.url);
    await Promise.all([page.waitForResponse('**/api/activity'), page.goto('/')]);
    expect(await page.getByRole('link').count()).toBe(10);
    expect(await page.evaluate(() => document.documentElement.scrollHeight / innerHeight)).toBeLessThan(1.2);
    await control(page, 'More').click();
    await control(page, 'Set up a board').waitFor();
    expect(await control(page, 'Top players').count()).toBe(0);

    await matchBetween(await named('Asha', 'Ben'));
    await page.reload();
    await control(page, 'Top players').waitFor();
    await control(page, 'Back').click();
    await control(page, 'Quick match').waitFor();
  });

  test('Home has a row for each friend, group and competition, and none for a stranger or someone blocked', async () => {
    const [asha, ben, chitra, dev, esha] = await named('Asha', 'Ben', 'Chitra', 'Dev', 'Esha');
    for (const other of [chitra, esha, ben, ben]) await endMatch([asha, other], other);
    await asha.put(`/api/me/blocks/${esha.id}`).expect(204);
    const quick = await startQuickMatch(venue.server.url, [asha, dev]);
    await bothShoot(quick);
    await asha.post(`/api/matches/${quick.id}/resignation`).expect(200);
    const doubles = await matchBetween([asha, ben, chitra, dev], { seats: 4 });
    await asha.post(`/api/matches/${doubles}/start`).expect(200);
    await shoot(asha, doubles);
    const cup = (await asha.post('/api/competitions', { name: 'Cup', kind: 'league' }).expect(201)).body;
    await ben.post(`/api/competition-invites/${cup.code}/accept`).expect(200);
    await asha.post(`/api/competitions/${cup.id}/start`).expect(200);
    await matchBetween([ben, asha]);
    const waiting = await matchBetween([asha, ben]);

    const { page } = await visit(asha, '/');
    await expect
      .poll(async () => (await rowsOn(page)).sort())
      .toEqual(
        [
          /^Ben & Dev With Chitra Waiting for Ben/,
          /^Ben Your break .* 1 more match You and Ben 2–0$/,
          /^C Chitra You lead 1–0$/,
          /^Cup Against Ben/,
        ].map((row) => expect.stringMatching(row)),
      );
    await expectAccessible(page);
    await page.getByRole('link', { name: /^.?Ben.? Your break/ }).click();
    await page.waitForURL(`**/m/${waiting}`);
  });

  test('their page has the score, shots, questions and past matches, and plays again', async () => {
    const players = await named('Asha', 'Ben');
    const [asha, ben] = players;
    const { id: played } = await playOut(venue.server.context, players);
    await asha.post(`/api/matches/${played}/seen`, { types: ['ended'] }).expect(200);
    let id;
    for (let count = 0; count < 6; count++) id = await endMatch(players, ben);
    await asha.put(`/api/matches/${id}/question`, { text: '<b>Tea?</b>' }).expect(200);
    await ben.put(`/api/matches/${id}/answer`, { text: 'Coffee' }).expect(200);
    await asha.post(`/api/matches/${id}/seen`, { types: ['answered'] }).expect(200);

    const { page } = await visit(asha, '/');
    await page.getByRole('link', { name: /You lead/ }).click();
    for (const words of ['of the last 7', '<b>Tea?</b>', 'Coffee']) await shows(page, words);
    const past = page.getByRole('region', { name: 'Past matches' });
    await past.getByRole('button', { name: 'Show more' }).click();
    await expect.poll(() => past.getByRole('listitem').count()).toBe(7);
    await expectAccessible(page);

    const best = page.getByRole('region', { name: 'Best shots' }).getByRole('link').first();
    const kind = await best.locator('strong').innerText();
    await best.click();
    await page.waitForURL(`**/m/${played}/replay?*`);
    await shows(page, kind);
    await page.goto(`/m/${id}/result`);
    await page.getByRole('link', { name: /^You lead/ }).click();
    await shows(page, 'Coffee');

    await page.getByText('Block or report').click();
    await control(page, 'Block Ben').click();
    await page.getByRole('dialog').locator(control(page, 'Block')).click();
    await page.getByText('Coffee').waitFor({ state: 'detached' });
    expect(await control(page, 'Play again').count()).toBe(0);
    await control(page, 'Unblock Ben').click();
    await control(page, 'Play again').click();
    await page.waitForURL('**/m/*');
    const { rematchId } = await viewOf(ben, id);
    expect(page.url()).toContain(rematchId);
    expect((await viewOf(ben, rematchId)).seat).toBe(1);

    const [outsider] = await named('Outsider');
    await shows((await visit(outsider, `/with/${ben.id}`)).page, 'This page is not here');
  });

  test('Home gives the reason for a loss on time, warns of a running clock, and offline has a match joined since', async () => {
    const [asha, ben, chitra, dev] = await named('Asha', 'Ben', 'Chitra', 'Dev');
    await matchBetween([asha, ben], { turnDays: 1 });
    await venue.server.advance(2 * DAY);
    await startQuickMatch(venue.server.url, [asha, dev]);
    const { page } = await visit(asha, '/');
    for (const words of ['You ran out of time. It does not count in anyone’s record', 'The clock is running'])
      await shows(page, words);

    await page.goto(`/m/${await matchBetween([asha, chitra])}`);
    await myTurn(page);
    await page.route('**/api/**', (route) => route.abort());
    await playShot(page, MISS);
    await page.goto('/');
    for (const words of ['No connection', 'Chitra', '1 shot not sent yet']) await shows(page, words);
    await page.goto('/new');
    await page.locator('section', { hasText: 'The server could not be reached' }).waitFor();
  });

  test('Home’s daily card has the score and streak from another device, and starts afresh at midnight', async () => {
    const [asha] = await named('Asha');
    for (const _ of [1, 2]) {
      const now = venue.server.context.clock().getTime();
      await venue.server.advance(1.5 * DAY - (now % DAY));
      const date = venue.server.context.clock().toISOString().slice(0, 10);
      const { solution } = dailyBoard((Date.parse(date) - Date.UTC(2026, 0, 1)) / DAY);
      await asha.post(`/api/daily/${date}/attempts`, { actions: solution }).expect(201);
    }
    const { page } = await deviceOf(venue.browser, asha, 'phone', { timezoneId: 'UTC' });
    await page.clock.install({ time: venue.server.context.clock() });
    await page.goto('/');
    const card = () => page.getByRole('link', { name: /Today’s board/ }).innerText();
    await expect.poll(card).toMatch(/2 days in a row\s+Cleared in \d+\. A new one tomorrow/);
    await venue.server.advance(DAY / 2);
    await page.clock.fastForward(DAY / 2);
    await expect.poll(card).toMatch(/2 days in a row\s+A few coins/);
  });

  test('a device that cannot name its time zone can turn quiet hours on', async () => {
    const asha = await signUp(venue.server.url, 'Asha');
    const { page } = await deviceOf(venue.browser, asha, 'phone', { timezoneId: 'Asia/Kathmandu' });
    await page.addInitScript(() => {
      const options = new Intl.DateTimeFormat().resolvedOptions();
      Intl.DateTimeFormat.prototype.resolvedOptions = () => ({ ...options, timeZone: 'Etc/Unknown' });
    });
    await page.goto('/settings');
    await page.getByRole('switch', { name: 'Quiet hours' }).click();
    await expect
      .poll(async () => (await asha.get('/api/me')).body)
      .toMatchObject({ quietHours: { from: '22:00' }, timeZone: expect.stringMatching(/^Asia.Kath?mandu$/) });
  });

  test('a browser that holds only a seat has its row and no way to their page', async () => {
    const { id, asha, ben } = await startLinkedMatch(venue.server.url);
    await endMatch([asha, ben], ben);
    await shoot(asha, id);
    const { page } = await visit(await seatedBy(asha, id), '/');
    await expect.poll(() => rowsOn(page)).toEqual([expect.stringMatching(/^Asha Your break[^–]*$/)]);
    await page.waitForLoadState('networkidle');
    expect(await control(page, 'Quick match').count()).toBe(0);
    await page.goto(`/with/${asha.id}`);
    await shows(page, 'This page is not here');
  });

  test('Home’s daily card knows of a board that was played on another device', async () => {
    const [asha] = await named('Asha');
    const now = venue.server.context.clock();
    const day = Math.floor((now.getTime() - Date.UTC(2026, 0, 1)) / DAY);
    await venue.server.context.prisma.dailyAttempt.createMany({
      data: [day - 1, day].map((day) => ({ playerId: asha.id, day, score: 4, actions: [], sentAt: now })),
    });
    const { page } = await deviceOf(venue.browser, asha, 'smallPhone', { timezoneId: 'UTC' });
    await page.clock.install({ time: now });
    await page.goto('/');
    for (const words of ['Cleared in 4', '2 days in a row']) await shows(page, words);
    await page.clock.fastForward(DAY);
    await shows(page, 'A few coins, the same for everyone');
  });

  test('an invite to a match that is over says so, and asks for no name', async () => {
    const [asha] = await named('Asha');
    const { id, inviteToken } = (await asha.post('/api/matches', { format: 'one-board' }).expect(201)).body;
    await changeMatch(venue.server.context, id, (change) =>
      play(change, { type: 'forfeit', seat: 1, reason: 'resigned' }),
    );
    const { page } = await newDevice(venue.browser, venue.server.url, 'smallPhone');
    await page.goto(`/join/${inviteToken}`);
    await shows(page, 'This match is already over');
    expect(await page.getByLabel('Your name').count()).toBe(0);
  });
});
