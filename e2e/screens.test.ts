import { describe, expect, test } from 'vitest';
import { DAY } from '../api/core/clock.ts';
import {
  accessibilityFaults,
  chromiumPath,
  type Device,
  setPreferences,
  sidewaysOverflow,
} from '../harness/browser.ts';
import { button, heading, link, localApp, savedGame } from '../harness/local-app.ts';
import { control, deviceOf, newDevice } from '../harness/online.ts';
import { shoot, startMatch } from '../harness/players.ts';
import { drag, mouseOn } from '../harness/pointer.ts';
import { useVenue } from '../harness/venue.ts';
import type { Shot } from '../shared-sim/index.ts';
import { STYLES } from '../web/core/storage/preferences.ts';
import { DRILLS } from '../web/solo/learn/drills.ts';
import { matchOf, playedByComputer } from '../web/testing/matches.ts';
import { wordsOf } from './words.ts';

const HOSTILE_NAMES = ['<img src=x onerror=alert(1)>', '\u202eفاطمة\u2069', `Z${'\u0301'.repeat(200)}`, 'W'.repeat(24)];
const doubles = matchOf({ rules: 'casual', seats: 4 });
const storage = {
  ...savedGame('pass', doubles, playedByComputer(doubles), { names: HOSTILE_NAMES }),
  ...savedGame('computer', matchOf(), playedByComputer(matchOf(), 3)),
  'carrom:game:practice': { version: 1, value: 'damaged' },
  'carrom:progress': { version: 1, value: { wins: 1200, losses: 7, bestStreak: 4, coinsPotted: 14800 } },
};

const SCREENS = [
  '/',
  '/settings',
  '/computer/new',
  '/pass/new',
  '/pass/result',
  '/pass/replay?shot=5',
  '/practice',
  '/practice/new',
  '/practice/result',
  '/more',
  '/recent',
  '/replay',
  '/how-to-play',
  '/how-to-play/shots',
  '/how-to-play/shots?table=tournament',
  '/how-to-play/words',
  '/nowhere',
];
const LOOKS = STYLES.flatMap((style) => ['light', 'dark'].map((theme) => ({ style, theme })));

/** Runs the copy of axe that a full check has left in the page, since loading it is most of the cost. */
const faintTextInEachLook = (page) =>
  page.evaluate(async (looks) => {
    const faults = [];
    for (const look of looks) {
      Object.assign(document.documentElement.dataset, look);
      const { violations } = await window.axe.run({ runOnly: ['color-contrast'], resultTypes: ['violations'] });
      faults.push(
        ...violations.flatMap(({ nodes }) => nodes.map(({ html }) => `${look.style}, ${look.theme}: ${html}`)),
      );
    }
    return faults;
  }, LOOKS);

describe.skipIf(!chromiumPath)('the screens that need no server', () => {
  const open = localApp();

  test('axe finds nothing in any style or theme', async () => {
    const page = await open({ device: 'smallPhone', storage, reducedMotion: 'reduce' });
    for (const path of SCREENS) {
      await page.goto(path);
      await page.locator('h1').waitFor();
      expect.soft(await accessibilityFaults(page), path).toEqual([]);
      expect.soft(await faintTextInEachLook(page), path).toEqual([]);
      expect.soft(await sidewaysOverflow(page), path).toBe(0);
    }
  }, 300_000);

  test('hostile names stay text, on one line each', async () => {
    const page = await open({ storage });
    for (const path of ['/pass/result', '/pass/replay?shot=5']) {
      await page.goto(path);
      await page.getByText(HOSTILE_NAMES[0]).first().waitFor();
      expect(await page.locator('img').count()).toBe(0);
      expect(await page.locator('body').textContent()).not.toMatch(/\u202e|\u0301{5}/u);
      const heights = await page.locator('.name').evaluateAll((names) => names.map((name) => name.clientHeight));
      expect(Math.max(...heights)).toBeLessThan(30);
    }
  });

  test('a setting applies at once and outlasts a reload, and the keyboard keeps its place', async () => {
    const page = await open({ device: 'desktop' });
    await page.goto('/');
    await link(page, 'Settings').press('Enter');
    await page.locator('h1:focus', { hasText: 'Settings' }).waitFor();
    const background = () => page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor);
    const before = await background();
    await page.getByRole('radio', { name: 'Midnight' }).check();
    await page.getByRole('radio', { name: 'Dark' }).check();
    const after = await background();
    expect(after).not.toBe(before);
    await page.goto('/pass/new');
    await button(page, 'Read the Standard rules').press('Enter');
    expect(await background()).toBe(after);
    expect(await accessibilityFaults(page)).toEqual([]);
    await page.keyboard.press('Escape');
    await page.locator('button:focus', { hasText: 'Read the Standard rules' }).waitFor();
  });

  test('a screen whose script does not arrive tries once more by itself, and then waits for a tap', async () => {
    const page = await open();
    await page.goto('/');
    await page.route('**/assets/how-to-play*', (route) => route.abort(), { times: 2 });
    await Promise.all([page.waitForEvent('load'), link(page, 'How to play').tap()]);
    await button(page, 'Try again').tap();
    await heading(page, 'How to play').waitFor();
  });

  test('with no service worker, a page whose screens the server has replaced reloads by itself', async () => {
    const page = await open();
    await page.goto('/');
    await page.route('**/assets/how-to-play*', (route) => route.fulfill({ status: 404 }), { times: 1 });
    await page.route('/', (route) => route.fulfill({ body: '<script type="module" src="/assets/newer.js"></script>' }));
    await link(page, 'How to play').tap();
    await button(page, 'Pause the example: Flick the striker').waitFor();
  });

  test('How to play acts out its rules, but with reduced motion only when asked', async () => {
    const [moving, still] = await Promise.all([open(), open({ reducedMotion: 'reduce' })]);
    await Promise.all([moving.goto('/how-to-play'), still.goto('/how-to-play')]);
    await button(still, 'Play the example: Flick the striker').waitFor();
    const outcome = moving.locator('figcaption span').first();
    await button(moving, 'Pause the example: Flick the striker').waitFor();
    await outcome.waitFor({ state: 'visible' });
    expect(await outcome.innerText()).toBe('Nothing dropped.');
  });

  test('a drill is pocketed by each way of shooting that the player prefers, and a reload stays on it', async () => {
    const page = await open({ device: 'desktop' });
    async function pull({ angle }: Shot): Promise<void> {
      const box = await page.getByRole('application').boundingBox();
      const from = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
      const turn = (angle * Math.PI) / 180_000;
      await drag(await mouseOn(page), from, { x: from.x - 80 * Math.sin(turn), y: from.y + 80 * Math.cos(turn) });
    }
    async function prefer(values: Record<string, boolean>): Promise<void> {
      await setPreferences(page.context(), values);
      await page.reload();
    }
    await page.goto('/how-to-play/shots');
    await page.getByText('Set the angle under the board').waitFor();
    const fields = page.locator('.number-field > input');
    for (const [i, value] of ['0', '30.07', '35'].entries()) await fields.nth(i).fill(value);
    await button(page, 'Shoot').click();
    await page.getByText('In it goes').waitFor();
    await expect
      .poll(() => fields.evaluateAll((all: HTMLInputElement[]) => all.map(({ value }) => Number(value))))
      .toEqual([0, 30.07, 35]);

    await prefer({ precision: false });
    await pull(DRILLS.straight.solution);
    await page.getByText('In it goes').waitFor();

    await button(page, 'Next shot').click();
    await prefer({ lineUp: true });
    await pull(DRILLS.cut.solution);
    await page.locator('.aim-dial').getByText('8.5°').waitFor();
    await button(page, 'Shoot').click();
    await page.getByText('In it goes').waitFor();
  });

  test('the manifest’s icons and the link preview are served', async () => {
    const { request } = await open();
    const { icons } = await (await request.get('/manifest.webmanifest')).json();
    for (const { src, sizes } of [
      ...icons,
      { src: '/badge.png', sizes: '96x96' },
      { src: '/preview.png', sizes: '900x473' },
    ]) {
      const png = await (await request.get(src)).body();
      expect(`${png.readUInt32BE(16)}x${png.readUInt32BE(20)}`).toBe(sizes);
    }
  });
});

describe.skipIf(!chromiumPath)('the first screen fetches under 50 KB of script', () => {
  const venue = useVenue();

  async function expectLightHome({ page }: Device, lastToShow: string): Promise<void> {
    await page.goto('/');
    await control(page, lastToShow).waitFor();
    await page.waitForLoadState('networkidle');
    const sizes = await page.evaluate(() =>
      performance
        .getEntriesByType('resource')
        .flatMap(({ name, encodedBodySize }) => (name.endsWith('.js') ? encodedBodySize : [])),
    );
    const bytes = sizes.reduce((sum, size) => sum + size);
    expect(bytes).toBeGreaterThan(0);
    expect(bytes).toBeLessThan(50_000);
  }

  test('for a newcomer', async () => {
    await expectLightHome(await newDevice(venue.browser, venue.server.url), 'Invite a friend');
  });

  test('for a newcomer who reads Tamil, whose words are the longest', async () => {
    const device = await newDevice(venue.browser, venue.server.url, 'phone', { locale: 'ta' });
    await expectLightHome(device, (await wordsOf('ta'))['home.invite']);
  });

  test('for a player with a match, and a friend to tell', async () => {
    const { id, asha } = await startMatch(venue.server.url);
    await shoot(asha, id);
    await venue.server.advance(DAY);
    await expectLightHome(await deviceOf(venue.browser, asha), 'Tell Ben');
  });
});
