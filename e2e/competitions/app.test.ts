import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { DAY } from '../../api/core/clock.ts';
import { chooseFromMenu, control, deviceOf, newDevice, phrase, playerOn } from '../../harness/online.ts';
import { signUp } from '../../harness/players.ts';
import { expectAccessible, useVenue } from '../../harness/venue.ts';
import { Contest, openContest } from './testing/contest.ts';

const venue = useVenue();

const seen = (page, text) => page.getByText(phrase(text)).first().waitFor();
const inDialog = (page, label) => page.getByRole('dialog').locator(control(page, label));
/** As on coming back to the page, so that the test need not wait for its next look. */
const lookAgain = (page) => page.evaluate(() => dispatchEvent(new Event('online')));

test('a league is made, entered by its code, organised and played to its champion', async () => {
  const { browser, server } = venue;
  const [ashas, bens] = await Promise.all([0, 1].map(() => newDevice(browser, server.url)));
  const { page } = ashas;
  await page.goto('/');
  await control(page, 'More').click();
  await control(page, 'Run a league or knock-out').click();
  await page.getByLabel('Your name').fill('Asha');
  await control(page, 'Make it and get the link').click();
  await seen(page, 'Type a name of 1 to 60 characters.');
  await page.getByLabel('Name of the competition').fill('Office <league>');
  await expectAccessible(page);
  await control(page, 'Make it and get the link').click();
  const code = await page.locator('.invite-code').innerText();

  await bens.page.goto('/join');
  await bens.page.getByRole('textbox').fill(code.toLowerCase());
  await bens.page.keyboard.press('Enter');
  await seen(bens.page, 'can watch and replay your matches');
  await bens.page.getByLabel('Your name').fill('Ben');
  await control(bens.page, 'Enter').click();
  await seen(bens.page, 'It begins when the organiser starts it.');
  const chitra = await signUp(server.url, 'Chitra');
  const { body } = await chitra.post(`/api/competition-invites/${code}/accept`).expect(200);
  const contest = new Contest(body, [await playerOn(ashas, server.url), await playerOn(bens, server.url), chitra]);

  // This once, the page is left to find out by itself.
  await page.getByRole('button', { name: /Chitra/ }).click();
  await page.getByLabel(/^Seed/).selectOption('1');
  await page.getByRole('radio', { name: '5' }).check({ force: true });
  await inDialog(page, 'Save').click();
  await page.getByRole('button', { name: /^1 Chitra 5 coins/ }).waitFor();
  await expectAccessible(page);
  await control(page, 'Start').click();
  await inDialog(page, 'Start').click();
  await seen(page, 'You play Ben');
  await expectAccessible(page);

  await control(page, 'Extend this round').click();
  await inDialog(page, 'Save').click();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  const { rounds, createdAt } = await contest.view();
  expect(Math.round((Date.parse(rounds[0].finishBy) - Date.parse(createdAt)) / 86_400_000)).toBe(8);

  await lookAgain(bens.page);
  await bens.page.getByRole('link', { name: /Take your turn|Open the match/ }).click();
  await seen(bens.page, 'Office <league>');
  await bens.page.locator('canvas').first().waitFor();
  await chooseFromMenu(bens.page, 'Resign');
  await seen(bens.page, 'you lose the fixture');
  await inDialog(bens.page, 'Resign').click();
  await control(bens.page, 'Go to Office <league>').waitFor();
  await control(bens.page, 'Go to Office <league>').click();

  await contest.playOut();
  await Promise.all([page, bens.page].map(lookAgain));
  await seen(page, 'You are the champion!');
  await seen(bens.page, 'Your place: 2 of 3');
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    control(page, 'Download standings (CSV)').click(),
  ]);
  expect(readFileSync(await download.path(), 'utf8')).toContain('1,"Asha",2,2,');
  await control(page, 'Back').click();
  await page.getByRole('region', { name: 'Your matches' }).getByText('You won').waitFor();
});

test('an award needs a winner and a confirmation, and can be corrected or taken back', async () => {
  const contest = await openContest([venue.server.url], 2);
  const [asha, ben] = contest.players;
  await ben.patch('/api/me', { name: 'Asha' }).expect(200);
  await contest.start();
  const { page } = await deviceOf(venue.browser, asha);
  await page.goto(`/c/${contest.id}`);
  const { entrants } = await contest.view();
  const [own, other] = entrants.map(({ label }) => label);
  const winner = async () => (await contest.view()).winner;

  await page.locator('button.fixture').first().click();
  await page.locator('summary', { hasText: 'Award this fixture' }).click();
  await page.getByLabel('Reason').fill('Agreed by phone');
  await page.keyboard.press('Enter');
  await seen(page, 'Choose the winner.');
  await page.getByRole('radio', { name: other }).check({ force: true });
  await page.getByLabel('Reason').press('Enter');
  await seen(page, 'loses this fixture.');
  await expectAccessible(page);
  expect(await winner()).toBeNull();
  await page.getByRole('button', { name: 'Award', exact: true }).click();
  await expect.poll(winner).toBe(ben.id);

  await page.locator('summary', { hasText: 'Correct the result' }).click();
  await page.getByRole('radio', { name: own }).check({ force: true });
  await page.getByLabel('Reason').fill('The wrong Asha');
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'Award', exact: true }).click();
  await expect.poll(winner).toBe(asha.id);

  await page.getByRole('button', { name: 'Undo the award' }).click();
  await page.getByRole('dialog', { name: 'Undo the award?' }).getByRole('button', { name: 'Undo the award' }).click();
  await expect.poll(async () => (await contest.view()).status).toBe('playing');
  await page.goto('/');
  await seen(page, '7 days left');
});

test('a fixture that was called off leads to the match that replaces it, and its competition’s page takes a report', async () => {
  const contest = await openContest([venue.server.url], 2);
  const [{ matchId }] = (await contest.start()).fixtures;
  for (const each of contest.players)
    await each.post(`/api/matches/${matchId}/offers`, { kind: 'call-off', step: 'offer' }).expect(200);
  const { page } = await deviceOf(venue.browser, contest.players[1]);
  await page.goto(`/m/${matchId}`);
  await control(page, 'Go to the match that replaces it').click();
  await page.waitForURL(`/m/${(await contest.inPlay())[0].matchId}`);

  await page.goto(`/c/${contest.id}`);
  await page.locator('summary', { hasText: 'Report' }).click();
  await control(page, 'Report Asha').click();
  await page.getByLabel('What is wrong?').fill('Its name');
  await control(page, 'Send report').click();
  await seen(page, 'Your report has been sent');
});

test('an open match follows its fixture’s date and its awards, and the page names whoever withdrew', async () => {
  const contest = await openContest([venue.server.url], 2);
  const [asha, ben] = contest.players;
  const { rounds, fixtures } = await contest.start();
  const { page } = await deviceOf(venue.browser, ben);
  await page.goto(`/m/${fixtures[0].matchId}`);
  const date = () => page.getByText(/^Finish by/).innerText();
  const first = await date();
  const finishBy = new Date(Date.parse(rounds[0].finishBy) + 2 * DAY).toISOString();
  await asha.patch(`${contest.path}/rounds/1`, { finishBy }).expect(200);
  await expect.poll(date).not.toBe(first);

  const award = `${contest.path}/fixtures/1/award`;
  await asha.put(award, { winner: ben.id, reason: 'Agreed' }).expect(200);
  for (const words of ['You won', 'The organiser awarded the fixture to you.']) await seen(page, words);
  await asha.delete(award).expect(200);
  const [{ matchId }] = await contest.inPlay();
  await asha.post(`/api/matches/${matchId}/resignation`).expect(200);
  await page.goto(`/m/${matchId}/result`);
  await seen(page, 'You win!');
  await asha.put(award, { winner: asha.id, reason: 'The wrong button' }).expect(200);
  for (const words of ['Asha wins', 'That replaces the result on the board']) await seen(page, words);

  const left = await openContest([venue.server.url], 2);
  await left.start();
  await left.players[1].delete(`${left.path}/entrants/${left.players[1].id}`).expect(204);
  const { page: champions } = await deviceOf(venue.browser, left.players[0]);
  await champions.goto(`/c/${left.id}`);
  for (const words of ['You are the champion!', 'No longer in: Ben']) await seen(champions, words);
  expect(await champions.getByText('Runner-up').count()).toBe(0);
});

test('a withdrawal whose answer is lost is still seen to have worked', async () => {
  const contest = await openContest([venue.server.url], 2);
  const { page } = await deviceOf(venue.browser, contest.players[1]);
  await page.goto(`/c/${contest.id}`);
  const loseAnswer = (route) => route.fetch().then(() => route.abort());
  await page.route('**/entrants/*', loseAnswer, { times: 1 });
  await control(page, 'Withdraw').click();
  await inDialog(page, 'Withdraw').click();
  await page.waitForURL('/');
  expect((await contest.view()).entrants).toHaveLength(1);
});

test('a tap counts though the app has yet to hear who is signed in', async () => {
  const { page } = await deviceOf(venue.browser, await signUp(venue.server.url, 'Asha'));
  await page.route('**/api/me', () => {}, { times: 1 });
  await page.goto('/competitions');
  await page.getByLabel('Name of the competition').fill('Club cup');
  await control(page, 'Make it and get the link').click();
  await page.waitForURL('**/c/*');
});

test('a competition whose every answer was lost is made once, even after a reload', async () => {
  const asha = await signUp(venue.server.url, 'Asha');
  const { page } = await deviceOf(venue.browser, asha);
  await page.goto('/competitions');
  await page.route('**/api/competitions', (route) => route.fetch().then(() => route.abort()));
  await page.getByLabel('Name of the competition').fill('Club cup');
  await control(page, 'Make it and get the link').click();
  await seen(page, 'The server could not be reached');
  await page.unrouteAll();
  await page.reload();
  await control(page, 'Make it and get the link').click();
  await page.waitForURL('**/c/*');
  expect((await asha.get('/api/competitions')).body.competitions).toHaveLength(1);

  // A list that cannot be had must not look empty, or it would be made again.
  await page.route('**/api/competitions?*', (route) => route.abort());
  await page.goto('/competitions');
  await page.getByRole('region', { name: 'Your competitions' }).getByText('could not be reached').waitFor();
});

test('a knock-out of 64 fits a small phone, and is followed, watched and shown on a wall until its link goes', async () => {
  const { browser, server } = venue;
  const contest = await openContest([server.url], 64);
  await contest.start();
  const { page } = await deviceOf(browser, contest.players[0], 'smallPhone');
  await page.goto(`/c/${contest.id}`);
  await page.locator('.bracket button').nth(1).click();
  await page.getByText('Award this fixture').first().click();
  await page.getByLabel('Reason').fill('Played at the club');
  await page.getByRole('radio', { name: 'Hari Krishnan 32' }).check({ force: true });
  await inDialog(page, 'Award this fixture').last().click();
  await page.getByRole('button', { name: 'Award', exact: true }).click();
  await seen(page, 'The organiser awarded it to Hari Krishnan 32.');
  expect(await inDialog(page, 'Replay').count()).toBe(0);
  expect((await contest.view()).fixtures.slice(0, 2).map(({ watchable }) => watchable)).toEqual([true, false]);
  await page.keyboard.press('Escape');
  await expectAccessible(page);
  await control(page, 'Let others follow').click();
  await inDialog(page, 'Make a link').click();
  const link = await page.getByRole('textbox', { name: 'Link to follow' }).inputValue();

  const { page: wall } = await newDevice(browser, server.url, 'desktop');
  // With no intervals the page cannot poll, so whatever it learns has come by its socket.
  await wall.addInitScript(() => Object.assign(window, { setInterval: () => 0 }));
  await wall.goto(link);
  await wall.locator('.bracket button').first().click();
  await inDialog(wall, 'Watch').click();
  await wall.locator('canvas').first().waitFor();
  await control(wall, 'Back').click();
  await control(wall, 'Show on a big screen').click();
  await seen(wall, 'Scan to follow');
  await contest.playOut();
  await seen(wall, 'Asha is the champion');
  await expectAccessible(wall);
  await inDialog(page, 'Withdraw the link').click();
  await control(page, 'Make a link').waitFor();
  await seen(wall, 'Nothing to see here');
});
