import type { BrowserContext, Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { startNotifiedMatch, takePushes, useWorld } from '../harness/anytime.ts';
import { chromiumPath } from '../harness/browser.ts';
import { control, deviceOf, newDevice, playerOn } from '../harness/online.ts';
import { caller, codeOf, shoot, signUp, startMatch } from '../harness/players.ts';
import { afterHandover } from '../harness/releases.ts';
import { myTurn, settled } from '../harness/table.ts';
import { useBrowser } from '../harness/venue.ts';
import { LAST_COIN, POT } from '../web/testing/positions.ts';
import { wordsOf } from './words.ts';

const [en, ta, hi] = [await wordsOf('en'), await wordsOf('ta'), await wordsOf('hi')];
const server = { ta: await wordsOf('ta', 'api'), hi: await wordsOf('hi', 'api') };

const about = (message: string, name: string) => message.replace('{name}', `\u2068${name}\u2069`);

const world = useWorld();

describe('the server', () => {
  test('takes any well-formed language tag, and keeps the last one through a malformed one', async () => {
    const asha = await signUp(world.server.url, 'Asha');
    for (const locale of ['hi-IN', 'ta-LK', 'fr', null, 'zh-Hant-TW', 'TA']) {
      expect((await asha.patch('/api/me', { locale }).expect(200)).body.locale).toBe(locale);
    }
    for (const locale of ['', 'hi_IN', 'ta-', 'hi, en', 'தமிழ்', 7]) {
      const { body } = await asha.patch('/api/me', { locale }).expect(400);
      expect(body.detail).toContain('locale');
    }
    expect((await asha.get('/api/me')).body.locale).toBe('TA');
  });

  test.each([
    ['ta-LK', `${server.ta['notification.yourTurn']}: ${about(server.ta['notification.missed'], 'Asha')}`],
    ['hi-IN', `${server.hi['notification.yourTurn']}: ${about(server.hi['notification.missed'], 'Asha')}`],
    ['fr', 'Your turn: Asha missed.'],
    [null, 'Your turn: Asha missed.'],
  ])('words a push for a reader whose locale is %s', async (locale, expected) => {
    const { id, asha, ben, bens } = await startNotifiedMatch(world);
    await asha.patch('/api/me', { locale: 'bn' }).expect(200);
    await ben.patch('/api/me', { locale }).expect(200);
    await shoot(asha, id);
    expect(await takePushes(world, bens)).toEqual([expected]);
  });

  test('words an error as it is asked to, and otherwise in English, with the same code', async () => {
    const { id, ben } = await startMatch(world.server.url);
    await ben.patch('/api/me', { locale: 'ta' }).expect(200);
    const refusal = async (headers = {}) =>
      (await ben.post(`/api/matches/${id}/shots`, { seq: 0, ...POT }).set(headers)).body;

    const english = await refusal();
    expect(english).toMatchObject({ code: 'out_of_turn', title: 'Out of turn', detail: 'It is not your turn.' });
    for (const asked of ['*', 'fr', 'en-US,hi;q=0.9', ';;']) {
      expect(await refusal({ 'Accept-Language': asked })).toEqual(english);
    }
    for (const [asked, words] of Object.entries({ 'hi-IN': server.hi, 'fr, ta;q=0.8, en;q=0.5': server.ta })) {
      expect(await refusal({ 'Accept-Language': asked })).toEqual({ ...english, detail: words['problem.out_of_turn'] });
    }
    for (const name of [' ', 'क'.repeat(25), 'क'.repeat(999)]) {
      const { body } = await ben.patch('/api/me', { name }).set('Accept-Language', 'hi').expect(400);
      expect(body.detail).toBe('1 से 24 अक्षर लिखें।');
    }
    expect(await codeOf(caller(world.server.url).get('/api/me').set('Accept-Language', 'ta'))).toBe(
      '401 unauthenticated',
    );
  });
});

/** The language of each translation that a device's pages or its service worker fetch. */
function translationsFetchedBy(context: BrowserContext): Set<string> {
  const fetched = new Set<string>();
  context.on('request', (request) => {
    const [, language] = /\/translation-(\w+)-/.exec(request.url()) ?? [];
    if (language) fetched.add(language);
  });
  return fetched;
}

async function switchTo(page: Page, name: string, tag: string) {
  await page.getByRole('radio', { name }).click();
  await page.locator(`html[lang=${tag}] h1`).waitFor({ state: 'attached' });
}

/** With nothing left in the browser's own cache, which it may empty at any time. */
async function reloadOffline(page: Page) {
  await (await page.context().newCDPSession(page)).send('Network.clearBrowserCache');
  await page.context().setOffline(true);
  await page.reload();
}

const isControlled = () => navigator.serviceWorker.controller?.state === 'activated';

describe.skipIf(!chromiumPath)('the app', () => {
  const held = useBrowser();
  const visitor = (options) => newDevice(held.browser, world.server.url, 'phone', options);

  test('follows the browser, fetches only that language, and then speaks it offline', async () => {
    const { page, context } = await visitor({ locale: 'ta-LK', serviceWorkers: 'allow' });
    const fetched = translationsFetchedBy(context);
    await page.goto('/');
    await page.waitForFunction(isControlled);
    expect([...fetched]).toEqual(['ta']);

    await reloadOffline(page);
    const howToPlay = control(page, ta['home.howToPlay']);
    await howToPlay.waitFor();
    // Home's files are loaded before the language is, and could have kept their English.
    expect((await page.locator('main').innerText()).match(/[a-z]+/gi)).toBeNull();
    await howToPlay.click();
    await page.getByText(ta['learn.intro']).waitFor();
    await expect.poll(() => page.title()).toBe(`${ta['learn.title']} · Carrom Anytime`);
    expect(await page.getAttribute('html', 'lang')).toBe('ta');
  });

  test('is in English for a language that it lacks, until Settings picks one, which also works offline', async () => {
    const { page, context } = await visitor({ locale: 'fr-FR', serviceWorkers: 'allow' });
    const fetched = translationsFetchedBy(context);
    await page.goto('/settings');
    await page.waitForFunction(isControlled);
    const choices = page.getByRole('group', { name: en['shell.language'] }).locator('[lang]');
    await choices.first().waitFor();
    expect(await choices.allTextContents()).toEqual(
      expect.arrayContaining(['English', 'हिन्दी', 'தமிழ்', 'বাংলা', 'العربية']),
    );
    expect([...fetched]).toEqual([]);

    await switchTo(page, 'தமிழ்', 'ta');
    await expect
      .poll(() => page.evaluate(async () => (await navigator.serviceWorker.ready).waiting?.state), { timeout: 30_000 })
      .toBe('installed');
    expect([...fetched]).toEqual(['ta']);
    await reloadOffline(page);
    await page.getByRole('heading', { name: ta['settings.title'] }).waitFor();

    await page.addInitScript(() =>
      addEventListener('DOMContentLoaded', () => {
        document.documentElement.dataset.worker = navigator.serviceWorker.controller?.scriptURL;
      }),
    );
    await page.goto('/');
    await afterHandover(page.locator('html[data-worker$="lang=ta"]'));
    await control(page, ta['home.invite']).waitFor();
  });

  test('lets a guest switch on the invite, which is previewed in its host’s language', async () => {
    const host = await visitor({ locale: 'hi-IN' });
    await host.page.goto('/new');
    await host.page.getByLabel(hi['online.name.label']).fill('Asha');
    await control(host.page, hi['invite.create.action']).click();
    const link = await host.page.getByRole('textbox', { name: hi['invite.invite.link'] }).inputValue();
    const preview = async () => (await fetch(link, { headers: { 'Accept-Language': 'en' } })).text();
    await expect.poll(preview).toContain(`content="${about(server.hi['preview.invite'], 'Asha')}"`);

    const guest = await visitor({ locale: 'en-GB' });
    await guest.page.goto(link);
    await guest.page.getByLabel(en['online.name.label']).fill('Ben');
    await switchTo(guest.page, 'தமிழ்', 'ta');
    expect(await guest.page.getByLabel(ta['online.name.label']).inputValue()).toBe('Ben');
    await control(guest.page, ta['invite.join.action']).click();
    await guest.page.waitForURL('**/m/*');
    const ben = await playerOn(guest, world.server.url);
    await expect.poll(async () => (await ben.get('/api/me')).body.locale).toBe('ta');

    await guest.page.goto('/link');
    await guest.page.getByLabel(ta['account.signIn.code']).fill('ABCD-EFGH');
    await control(guest.page, ta['account.signIn.action']).click();
    await guest.page.getByText(server.ta['problem.code_not_found']).waitFor();
  });

  test('tells each player the same shot in their own language', async () => {
    const pieces = [...LAST_COIN.pieces, { ...LAST_COIN.pieces[0], id: 2, x: 0, y: 0 }];
    const { id, asha, ben } = await startMatch(world.server.url, { position: { ...LAST_COIN, pieces } });
    const { page: ashas } = await deviceOf(held.browser, asha, 'phone', { locale: 'ta' });
    const { page: bens } = await deviceOf(held.browser, ben, 'phone', { locale: 'hi' });
    await Promise.all([ashas, bens].map((page) => page.goto(`/m/${id}`)));
    await Promise.all([myTurn(ashas), settled(bens, 0)]);

    await shoot(asha, id, POT);
    const [tamil, hindi] = await Promise.all([settled(ashas, 1), settled(bens, 1)]);
    expect(tamil.hash).toBe(hindi.hash);
    expect([tamil.turn, hindi.turn]).toEqual([ta['play.turn.yours'], hi['play.turn.theirs'].replace('{name}', 'Asha')]);
    expect(tamil.sentence).toMatch(/^நீங்கள் 1 காய் /);
    expect(hindi.sentence).toMatch(/^Asha ने 1 गोटी /);
  });
});
