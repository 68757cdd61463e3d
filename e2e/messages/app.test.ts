// Messages as two players meet them, on phones.
import { describe, expect, test } from 'vitest';
import { SESSION_COOKIE } from '../../api/players/auth/cookies.ts';
import { chromiumPath } from '../../harness/browser.ts';
import { collectTexts, control, deviceOf, newDevice } from '../../harness/online.ts';
import { shoot, startMatch, startQuickMatch, viewOf } from '../../harness/players.ts';
import { expectAccessible, useVenue } from '../../harness/venue.ts';
import { shows } from '../live/testing/pages.ts';

describe.skipIf(!chromiumPath)('messages in the app', () => {
  const venue = useVenue(() => ({ SHOT_CLOCK_SECONDS: '300' }));

  async function visit(player, path) {
    const { page } = await deviceOf(venue.browser, player, 'smallPhone');
    await page.goto(path);
    return page;
  }
  const openSheet = (page) => page.getByRole('button', { name: /^Messages/ }).click();
  const inLog = (page, text) => page.getByRole('log').getByText(text, { exact: true });
  const say = (player, id, text) => player.post(`/api/matches/${id}/messages`, { text }).expect(201);
  const heardBy = async (player, id) => (await player.get(`/api/matches/${id}/messages`).expect(200)).body.messages;
  async function write(page, text) {
    await page.getByLabel('Your message').pressSequentially(text);
    await page.keyboard.press('Enter');
  }

  test('typing never shoots, a message can wait for a shot, and one written offline is stored once', async () => {
    const { id, asha, ben } = await startMatch(venue.server.url);
    const page = await visit(asha, `/m/${id}`);
    await page.locator('.table[data-asks=shot]').waitFor();
    await page.keyboard.press('ArrowUp');
    await openSheet(page);
    await write(page, 'w a <b>s</b>');
    await say(ben, id, 'مرحبا يا صديقي!');
    await inLog(page, 'مرحبا يا صديقي!').waitFor();
    await inLog(page, 'w a <b>s</b>').waitFor();
    expect((await viewOf(asha, id)).state.seq).toBe(0);
    await expectAccessible(page);

    await page.getByLabel('Your message').fill('Beat that');
    await control(page, 'Send with my shot').click();
    await page.context().setOffline(true);
    await page.locator('.board').focus();
    await page.keyboard.press('Enter');
    await openSheet(page);
    await inLog(page, 'Not sent yet').waitFor();

    let lost = 0;
    await page.route('**/messages', async (route) => {
      if (lost++ > 0) return route.continue();
      await route.fetch();
      await route.abort();
    });
    await page.context().setOffline(false);
    await expect.poll(() => lost, { timeout: 20_000 }).toBe(2);
    expect(await inLog(page, 'Beat that').count()).toBe(1);
    expect((await heardBy(ben, id)).slice(2)).toMatchObject([{ text: 'Beat that', seq: 1 }]);
  });

  test('a half-written message waits for its writer alone, and a held one goes with a shot from elsewhere', async () => {
    const { id, asha, ben } = await startMatch(venue.server.url);
    const { page, context } = await newDevice(venue.browser, venue.server.url);
    await page.goto('/join');
    await page.getByRole('textbox').fill('A secret from before she signed in');
    await context.addCookies([{ name: SESSION_COOKIE, value: asha.token, url: asha.url }]);
    await page.goto(`/m/${id}`);
    const field = page.getByLabel('Your message');
    await openSheet(page);
    await field.fill('Watch thi');
    await page.reload();
    await openSheet(page);
    expect(await field.inputValue()).toBe('Watch thi');
    await control(page, 'Send with my shot').click();
    await shoot(asha, id);
    await expect.poll(() => heardBy(ben, id)).toMatchObject([{ text: 'Watch thi', seq: 1 }]);

    await openSheet(page);
    expect(await field.inputValue()).toBe('');
    await field.fill('A secret');
    const { code } = (await ben.post('/api/me/link-codes').expect(201)).body;
    await page.goto(`/link?next=/m/${id}#${code}`);
    await control(page, 'Sign in').click();
    await openSheet(page);
    expect(await field.inputValue()).toBe('');
    expect(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).not.toContain('A secret');
  });

  test('Home marks it, the catch-up and the replay show it at its shot, and the rematch keeps it', async () => {
    const { id, asha, ben } = await startMatch(venue.server.url);
    await shoot(asha, id);
    await say(asha, id, 'Your go, Ben');
    const { page, context } = await deviceOf(venue.browser, ben, 'smallPhone');
    const whenShown = await collectTexts(context, '.table[data-seq="0"] .messages-passing p');
    await page.goto('/');
    await shows(page, 'New message');
    await page.getByRole('link', { name: /New message/ }).click();
    await page.locator('.table[data-seq="1"] .messages-passing', { hasText: 'Your go, Ben' }).waitFor();
    expect(whenShown).toEqual([]);
    await openSheet(page);
    await expect.poll(async () => (await viewOf(ben, id)).notes).toEqual([]);

    await page.goto(`/m/${id}/replay?shot=0`);
    await page.locator('.replay').waitFor();
    await page.keyboard.press('ArrowRight');
    await shows(page, 'Your go, Ben');
    await page.keyboard.press('ArrowLeft');
    await page.getByText('Your go, Ben').waitFor({ state: 'detached' });

    await asha.post(`/api/matches/${id}/resignation`).expect(200);
    const again = (await asha.post(`/api/matches/${id}/rematch`).expect(200)).body.id;
    await say(asha, again, 'Once more?');
    await page.goto(`/m/${again}`);
    for (const text of ['Your go, Ben', 'Once more?']) await shows(page, text);
  });

  test('strangers have phrases until both allow typing, and can report a message', async () => {
    const { id, asha, ben } = await startQuickMatch(venue.server.url);
    const pages = await Promise.all([asha, ben].map((player) => visit(player, `/m/${id}`)));
    const [hers, his] = pages;
    await control(hers, 'Rules').click();
    await hers.getByRole('dialog').getByRole('timer').waitFor();
    await hers.keyboard.press('Escape');
    for (const page of pages) await openSheet(page);
    await control(his, 'Good luck!').click();
    await inLog(hers, 'Good luck!').waitFor();
    await control(his, 'Allow typing').click();
    await shows(hers, `${ben.name} would like to type messages`);
    expect(await his.getByLabel('Your message').count()).toBe(0);
    await shows(hers, 'the clock is running');
    await control(hers, 'Allow typing').click();
    await write(his, 'Rude');
    await inLog(hers, 'Rude').waitFor();

    await control(hers, `Report this message from ${ben.name}`).last().click();
    await hers.getByLabel('What is wrong?').fill('Abuse');
    await control(hers, 'Send report').click();
    await shows(hers, 'Your report has been sent');
    expect(await venue.server.context.prisma.report.findMany()).toMatchObject([{ playerId: ben.id, quote: 'Rude' }]);
  });
});
