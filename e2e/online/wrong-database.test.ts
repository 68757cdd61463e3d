// One address, behind which the server is started on its own database or, by mistake, on an empty one.
import { describe, expect, onTestFinished, test } from 'vitest';
import { chromiumPath } from '../../harness/browser.ts';
import { control, deviceOf, invite, phrase, playerOn } from '../../harness/online.ts';
import { caller, MISS, signUp, startMatch, viewOf } from '../../harness/players.ts';
import { freePort } from '../../harness/ports.ts';
import { startServer } from '../../harness/server.ts';
import { emptyStorage } from '../../harness/storage.ts';
import { playShot, settled } from '../../harness/table.ts';
import { expectAccessible, useBrowser } from '../../harness/venue.ts';

async function startSite() {
  const PORT = `${await freePort()}`;
  const databases = { right: await emptyStorage(), wrong: await emptyStorage() };
  let server = await startServer({ ...databases.right, PORT });
  onTestFinished(() => server.stop());
  async function restartOn(database) {
    await server.stop();
    server = await startServer({ ...databases[database], PORT });
  }
  return { url: server.url, restartOn };
}

const ATTEMPT = JSON.stringify({ version: 1, value: { '2026-01-05': { actions: [], score: 3, streak: 7 } } });
const storedIn = (page) => page.evaluate(() => ({ ...localStorage }));
const unknown = (page) => page.getByText(phrase('This site does not know Asha just now'));

describe.skipIf(!chromiumPath)('a player whom the server does not know', () => {
  const held = useBrowser();

  /** Asha has a shot and a message unsent, and a daily streak, when she comes back to the wrong database. */
  async function comeBackToWrongDatabase() {
    const site = await startSite();
    const match = await startMatch(site.url);
    const device = await deviceOf(held.browser, match.asha, 'smallPhone');
    const { page } = device;
    await page.route('**/shots', (route) => route.abort());
    await page.goto(`/m/${match.id}`);
    await playShot(page, MISS);
    await page.getByRole('button', { name: 'Messages' }).click();
    await page.getByRole('dialog').getByRole('textbox').fill('Your go');
    await control(page, 'Send').click();
    await page.getByText('Not sent yet').waitFor();
    await page.evaluate((attempt) => localStorage.setItem('carrom:daily', attempt), ATTEMPT);
    await page.goto('about:blank');
    await page.unrouteAll();

    await site.restartOn('wrong');
    await page.goto(`/m/${match.id}`);
    await unknown(page).waitFor();
    return { ...site, ...match, device, page };
  }

  async function expectWhole({ page, asha, id, device, url }) {
    const messages = async () => (await asha.get(`/api/matches/${id}/messages`)).body.messages;
    await expect.poll(messages).toMatchObject([{ text: 'Your go', seq: 1 }]);
    expect((await playerOn(device, url)).id).toBe(asha.id);
    expect((await storedIn(page))['carrom:daily']).toBe(ATTEMPT);
    expect(await unknown(page).count()).toBe(0);
  }

  test('is told so, and comes back whole with the right database, without a reload', async () => {
    const world = await comeBackToWrongDatabase();
    const { page, id, asha, restartOn } = world;
    await restartOn('right');
    await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
    await expectWhole(world);
    expect((await settled(page, 1)).hash).toBe((await viewOf(asha, id)).hash);
  });

  test('comes back whole after giving a new name meanwhile, and neither player acts as the other', async () => {
    const world = await comeBackToWrongDatabase();
    const { page, device, url, restartOn } = world;
    await page.goto('/');
    await unknown(page).waitFor();
    await expectAccessible(page);
    const made = await invite(page, 'Asha again');
    const second = await playerOn(device, url);
    expect(await storedIn(page)).not.toHaveProperty('carrom:daily');
    await page.route('**/shots', (route) => route.abort());
    await page.goto(`/m/${made.id}`);
    await playShot(page, MISS);
    await page.goto('about:blank');
    await page.unrouteAll();

    await restartOn('right');
    await page.goto('/');
    await expectWhole(world);
    await page.getByText('Their turn').waitFor();

    // Had the other database been the right one after all, nothing of it is lost either.
    await restartOn('wrong');
    await page.reload();
    await expect.poll(async () => (await viewOf(second, made.id)).state.seq).toBe(1);
  });

  test('leaves nothing on the device if the right database has deleted them', async () => {
    const { page, id, asha, restartOn } = await comeBackToWrongDatabase();
    await page.goto('about:blank');
    await restartOn('right');
    await asha.delete('/api/me').expect(204);
    await page.goto('/');
    await expect.poll(async () => JSON.stringify(await storedIn(page))).not.toMatch(new RegExp(`${id}|Asha|streak`));
    expect(await unknown(page).count()).toBe(0);
  });
});

test('a request that names a player is refused unless it is theirs, and says whether the database has ever had them', async () => {
  const { url } = await startSite();
  const [asha, ben, gone] = await Promise.all(['Asha', 'Ben', 'Gone'].map((name) => signUp(url, name)));
  await gone.delete('/api/me').expect(204);
  const codeFor = async (id) => (await asha.get('/api/me').set('Carrom-Player', id)).body.code;
  const answers = await Promise.all([asha.id, ben.id, gone.id, crypto.randomUUID(), 'nonsense'].map(codeFor));
  expect(answers).toEqual([undefined, 'unauthenticated', 'unauthenticated', 'unknown_player', 'unauthenticated']);
});

test('a new cookie keeps the latest three tokens that are not known, and never a session that it has replaced', async () => {
  const { url } = await startSite();
  const post = async (path, body, cookie) => {
    const { headers } = await caller(url).post(path, body).set('Cookie', cookie).expect(201);
    return headers['set-cookie'].findLast((line) => line.startsWith('carrom_earlier='));
  };
  const kept = await post('/api/players', { name: 'New' }, 'carrom_session=a; carrom_earlier=b.%20.c.d');
  expect(kept).toMatch(/^carrom_earlier=a\.b\.c;.*HttpOnly/);

  const [asha, ben] = await Promise.all(['Asha', 'Ben'].map((name) => signUp(url, name)));
  const { code } = (await ben.post('/api/me/link-codes')).body;
  const cookie = `carrom_session=${asha.token}; carrom_earlier=b`;
  expect(await post('/api/sessions', { code }, cookie)).toMatch(/^carrom_earlier=b;/);
});
