// LANGUAGE=ta walks the screens in Tamil, SCREEN=daily only those whose names match, and SHOTS=FOLDER keeps pictures.

import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { sizesOf } from '../../common/board/geometry.ts';
import { chromiumPath, setPreferences, sidewaysOverflow } from '../../harness/browser.ts';
import { fitFaults } from '../../harness/fit.ts';
import { savedGame } from '../../harness/local-app.ts';
import { control, deviceOf, phrase } from '../../harness/online.ts';
import { shoot, signUp, startMatch } from '../../harness/players.ts';
import { myTurn, playShot, skipUntil } from '../../harness/table.ts';
import { useVenue } from '../../harness/venue.ts';
import { dailyBoard, STANDARD } from '../../shared-sim/internal.ts';
import { boardHref, EMPTY_BOARD } from '../../web/game/setup/set-board.ts';
import { matchOf, playedByComputer, recordOf } from '../../web/testing/matches.ts';
import { LAST_COIN, POT } from '../../web/testing/positions.ts';
import { openContest } from '../competitions/testing/contest.ts';
import { linkFrom, startLinkedMatch } from '../seats/testing/seats.ts';
import { wordsOf } from '../words.ts';

const LANGUAGE = process.env.LANGUAGE?.match(/^[a-z]+$/)?.[0] ?? 'en';
const words = await wordsOf(LANGUAGE);

/** An address, what to do on arriving (a string is the message id of a control to tap), and the preferences to switch on. */
type Screen = [path: string, reach?: string | ((page: Page) => Promise<unknown>), preferences?: string[]];

const doubles = matchOf({ rules: 'casual', seats: 4, coins: [3, 3] });
const nearlyWon = matchOf({ format: 'best-of-three', position: LAST_COIN });
const GAMES = {
  ...savedGame('computer', doubles, playedByComputer(doubles)),
  ...savedGame('pass', nearlyWon),
};
const BOARD = { ...EMPTY_BOARD, pieces: LAST_COIN.pieces, target: 2, note: 'Softly, into the far pocket.' };

/** As Back would, which is far quicker than loading the app again. */
async function goTo(path: string) {
  history.pushState({ visited: true }, '', path);
  dispatchEvent(new PopStateEvent('popstate'));
  await new Promise(requestAnimationFrame);
}

const moreOptions = (page: Page) => page.getByText(words['setup.more']).click();

const fromMenu = (id: string, under?: string) => async (page: Page) => {
  const label = words[id].replace('{name}', 'Ben');
  await control(page, words['play.menu']).click();
  if (under) await control(page, words[under]).click();
  await control(page, label).click();
  await page.getByRole('dialog', { name: phrase(label) }).waitFor();
};

async function openFile(page: Page) {
  const buffer = Buffer.from(JSON.stringify(recordOf(doubles, [])));
  await page.locator('input[type="file"]').setInputFiles({ name: 'match.json', mimeType: 'application/json', buffer });
  await page.locator('.transport').waitFor();
}

async function winBoard(page: Page) {
  await playShot(page, POT);
  // The result stays up while the page is hidden.
  await page.evaluate(() => Object.defineProperty(document, 'hidden', { value: true, configurable: true }));
  await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
  await page.locator('.result-card').waitFor();
  await page.evaluate(() => Reflect.deleteProperty(document, 'hidden'));
}

async function clearDaily(page: Page) {
  for (const shot of dailyBoard(4).solution) await playShot(page, shot);
  await skipUntil(page, control(page, words['daily.share']));
}

/** To add a screen, add a line. One that needs something on the server goes in `onlineScreens`. */
const LOCAL_SCREENS: Record<string, Screen> = {
  'local result': ['/computer/result'],
  replay: ['/computer/replay?shot=3'],
  review: [
    '/computer/replay?review',
    (page) => page.getByText(words['replay.review.misses'], { exact: true }).waitFor(),
  ],
  'trying a shot': ['/computer/replay?shot=1&try=0&aim=0_1000_5000'],
  'sending a shot': ['/computer/replay?shot=1', 'shot.send'],
  'a shot link': ['/s/14yRVZ2HJ9LBS857sC9n9XscCqCr2c'],
  'recent games': ['/recent'],
  'choosing on the board': ['/computer'],
  'computer set-up': ['/computer/new', moreOptions],
  'pass & play set-up': ['/pass/new'],
  'practice set-up': ['/practice/new'],
  'precision controls': ['/pass', myTurn, ['precision']],
  'line-up controls': ['/pass', myTurn, ['lineUp']],
  menu: ['/pass', 'play.menu'],
  rules: ['/pass', 'play.rules'],
  'list of coins': ['/pass', fromMenu('play.coins.title')],
  'a board won': ['/pass', winBoard, ['precision']],
  'daily board': ['/daily/2026-01-05'],
  'daily result': ['/daily/2026-01-05', clearDaily, ['precision']],
  'daily solution': ['/daily/2026-01-05/replay/solution'],
  editor: [boardHref(BOARD)],
  'sending a drill': [boardHref(BOARD), 'editor.share'],
  'a sent drill': [boardHref(BOARD, 'practise')],
  'a set board against the computer': [boardHref(BOARD, 'computer')],
  'inviting to a set board': [boardHref(BOARD, 'invite')],
  'opening a file': ['/replay'],
  'an opened file': ['/replay', openFile],
  'how to play': ['/how-to-play'],
  drills: ['/how-to-play/shots'],
  words: ['/how-to-play/words'],
  'not found': ['/nowhere'],
};

async function onlineScreens(url: string) {
  const { id, asha, ben } = await startMatch(url, { format: 'one-board', position: LAST_COIN });
  const make = async (host, options = {}) => (await host.post('/api/matches', options).expect(201)).body;
  const withBen = async (options) => {
    const made = await make(asha, options);
    await ben.post(`/api/invites/${made.code}/accept`).expect(200);
    return made.id;
  };
  const [mine, theirs, live] = [await withBen({}), await withBen({}), await withBen({ pace: 'live' })];
  const [offered, cancelled] = [await withBen({}), (await make(asha)).id];
  await ben.post(`/api/matches/${offered}/offers`, { kind: 'call-off', step: 'offer' }).expect(200);
  await asha.post(`/api/matches/${cancelled}/cancellation`).expect(200);
  await shoot(asha, theirs);
  await shoot(asha, id, POT);
  for (const match of [id, theirs]) await asha.post(`/api/matches/${match}/messages`, { phrase: 'wait' }).expect(201);
  const { watchToken } = (await asha.put(`/api/matches/${mine}/watch-link`).expect(200)).body;
  const others = await startLinkedMatch(url);
  const turnLink = (await linkFrom(others.asha, others.id)).slice(url.length);
  const contest = async (kind, size) => {
    const made = await openContest([url], size, { kind });
    await asha.post(`/api/competition-invites/${made.code}/accept`).expect(200);
    await made.players[0].patch(made.path, { organiser: asha.id }).expect(200);
    return made;
  };
  const [entries, league, cup] = [
    await contest('league', 2),
    await contest('league', 3),
    await contest('knock-out', 5),
  ];
  for (const { path } of [league, cup]) await asha.post(`${path}/start`).expect(200);
  const { followToken, fixtures } = (await asha.put(`${cup.path}/follow-link`).expect(200)).body;
  const screens: Record<string, Screen> = {
    'new competition': ['/competitions', moreOptions],
    "a competition's invitation": [`/join/${(await openContest([url], 1)).code}`],
    "a competition's entries": [`/c/${entries.id}`],
    'a league competition': [`/c/${league.id}`],
    'a knock-out competition': [`/c/${cup.id}`],
    "extending a competition's round": [`/c/${cup.id}`, 'competition.tools.extend'],
    "a competition's fixture": [`/m/${fixtures[1].matchId}`, (page) => page.locator('a.turn-time').waitFor()],
    'following a competition': [`/follow/${followToken}`],
    "a competition's wall": [`/follow/${followToken}/wall`],
    home: ['/', (page) => page.getByText(words['online.list.title'], { exact: true }).waitFor()],
    'more than home has': ['/more'],
    'all matches': ['/matches', (page) => page.locator('.match-row').first().waitFor()],
    'the page of two': [`/with/${ben.id}`, (page) => page.locator('.match-row').first().waitFor()],
    'new match': ['/new', moreOptions],
    'invite link': [`/m/${(await make(asha)).id}/invite`],
    lobby: [`/m/${await withBen({ seats: 4 })}`],
    'typing a code': ['/join'],
    invitation: [`/join/${(await make(await signUp(url, 'Chandra'))).code}`],
    challenge: [`/m/${(await make(ben, { opponent: asha.id })).id}`],
    'my turn': [`/m/${mine}`],
    'my turn, with precision controls': [`/m/${mine}`, myTurn, ['precision']],
    'match menu': [`/m/${mine}`, 'play.menu'],
    'watch link': [`/m/${mine}`, fromMenu('live.watchLink.title')],
    reporting: [`/m/${mine}`, fromMenu('report.report', 'match.blockOrReport')],
    'an offer': [`/m/${offered}`, (page) => page.locator('.strip button').first().waitFor()],
    'replay of a live match': [`/m/${live}/replay`],
    cancelled: [`/m/${cancelled}`],
    messages: [`/m/${theirs}`, 'conversation.title'],
    'their turn': [`/m/${theirs}`],
    live: [`/m/${live}`, undefined, ['precision']],
    result: [`/m/${id}/result`],
    'turn link': [turnLink],
    'turn links': [`/m/${mine}`, fromMenu('seats.leave.menu')],
    watching: [`/watch/${watchToken}`],
    'quick match': ['/quick'],
    'top players': ['/top'],
    settings: ['/settings'],
    'recovery code': ['/settings', 'account.recovery.make'],
    'linking a device': ['/settings', 'account.link.open'],
    'deleting oneself': ['/settings', 'account.data.delete'],
    'signing in': ['/link'],
    unsubscribing: ['/unsubscribe/token'],
    demo: ['/demo'],
  };
  return { player: asha, screens };
}

/** The app's addresses, each as far as its first parameter. */
function appAddresses(): string[] {
  const source = readFileSync(new URL('../../web/app/app.tsx', import.meta.url), 'utf8');
  return [...source.matchAll(/^ {2}'((?:\/[\w-]+)+)/gm)].map(([, address]) => address);
}

describe.skipIf(!chromiumPath)('on the tightest screens', () => {
  const venue = useVenue();

  test('no control of any screen is covered, cut or out of reach', async () => {
    const { player, screens } = await onlineScreens(venue.server.url);
    const { page } = await deviceOf(venue.browser, player, 'phone', { reducedMotion: 'reduce', locale: LANGUAGE });
    const store = (entries) =>
      page.evaluate((all) => {
        for (const [key, value] of Object.entries(all)) {
          localStorage.setItem(key, JSON.stringify(value));
          dispatchEvent(new StorageEvent('storage', { key }));
        }
      }, entries);
    await page.goto('/nowhere');
    await store(GAMES);

    const faults = [];
    const unseen = new Set(process.env.SCREEN ? [] : appAddresses());
    for (const [name, [path, reach, on = []]] of Object.entries({ ...screens, ...LOCAL_SCREENS })) {
      if (!name.match(process.env.SCREEN ?? '')) continue;
      const flags = ['precision', 'lineUp'].map((flag) => [
        `carrom:preference:${flag}`,
        { version: 1, value: on.includes(flag) },
      ]);
      await store(Object.fromEntries(flags));
      for (const step of ['/nowhere', path]) await page.evaluate(goTo, step);
      await page.waitForFunction(() => document.querySelector('h1') && !document.querySelector('.loading'));
      if (typeof reach === 'string')
        await control(page, words[reach])
          .click()
          .then(() => page.getByRole('dialog').waitFor());
      else await reach?.(page);
      faults.push(...(await fitFaults(page, name, LANGUAGE)));
      for (const address of unseen) if (new URL(page.url()).pathname.startsWith(address)) unseen.delete(address);
    }
    faults.push(...[...unseen].map((address) => `${address} has no line in this test`));
    expect(faults.join('\n')).toBe('');
  }, 300_000);

  test.for(['knock-out', 'league'] as const)('a fixture of a %s keeps a long name in one piece', async (kind) => {
    const contest = await openContest([venue.server.url], 4, { kind });
    const name = 'வெங்கடசுப்பிரமணியன்';
    await contest.players[1].patch('/api/me', { name }).expect(200);
    await contest.start();
    const { page } = await deviceOf(venue.browser, contest.players[0], 'phone', { locale: 'ta' });
    await page.goto(`/c/${contest.id}`);
    const lines = await page.locator('.fixture .name', { hasText: name }).evaluate((element) => {
      const word = new Range();
      word.selectNodeContents(element);
      return new Set([...word.getClientRects()].map(({ top }) => top)).size;
    });
    expect(lines).toBe(1);
    expect(await sidewaysOverflow(page)).toBe(0);
  });

  test('a rating stays on one line in large text, a long name keeps its line, and the cards leave the pockets clear', async () => {
    const { id, asha } = await startMatch(venue.server.url);
    await asha.patch('/api/me', { name: 'மீனாட்சிசுந்தரம்' }).expect(200);
    const rating = { playerId: asha.id, mu: 30, sigma: 1, score: 1888, matches: 50 };
    await venue.server.context.prisma.rating.create({ data: rating });
    const { page, context } = await deviceOf(venue.browser, asha, 'smallPhone', { locale: 'ta' });
    const boxOf = (selector: string) => page.locator(selector).first().boundingBox();

    await page.goto(`/m/${id}`);
    expect((await boxOf('.player .name')).width).toBeCloseTo((await boxOf('.player')).width, 0);

    await asha.post(`/api/matches/${id}/resignation`).expect(200);
    await page.goto(`/m/${id}/result`);
    expect((await boxOf('.result-score > span')).width / (await boxOf('.result-score')).width).toBeGreaterThan(0.45);

    const { id: four, inviteToken } = (await asha.post('/api/matches', { seats: 4 }).expect(201)).body;
    for (const name of ['लक्ष्मीनारायण', 'சுப்பிரமணியன்', 'Dev'])
      await (await signUp(venue.server.url, name)).post(`/api/invites/${inviteToken}/accept`).expect(200);
    await page.goto(`/m/${four}`);
    const names = page.locator('.segmented .name');
    await names.first().waitFor();
    expect(await names.evaluateAll((all) => all.filter((name) => name.scrollWidth > name.clientWidth).length)).toBe(0);

    await page.goto('/top');
    const lines = await page.locator('.ranking .you td:last-child').evaluate((cell) => {
      document.documentElement.style.fontSize = '200%';
      const words = new Range();
      words.selectNodeContents(cell);
      return [...words.getClientRects()].map(({ right }) => ({ text: cell.textContent, fits: right <= innerWidth }));
    });
    expect(lines).toEqual([{ text: '1,888', fits: true }]);

    const { extent, pocket, pocketAt } = sizesOf(STANDARD);
    for (const precision of [false, true]) {
      await setPreferences(context, { precision });
      await page.goto('/computer');
      const [cards, board] = [await boxOf('.card-strip'), await boxOf('.table .board')];
      expect((cards.y - board.y) / board.width).toBeGreaterThan((extent - pocketAt + pocket) / (2 * extent));
    }
  });
});
