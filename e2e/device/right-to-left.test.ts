import type { Locator, Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { chromiumPath, setPreferences } from '../../harness/browser.ts';
import { button, localApp, savedGame } from '../../harness/local-app.ts';
import { drag, fingerOn, type Spot } from '../../harness/pointer.ts';
import { myTurn, tableState } from '../../harness/table.ts';
import { matchOf, playedByComputer } from '../../web/testing/matches.ts';
import { wordsOf } from '../words.ts';

const words = await wordsOf('ar');
const start = matchOf({ coins: [3, 3] });

const aimOf = async (page: Page) => (await tableState(page)).aim;

async function middleOf(control: Locator): Promise<Spot> {
  const { x, y, width, height } = await control.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

async function dragRight(page: Page, label: string) {
  const from = await middleOf(page.getByRole('slider', { name: words[label], exact: true }));
  await drag(await fingerOn(page), from, { ...from, x: from.x + 20 }, { ...from, x: from.x + 40 });
}

/** Picks by place on the screen, as a thumb does, and not by label. */
async function tapRightHand(page: Page, labels: string[]) {
  const spots = await Promise.all(labels.map((label) => middleOf(button(page, words[label]))));
  const { x, y } = spots.sort((a, b) => b.x - a.x)[0];
  await page.touchscreen.tap(x, y);
}

describe.skipIf(!chromiumPath)('in Arabic', () => {
  const visit = localApp();

  test('the page runs right to left, but right is still right for the striker and the aim', async () => {
    const page = await visit({ locale: 'ar', storage: savedGame('pass', start) });
    await setPreferences(page.context(), { precision: false, lineUp: true });
    await page.goto('/pass');
    await myTurn(page);
    expect(await page.locator('main').evaluate((main) => getComputedStyle(main).direction)).toBe('rtl');

    await dragRight(page, 'play.controls.slider');
    await expect.poll(async () => (await aimOf(page)).placement).toBeGreaterThan(0);
    await tapRightHand(page, ['play.controls.fields.angle.less', 'play.controls.fields.angle.more']);
    await expect.poll(async () => (await aimOf(page)).angle).toBeGreaterThan(0);

    const scaleOf = (label: string) =>
      page
        .getByLabel(words[label], { exact: true })
        .locator('svg')
        .evaluate((icon) => getComputedStyle(icon).scale);
    expect([await scaleOf('shell.back'), await scaleOf('play.controls.fields.angle.more')]).toEqual(['-1 1', '1']);
  });

  test('the precision controls and the replay do not turn round', async () => {
    const storage = { ...savedGame('pass', start), ...savedGame('computer', start, playedByComputer(start)) };
    const page = await visit({ locale: 'ar', storage });
    await page.goto('/pass');
    await myTurn(page);
    await tapRightHand(page, ['play.controls.fields.placement.less', 'play.controls.fields.placement.more']);
    await expect.poll(async () => (await aimOf(page)).placement).toBeGreaterThan(0);

    await page.goto('/computer/replay?shot=1');
    await tapRightHand(page, ['replay.previous', 'replay.next']);
    await expect.poll(() => page.getByRole('slider', { name: words['replay.scrubber'] }).inputValue()).toBe('2');
  });
});
