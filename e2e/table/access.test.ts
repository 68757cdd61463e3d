import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { accessibilityFaults, chromiumPath, DEVICES } from '../../harness/browser.ts';
import { setPace } from '../../harness/canvas.ts';
import { drag, fingerOn } from '../../harness/pointer.ts';
import { boardOf, onScreen, placeCoin, settled, tableState } from '../../harness/table.ts';
import { acted, arrive, restoreAfterwards, useTables } from '../../harness/table-page/fixture.ts';
import { checkPlacement, chooseAction, type Shot, UNIT } from '../../shared-sim/index.ts';
import { greatShotsIn } from '../../shared-sim/internal.ts';
import { KEY_STEPS, OPENING_POWER } from '../../web/board/input/shooting.ts';
import { shotText } from '../../web/core/text/shots.ts';
import { verdict } from '../../web/core/text/verdict.ts';
import { at, LAST_COIN, NUDGE, ON_BASELINE, STRIKER_FOUL, shotBy, start, stepOf } from '../../web/testing/positions.ts';

const KEYS = { placement: ['ArrowLeft', 'ArrowRight'], angle: ['a', 'd'], power: ['s', 'w'] };

/** Presses the board's own keys until its aim is the shot given. */
async function lineUp(page: Page, shot: Shot) {
  const from = { ...(await tableState(page)).aim, power: OPENING_POWER };
  await page.keyboard.press('Space');
  for (const name of ['placement', 'angle', 'power'] as const) {
    const [coarse, fine] = KEY_STEPS[name];
    const gap = Math.abs(shot[name] - from[name]);
    const key = KEYS[name][shot[name] > from[name] ? 1 : 0];
    const presses = [
      ...Array(Math.floor(gap / coarse)).fill(key),
      ...Array((gap % coarse) / fine).fill(`Shift+${key}`),
    ];
    for (const press of presses) await page.keyboard.press(press);
  }
}

/** How far the table could scroll, and the board's width as a share of the most that the window could hold. */
function measure(page: Page) {
  return page.locator('main').evaluate((main) => ({
    scroll: [main.scrollWidth - main.clientWidth, main.scrollHeight - main.clientHeight],
    board: (main.querySelector('.board')?.clientWidth ?? 0) / Math.min(innerWidth, innerHeight),
  }));
}

describe.skipIf(!chromiumPath)('the table, for everyone', () => {
  const table = useTables();

  test('a whole board is played by keyboard alone, and each outcome is announced', async () => {
    const setup = { format: 'one-board' } as const;
    const page = await table({ setup, controlled: [0, 1] });
    const announced = await page.getByRole('status').evaluateHandle((region) => {
      const heard: string[] = [];
      new MutationObserver(() => heard.push(region.textContent ?? '')).observe(region, { childList: true });
      return heard;
    });
    await page.waitForFunction(() => document.activeElement?.matches('.board'));
    // The second Enter skips the shot, which must not have ended by itself.
    await setPace(page, 'still');
    const steps = [];
    for (let match = start(setup); !match.result; ) {
      const { placement, angle, power } = chooseAction(match, 'hard', match.seq) as Shot;
      const onGrid = (value: number) => Math.round(value / 100) * 100 || 0;
      const free = [0, 100, -100].map((nudge) => onGrid(placement + nudge)).find((at) => checkPlacement(match, at).ok);
      const step = stepOf(match, { placement: free ?? 0, angle: onGrid(angle), power: Math.max(100, onGrid(power)) });
      await lineUp(page, step.action as Shot);
      await page.keyboard.press('Enter');
      await page.keyboard.press('Enter');
      match = step.after;
      await settled(page, match.seq, { skip: false });
      expect((await acted(page)).at(-1)).toEqual(step.action);
      steps.push(step);
    }
    const names = new Map(greatShotsIn(steps).map(({ seq, kind }) => [seq, `${shotText.kinds[kind].name} · `]));
    const expected = steps.map((step) => (names.get(step.after.seq) ?? '') + verdict(step, ['Asha', 'Ravi'], null));
    expect(await announced.jsonValue()).toEqual(expected);
  });

  test('the coins are listed with their bearings, and aiming at one is read out', async () => {
    const page = await table({ setup: { position: LAST_COIN } });
    await page.getByRole('button', { name: 'Menu' }).press('Enter');
    await page.getByRole('button', { name: 'List the coins' }).press('Enter');
    expect(await page.getByRole('listitem').locator('p').allTextContents()).toEqual([
      'Black, 25.9° left, 459 mm away 239 mm from the far left pocket',
      'Black, 17.7° left, 328 mm away 379 mm from the far left pocket',
      'White, 29.5° right, 667 mm away 28 mm from the far right pocket',
    ]);
    expect(await accessibilityFaults(page)).toEqual([]);
    await page.getByRole('button', { name: /^Aim at White/ }).press('Enter');
    await page.getByText('Aiming 29.5° right, power 50%. Meets a white coin. It runs to a pocket.').waitFor();
    await page.keyboard.press('Space');
    expect(await acted(page)).toMatchObject([{ angle: 29464 }]);
  });

  test("the match's limit on the guide holds for a screen reader too", async () => {
    const page = await table({ longestGuide: 'off' });
    await boardOf(page).press('Space');
    await expect.poll(() => page.locator('.aim-readout').textContent()).toMatch(/power 50%\.$/);
    await page.getByRole('button', { name: 'Menu' }).tap();
    expect(await page.getByRole('radio').count()).toBe(1);
  });

  async function owingADue() {
    const pieces = [...ON_BASELINE.pieces.filter(({ id }) => id !== 1), at(12, -50, 0)];
    const page = await table({ setup: { rules: 'icf', position: { ...ON_BASELINE, pieces } }, controlled: [1] });
    await arrive(page, [shotBy(0, STRIKER_FOUL)]);
    expect(await settled(page, 1)).toMatchObject({ asks: 'place', turn: 'Place a white coin', view: 2 });
    return page;
  }

  test('an icf due is placed by touch, and only on a legal spot', async () => {
    const page = await owingADue();
    for (const [spot, why] of [
      [at(0, -50, 10), 'The coin is touching another.'],
      [at(0, 0, 90), 'Keep the coin inside the lit ring.'],
    ] as const) {
      await drag(await fingerOn(page), await onScreen(page, spot, 2));
      await page.getByText(why).waitFor();
      await page.getByRole('button', { name: 'Place coin' }).tap({ force: true });
    }
    expect(await accessibilityFaults(page)).toEqual([]);
    await placeCoin(page, at(0, 40, -30), 'touch');
    await settled(page, 2);
    const near = (units: number) => expect.closeTo(units * UNIT, -3);
    expect(await acted(page)).toEqual([{ type: 'place', seat: 1, x: near(40), y: near(-30) }]);
  });

  test('an icf due is placed by the arrow keys', async () => {
    const page = await owingADue();
    await page.waitForFunction(() => document.activeElement?.matches('.board'));
    for (const key of ['ArrowLeft', 'ArrowLeft', 'Shift+ArrowUp', 'Enter']) await page.keyboard.press(key);
    expect(await acted(page)).toEqual([{ type: 'place', seat: 1, x: 10 * UNIT, y: 49 * UNIT }]);
  });

  test('an icf due is placed exactly by typing', async () => {
    const page = await owingADue();
    await placeCoin(page, { x: 2345678, y: -1234567 }, 'keyboard');
    expect(await acted(page)).toEqual([{ type: 'place', seat: 1, x: 2345678, y: -1234567 }]);
  });

  test('the board fills every kind of screen with no scrolling, and at 200% text too', async () => {
    const seats = ['W'.repeat(24), `\u202eعبد الرحمن${'\u0301'.repeat(200)}`, 'Meera', 'Tom'].map((name) => ({ name }));
    const page = await table({ setup: { rules: 'icf', seats: 4 }, seats });
    restoreAfterwards(page);
    for (const { viewport } of Object.values(DEVICES)) {
      await page.setViewportSize(viewport);
      expect(await measure(page)).toEqual({ scroll: [0, 0], board: expect.toSatisfy((share) => share > 0.88) });
    }
    await page.evaluate(() => document.documentElement.style.setProperty('font-size', '200%'));
    for (const { viewport } of [DEVICES.phone, DEVICES.tablet, DEVICES.desktop]) {
      await page.setViewportSize(viewport);
      expect(await measure(page)).toEqual({ scroll: [0, 0], board: expect.toSatisfy((share) => share > 0.7) });
    }
    await table({ preferences: { precision: true } });
    await page.setViewportSize(DEVICES.smallPhone.viewport);
    expect((await measure(page)).scroll[0]).toBe(0);
  });

  test('axe finds nothing in any style, light or dark', async () => {
    const setup = { rules: 'club', position: { ...LAST_COIN, dues: [0, 0] } } as const;
    const seats = [{ name: 'Asha' }, { name: 'Ravi', presence: 'away', badge: 'Hard' } as const];
    const page = await table({ setup, seats, preferences: { precision: true } });
    restoreAfterwards(page);
    expect(await accessibilityFaults(page)).toEqual([]);
    for (const style of ['royal', 'midnight', 'emerald']) {
      for (const theme of ['light', 'dark']) {
        await page.evaluate((look) => Object.assign(document.documentElement.dataset, look), { style, theme });
        expect(await accessibilityFaults(page, ['color-contrast'])).toEqual([]);
      }
    }
    await page.getByRole('button', { name: 'Rules' }).click();
    await page.getByRole('heading', { name: 'Club rules' }).waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
  });

  test.each([
    ['no-preference', true],
    ['reduce', false],
  ] as const)('with reduced motion at %s, the board swinging round is %s', async (reducedMotion, swings) => {
    const page = await table({ controlled: [0, 1] });
    restoreAfterwards(page);
    await page.emulateMedia({ reducedMotion });
    const swung = await page.evaluateHandle(() => {
      const seen = { swung: false };
      const { animate } = Element.prototype;
      Element.prototype.animate = function (...args) {
        seen.swung = true;
        return animate.apply(this, args);
      };
      return seen;
    });
    await arrive(page, [shotBy(0, NUDGE)]);
    expect((await settled(page, 1)).view).toBe(2);
    expect(await swung.jsonValue()).toEqual({ swung: swings });
  });
});
