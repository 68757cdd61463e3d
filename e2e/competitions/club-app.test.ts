import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { control, deviceOf, newDevice, phrase, playerOn } from '../../harness/online.ts';
import { signUp } from '../../harness/players.ts';
import { expectAccessible, useVenue } from '../../harness/venue.ts';
import { openClub } from './testing/contest.ts';

const venue = useVenue();

const seen = (page, text) => page.getByText(phrase(text)).first().waitFor();
const inDialog = (page, label) => page.getByRole('dialog').locator(control(page, label));

test('a secretary pastes a list, takes the advice of groups, and brings back a member who lost a browser', async () => {
  const { browser, server } = venue;
  const { page } = await deviceOf(browser, await signUp(server.url, 'Asha'), 'smallPhone');
  await page.goto('/competitions');
  await page.getByLabel('Name of the competition').fill('Winter season');
  await control(page, 'Make it and get the link').click();
  await control(page, 'Add a list of members').click();
  await page.getByRole('textbox', { name: 'Names' }).fill('Ben\nRao, Chitra');
  await control(page, 'Check the list').click();
  await seen(page, 'Line 2: more than one part');
  const names = ['Asha', 'Ben', ...Array.from({ length: 29 }, (_, index) => `Member ${index + 3}`)];
  const buffer = Buffer.from(
    ['Club list;', 'No.;Name', ...names.map((name, index) => `${index + 1};${name}`)].join('\r\n'),
  );
  await page.locator('input[type=file]').setInputFiles({ name: 'members.csv', mimeType: 'text/csv', buffer });
  await seen(page, 'Already in');
  await expectAccessible(page);
  await control(page, 'Add 30 entrants').click();
  await seen(page, 'Each plays 30 matches. 31 rounds');
  expect(await control(page, 'Copy link').isVisible()).toBe(false);
  await control(page, 'Change to groups').click();
  await seen(page, 'Each plays 2 to 7 matches. 7 rounds');
  // Until the end of the page, Start floats over whichever row is passing under it.
  await control(page, 'Cancel the competition').scrollIntoViewIfNeeded();
  await expectAccessible(page);

  const [download] = await Promise.all([
    page.waitForEvent('download'),
    control(page, 'Download their links (CSV)').click(),
  ]);
  await page.getByRole('button', { name: phrase('Send Ben their link') }).click();
  const link = await page.getByRole('dialog').getByRole('textbox').inputValue();
  expect(readFileSync(await download.path(), 'utf8')).toContain(`"Ben","${link}"`);
  await page.keyboard.press('Escape');
  await control(page, 'Start').click();
  await seen(page, '30 people have yet to open their link. It will still work');
  await inDialog(page, 'Start').click();
  await seen(page, 'Group 8');
  await expectAccessible(page);

  const bens = await newDevice(browser, server.url);
  await bens.page.goto(`${link}.`);
  await seen(bens.page, 'This place is for Ben.');
  await expectAccessible(bens.page);
  await control(bens.page, 'I am Ben').click();
  await seen(bens.page, 'You play Member');

  await control(page, 'Who is late').click();
  const message = await page.getByRole('dialog').getByRole('textbox').inputValue();
  expect(message).toMatch(/Yet to open their link: Member 3, .*\nStandings: http.*\/follow\//);
  await page.keyboard.press('Escape');

  await page.locator('summary', { hasText: 'Entrants' }).click();
  await page.getByRole('button', { name: /^2 Ben/ }).click();
  for (const _ of ['asks', 'confirms']) await inDialog(page, 'Make a new link').click();
  const newLink = await page.getByRole('dialog').getByRole('textbox').inputValue();
  const { page: other } = await newDevice(browser, server.url);
  await other.goto(link);
  await seen(other, 'This link no longer works');
  await other.goto('/');
  await other.goto(newLink);
  await control(other, 'I am Ben').click();
  await other.getByRole('link', { name: /Take your turn|Open the match/ }).click();
  await other.locator('canvas').first().waitFor();
  await seen(other, 'Winter season');
});

test('an organiser who plays takes their own line of a list, and can change the kind', async () => {
  const asha = await signUp(venue.server.url, 'Asha');
  const terms = { name: 'Doubles cup', kind: 'league', plays: true, match: { seats: 4 } };
  const { id } = (await asha.post('/api/competitions', terms).expect(201)).body;
  const { page } = await deviceOf(venue.browser, asha);
  await page.goto(`/c/${id}`);
  await control(page, 'Change the kind').click();
  await page.getByRole('radio', { name: 'Knock-out' }).check();
  await inDialog(page, 'Save').click();
  await control(page, 'Add a list of members').click();
  await page.getByRole('textbox', { name: 'Names' }).fill('Name\tPartner\nDev\tEsha\nAsha Rao\tBen');
  await control(page, 'Check the list').click();
  await page.getByLabel('Are you on this list?').selectOption('Asha Rao');
  await control(page, 'Add 2 entrants').click();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  expect((await asha.get(`/api/competitions/${id}`)).body).toMatchObject({
    kind: 'knock-out',
    entrants: [{ name: 'Dev & Esha' }, { name: 'Asha & Ben', players: [{ id: asha.id }, { unclaimed: true }] }],
  });
});

test('a player takes a place in doubles as themselves, and the organiser finds a substitute for their partner', async () => {
  const { browser, server } = venue;
  const club = await openClub(server.url, 'Benjamin & Chitra\nDev & Esha', { match: { seats: 4 } });
  const bens = await deviceOf(browser, await signUp(server.url, 'Ben'));
  await bens.page.goto(club.roster[0].url);
  await control(bens.page, 'Enter as Ben').click();
  await control(bens.page, 'Send Chitra their link').waitFor();
  expect((await club.view()).entrants[0].players[0].id).toBe((await playerOn(bens, server.url)).id);

  await club.organiser.post(`${club.path}/start`).expect(200);
  const { page } = await deviceOf(browser, club.organiser);
  await page.goto(`/c/${club.id}`);
  await page.locator('summary', { hasText: 'Entrants' }).click();
  const pair = page.getByRole('button', { name: /^1 Ben &/ });
  await pair.click();
  for (const _ of ['asks', 'confirms']) await inDialog(page, 'Remove').click();
  await seen(page, 'Dev & Esha are the champions');
  await pair.click();
  await inDialog(page, 'Substitute').last().click();
  await page.getByLabel('The substitute’s name').fill('Farid');
  await inDialog(page, 'Save').click();
  await seen(page, 'Send it to Farid alone');
  expect(await club.view()).toMatchObject({ status: 'playing', entrants: [{ name: 'Ben & Farid' }, {}] });
});
