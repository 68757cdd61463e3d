import { describe, expect, test } from 'vitest';
import { chromiumPath } from '../../harness/browser.ts';
import { button, heading, link, localApp, savedGame } from '../../harness/local-app.ts';
import { boardOf, myTurn, playShot, settled, tableState } from '../../harness/table.ts';
import { boardHref, codeOf, EMPTY_BOARD } from '../../web/game/setup/set-board.ts';
import { matchOf, playedByComputer, TAP } from '../../web/testing/matches.ts';
import { LAST_COIN } from '../../web/testing/positions.ts';

const IPHONE = 'Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148';

/** Does to the page what Chrome's translation does: every text node gives way to a <font> with other words in it. */
function translate() {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(walker.currentNode);
  for (const text of texts.filter(({ data, parentElement }) => data.trim() && parentElement.localName !== 'font')) {
    text.replaceWith(Object.assign(document.createElement('font'), { textContent: `«${text.data}»` }));
  }
}

/** From 0 to 255, of the middle of an element as it is really painted. */
async function brightness(page, locator) {
  const picture = (await locator.screenshot()).toString('base64');
  return page.evaluate(async (encoded) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(encoded), (byte) => byte.charCodeAt(0))]));
    const pen = new OffscreenCanvas(image.width, image.height).getContext('2d');
    pen.drawImage(image, 0, 0);
    return pen.getImageData(image.width / 2, image.height / 2, 1, 1).data[1];
  }, picture);
}

describe.skipIf(!chromiumPath)('on phones as they really are', () => {
  const open = localApp();
  const start = matchOf();

  test('the keys aim on Arabic and Hebrew layouts, and words go on changing in a translated page', async () => {
    const page = await open({ device: 'desktop', storage: savedGame('pass', start, [], { names: ['Asha', 'Ben'] }) });
    await page.goto('/pass');
    await myTurn(page);
    for (const key of [
      { key: 'ي', code: 'KeyD' },
      { key: ']', code: 'KeyD', shiftKey: true },
      { key: "'", code: 'KeyW' },
    ]) {
      await boardOf(page).dispatchEvent('keydown', key);
    }
    expect((await tableState(page)).aim).toMatchObject({ angle: 2100, power: 5500 });

    for (const [seq, turn] of [
      [1, 'Ben’s break'],
      [2, 'Asha’s break'],
    ]) {
      await page.evaluate(translate);
      expect((await tableState(page)).turn).toMatch(/^«.*»$/);
      await playShot(page, TAP);
      const shown = await settled(page, seq);
      expect(shown.turn).toBe(turn);
      expect(shown.sentence).not.toContain('«');
    }
  });

  test.for([
    ['light', 'dark'],
    ['system', 'dark'],
  ])(
    'the two sides’ coins differ under forced dark mode and forced colours, with the %s theme on a %s phone',
    async ([theme, colorScheme]) => {
      const storage = { ...savedGame('pass', start), 'carrom:preference:theme': { version: 1, value: theme } };
      const page = await open({ storage, colorScheme });
      await page.goto('/pass');
      const devtools = await page.context().newCDPSession(page);
      for (const force of [
        () => devtools.send('Emulation.setAutoDarkModeOverride', { enabled: true }),
        () => page.emulateMedia({ forcedColors: 'active' }),
      ]) {
        await force();
        expect(await brightness(page, page.locator('.team-coins .coin-white'))).toBeGreaterThan(200);
        expect(await brightness(page, page.locator('.team-coins .coin-black'))).toBeLessThan(60);
      }
    },
  );

  test('a code is taken in any digits, and a long wait is reported at once', async () => {
    const page = await open();
    await page.request.post('/api/players', { data: { name: 'Asha' } });
    const { id, code } = await (await page.request.post('/api/matches', { data: {} })).json();
    const typed = code
      .replace(/\d/g, (digit) => '०१२३४५६७८९'[digit])
      .replace(/[A-Z]/g, (letter) => String.fromCharCode(letter.charCodeAt(0) + 0xfee0));
    expect((await page.request.get(`/api/invites/${encodeURIComponent(`\u200f${typed}\u200e`)}`)).status()).toBe(200);
    await page.goto('/join');
    await page.getByRole('textbox').fill(`\u202a${typed}\u202c`);
    await page.keyboard.press('Enter');
    await page.waitForURL(`**/m/${id}**`);
    await page.goto(`/board/${codeOf(EMPTY_BOARD)}\u200f\u202c`);
    await heading(page, 'Set up a board').waitFor();
    expect([await page.getByRole('alert').count(), page.url()]).toEqual([0, expect.not.stringContaining('%')]);
    await page.goto(boardHref({ ...EMPTY_BOARD, pieces: LAST_COIN.pieces }));
    await button(page, 'Send as a drill').click();
    await page.getByLabel('Target, in shots').fill('४');
    await page.waitForURL(`**${boardHref({ ...EMPTY_BOARD, pieces: LAST_COIN.pieces, target: 4 })}`);

    const json = { status: 429, code: 'rate_limited', detail: 'Try again in a minute.' };
    // Short enough for a program's client to sleep through.
    await page.route(/api\/(invites|watch)/, (route) =>
      route.fulfill({ status: 429, json, headers: { 'Retry-After': '59' } }),
    );
    for (const path of [`/join/${code}`, '/watch/anything']) {
      await page.goto(path);
      await page.getByText(json.detail).waitFor();
    }
  });

  test('an iPhone’s Home Screen app saves files by the share sheet, and any tap wakes the speaker', async () => {
    const page = await open({ userAgent: IPHONE, storage: savedGame('pass', start, playedByComputer(start, 2)) });
    await page.addInitScript(() => {
      const seen = { shared: [], wakings: 0, refusals: 1 };
      async function share({ files: [file] }) {
        if (file.name === 'carrom-anytime.json' && seen.refusals-- > 0) throw new DOMException('', 'NotAllowedError');
        seen.shared.push([file.name, await file.text()]);
      }
      Object.assign(navigator, { standalone: true, share });
      Object.defineProperty(AudioContext.prototype, 'state', { get: () => 'suspended' });
      AudioContext.prototype.resume = async () => void seen.wakings++;
      Object.assign(window, { seen });
    });
    await page.request.post('/api/players', { data: { name: 'Asha' } });
    await page.goto('/pass/replay');
    await expect
      .poll(() =>
        heading(page, 'The start')
          .tap()
          .then(() => page.evaluate('seen.wakings')),
      )
      .toBeGreaterThan(0);
    await button(page, 'Download this match').tap();
    await expect
      .poll(() => page.evaluate('seen.shared'))
      .toEqual([[expect.stringMatching(/^carrom-.*json$/), expect.stringContaining('"actions"')]]);

    await page.goto('/settings');
    await button(page, 'Export my data').tap();
    await button(page, 'Save').tap();
    await expect
      .poll(() => page.evaluate('seen.shared'))
      .toEqual([['carrom-anytime.json', expect.stringContaining('Asha')]]);
  });

  test('vibration is offered only where it works', async () => {
    const offered = async (visit) => {
      const page = await open(visit);
      await page.goto('/settings');
      await page.getByRole('switch', { name: 'Precision controls' }).waitFor();
      return page.getByRole('switch', { name: 'Vibration' }).count();
    };
    expect(
      await Promise.all([{}, { userAgent: 'Mozilla/5.0 (Android 14; Mobile) Firefox/130.0' }].map(offered)),
    ).toEqual([1, 0]);
  });

  test('the demo says what it is, and shows one phone at a time at full size', async () => {
    const page = await open();
    await page.goto('/demo');
    await page.getByText(/^Carrom for two people/).waitFor();
    await link(page, 'Play a friend for real').waitFor();
    await page.getByRole('radio', { name: 'Asha’s phone To play' }).waitFor();
    const [asha, ben] = page.frames().slice(1);
    await myTurn(asha);
    expect((await boardOf(asha).boundingBox()).width).toBeGreaterThan(290);
    await playShot(asha, TAP);
    await page.getByRole('radio', { name: 'Ben’s phone To play' }).check();
    await playShot(ben, TAP);
    await expect.poll(() => page.getByText('All three agree').count()).toBe(2);
    if (process.env.SHOTS) await page.screenshot({ path: `${process.env.SHOTS}/demo-phone.png` });
  });
});
