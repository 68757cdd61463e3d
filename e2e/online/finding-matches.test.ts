import { describe, expect, onTestFinished, test } from 'vitest';
import { chromiumPath } from '../../harness/browser.ts';
import { control, deviceOf, invite, newDevice, playerOn } from '../../harness/online.ts';
import { shoot, signUp, startMatch, viewOf } from '../../harness/players.ts';
import { startServer } from '../../harness/server.ts';
import { expectAccessible, useVenue } from '../../harness/venue.ts';
import { chooseAction, computerSeed } from '../../shared-sim/internal.ts';
import { matchOf, playOut, recordOf } from '../../web/testing/matches.ts';

function winAgainstEasy() {
  for (let seed = 1; seed < 10; seed++) {
    const start = matchOf({ seed, format: 'one-board' });
    const steps = playOut(start, (match) => chooseAction(match, match.turn ? 'easy' : 'hard', computerSeed(match)));
    if (steps.at(-1)?.after.result?.winner === 0) return { level: 'easy', record: recordOf(start, steps) };
  }
  throw new Error('Hard never beat Easy');
}

describe.skipIf(!chromiumPath)('making and finding matches', () => {
  const venue = useVenue();

  test('where PUBLIC_URL is set, an invite has it, whatever address the host came by', async () => {
    const server = await startServer({ PUBLIC_URL: 'https://carrom.example' });
    onTestFinished(() => server.stop());
    const { page } = await newDevice(venue.browser, server.url);
    expect((await invite(page, 'Asha')).link).toMatch(/^https:\/\/carrom\.example\/join\/\w{26}$/);
    expect(await page.getByText('This link works only').count()).toBe(0);
  });

  test('every option of a new match reaches the server, and its invite can be copied and cancelled', async () => {
    const { server, browser } = venue;
    const device = await newDevice(browser, server.url, 'smallPhone', {
      permissions: ['clipboard-read', 'clipboard-write'],
    });
    const { page } = device;
    await page.goto('/new');
    await page.getByText('More options').click();
    for (const name of [/^Tournament rules/, 'Three games', 'Them', /^Short$/])
      await page.getByRole('radio', { name }).check();
    await page.getByRole('group', { name: 'Days per turn' }).getByLabel('7').check();
    await page.getByRole('switch', { name: 'Place dues automatically' }).uncheck();
    await page.getByLabel('Your name').fill(' \u200b');
    await control(page, 'Get my invite link').click();
    await page.getByText('Type a name of 1 to 24 characters.').waitFor();
    await expectAccessible(page);

    await page.getByLabel('Your name').fill('आशा');
    await page.keyboard.press('Enter');
    await page.getByText('This link works only on this computer').waitFor();
    const view = await viewOf(await playerOn(device, server.url), page.url().split('/')[4]);
    expect(view).toMatchObject({
      seat: 1,
      turnDays: 7,
      guide: 'short',
      autoPlace: false,
      players: [null, { name: 'आशा' }],
    });
    expect(view.state.setup).toMatchObject({ rules: 'icf', format: 'three-games' });
    await expectAccessible(page);
    await control(page, 'Copy link').click();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(`${server.url}/join/${view.inviteToken}`);

    await control(page, 'Cancel invite').click();
    await control(page, 'Yes, cancel it').click();
    await page.getByText('This match is off').waitFor();
    await device.context.clearCookies();
    await page.goto(`/join/${view.code}`);
    await page.getByText('This invite has ended').waitFor();
  });

  test('a code is taken as people type it, and a wrong one is explained where it was typed', async () => {
    const { code } = (await (await signUp(venue.server.url, 'Asha')).post('/api/matches', { turnDays: 1 })).body;
    const { page } = await newDevice(venue.browser, venue.server.url, 'smallPhone');
    await page.goto('/join');
    for (const [typed, told] of [
      ['abc', 'or eight for a competition.'],
      ['zzzzzz', 'There is no invite with that code.'],
      [` ${code.slice(0, 3).toLowerCase()}-${code.slice(3)} `, '1 day a turn'],
    ]) {
      await page.getByLabel('Invite code').fill(typed);
      await page.keyboard.press('Enter');
      await page.getByText(told).waitFor();
    }
    await expectAccessible(page);
  });

  test('Home lists those waiting first, shows the rest when asked, and forgets a player who is signed out', async () => {
    const { id, asha, ben } = await startMatch(venue.server.url);
    for (const player of [asha, ben]) await shoot(player, id);
    await Promise.all(Array.from({ length: 29 }, () => asha.post('/api/matches', { seat: 1 }).expect(201)));
    const { page, context } = await deviceOf(venue.browser, asha, 'smallPhone');
    const rows = page.getByRole('region', { name: 'Your matches' }).getByRole('listitem');
    const [listed] = await Promise.all([page.waitForResponse('**/api/matches?*'), page.goto('/')]);
    expect((await listed.json()).matches).toHaveLength(20);
    await expect.poll(() => rows.count()).toBe(8);
    expect(await rows.first().textContent()).toMatch(/Ben.*Your break/);
    await expectAccessible(page);

    await control(page, 'Show more').click();
    await expect.poll(() => rows.count()).toBe(30);
    await control(page, 'Show more').waitFor({ state: 'detached' });

    // The list of all matches is brought up to date on a return to it, and keeps the pages that were asked for.
    await page.goto('/matches');
    await control(page, 'Show more').click();
    await expect.poll(() => page.locator('.match-row').count()).toBe(30);
    await asha.post('/api/matches', { seat: 1 }).expect(201);
    await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
    await expect.poll(() => page.locator('.match-row').count()).toBe(31);
    await page.goto('/');
    await rows.first().waitFor();

    await context.clearCookies();
    await page.reload();
    await page.getByText('This device was signed out.', { exact: true }).waitFor();
    expect(await rows.count()).toBe(0);
    expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain(id);
  });

  test('a win that the server refuses is shown with the reason, until it is dismissed', async () => {
    const { page } = await deviceOf(venue.browser, await signUp(venue.server.url, 'Asha'), 'smallPhone');
    await page.goto('/');
    const saved = JSON.stringify({ version: 1, value: [{ ...winAgainstEasy(), level: 'master' }] });
    await page.evaluate((wins) => localStorage.setItem('carrom:unsent-wins', wins), saved);
    await page.goto('/top?level=master');
    await page.getByRole('alert').getByText('Not sent.').waitFor();
    await expectAccessible(page);
    await control(page, 'Dismiss').click();
    expect(await page.evaluate(() => Object.keys(localStorage).join())).not.toContain('unsent');
  });

  test('a win against the computer joins Top players once its winner has a name', async () => {
    const { page } = await newDevice(venue.browser, venue.server.url, 'smallPhone');
    await page.goto('/top?level=easy');
    await page.getByText('Nobody has beaten Easy yet').waitFor();
    const saved = JSON.stringify({ version: 1, value: [winAgainstEasy()] });
    await page.evaluate((wins) => localStorage.setItem('carrom:unsent-wins', wins), saved);
    await page.reload();
    await page.getByLabel('Your name').fill('Asha');
    await control(page, 'Add me').click();
    await page.getByRole('row', { name: '1 Asha You 1' }).waitFor();
    await expectAccessible(page);
  });
});
