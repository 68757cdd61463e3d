import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { chromiumPath } from '../../harness/browser.ts';
import { passFrames, setPace, shows, takeFrames } from '../../harness/canvas.ts';
import { boardOf, playShot, settled, tableState } from '../../harness/table.ts';
import { arrive, restoreAfterwards, setHidden, useTables } from '../../harness/table-page/fixture.ts';
import { strikerStart } from '../../shared-sim/internal.ts';
import { RESULT_SHOWN_MS } from '../../web/game/play/presenter.ts';
import {
  BREAK,
  CROWDED,
  LAST_COIN,
  NUDGE,
  POT,
  STRIKER_FOUL,
  shotBy,
  start,
  stepOf,
} from '../../web/testing/positions.ts';

async function lastFrame(page: Page) {
  await passFrames(page, 2);
  return (await takeFrames(page)).at(-1);
}

/** Stops the timer that takes a result away, so that a slow machine cannot miss it. Returns the way to fire it. */
async function holdResult(page: Page) {
  restoreAfterwards(page);
  const held = await page.evaluateHandle((shownFor) => {
    const timers: (() => void)[] = [];
    const real = window.setTimeout;
    const holding = (run: () => void, delay: number) => (delay === shownFor ? -timers.push(run) : real(run, delay));
    Object.assign(window, { setTimeout: holding });
    return timers;
  }, RESULT_SHOWN_MS);
  return async () => {
    await page.waitForFunction((timers) => timers.length > 0, held);
    await held.evaluate((timers) => timers[0]());
  };
}

/** Shows seat 0's clock with so long left, and stops the time by which it counts. */
function showClock(page: Page, left: number) {
  return page.evaluate((milliseconds) => {
    performance.now = () => 0;
    hand.session.clock.value = { seat: 0, deadline: milliseconds, duration: 30_000 };
  }, left);
}

describe.skipIf(!chromiumPath)('watching the table', () => {
  const table = useTables();

  test('the queen and a penalty coin are seen to travel to free spots in a crowded centre', async () => {
    const page = await table({ setup: { position: CROWDED } });
    const { after, outcome } = stepOf(start({ position: CROWDED }), STRIKER_FOUL);
    await arrive(page, [shotBy(0, STRIKER_FOUL)]);
    const { sentence } = await settled(page, 1, { skip: false });
    const frames = await takeFrames(page);
    const travelling = frames.filter(
      (frame) => frame.pieces.length === after.pieces.length && !shows(frame, outcome.returned),
    );
    expect(outcome.returned).toHaveLength(2);
    expect(travelling.length).toBeGreaterThan(2);
    expect(shows(frames.at(-1), after.pieces)).toBe(true);
    expect(sentence).toMatch(/^Foul: the striker dropped/);
    expect(await page.locator('.callout').getAttribute('data-words')).toBe('Foul');
  });

  test('the wood is painted again after the browser has wiped it', async () => {
    const page = await table();
    await lastFrame(page);
    const wood = page.locator('.board canvas').first();
    const picture = () => wood.evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
    const before = await picture();
    await wood.evaluate((canvas: HTMLCanvasElement) => canvas.getContext('2d')?.reset());
    expect((await picture()) === before).toBe(false);
    await wood.dispatchEvent('contextrestored');
    await expect.poll(async () => (await picture()) === before).toBe(true);
  });

  test('the last shot of a board is seen to its end, with the result, before the next rack', async () => {
    const page = await table({ setup: { position: LAST_COIN } });
    const letTimePass = await holdResult(page);
    await lastFrame(page);
    await arrive(page, [shotBy(0, POT)]);
    await page.getByRole('heading', { name: 'You win the board' }).waitFor();
    const frames = await takeFrames(page);
    expect(Math.max(...frames.map(({ pieces }) => pieces.length))).toBe(4);
    expect(frames.at(-1)?.pieces).toHaveLength(2);
    await letTimePass();
    await settled(page, 1, { skip: false });
    expect(shows(await lastFrame(page), stepOf(start({ position: LAST_COIN }), POT).after.pieces)).toBe(true);
  });

  test('the screen hears that the match is over only once its result has been seen', async () => {
    const page = await table({ setup: { position: LAST_COIN, format: 'one-board' }, controlled: [1] });
    await holdResult(page);
    await arrive(page, [shotBy(0, POT)]);
    await page.getByRole('heading', { name: /Match to .Asha/ }).waitFor();
    expect(await page.evaluate(() => hand.finished)).toBe(false);
    await page.getByRole('button', { name: 'Continue' }).tap();
    await expect.poll(() => page.evaluate(() => hand.finished)).toBe(true);
  });

  test('a tab hidden in the middle of a shot comes back to where everything stopped', async () => {
    const page = await table();
    await lastFrame(page);
    await setPace(page, 'still');
    await arrive(page, [shotBy(0, BREAK)]);
    await page.waitForFunction(() => drawnFrames.length > 1);
    expect(await tableState(page)).toMatchObject({ seq: 0, phase: 'playing' });
    await setHidden(page, true);
    expect(await tableState(page)).toMatchObject({ seq: 1, phase: 'idle' });
    await setHidden(page, false);
    expect(shows(await lastFrame(page), stepOf(start(), BREAK).after.pieces)).toBe(true);
  });

  test('missed shots are played in order, a tap skips one, and Skip skips them all', async () => {
    const page = await table();
    await setHidden(page, true);
    await arrive(
      page,
      [0, 1, 0, 1].map((seat) => shotBy(seat, NUDGE)),
      { missed: true },
    );
    expect(await tableState(page)).toMatchObject({ seq: 0, turn: 'Catching up: 4 shots', asks: 'nothing' });
    await boardOf(page).dispatchEvent('pointerdown', { isPrimary: true });
    expect(await tableState(page)).toMatchObject({ seq: 1, turn: 'Catching up: 3 shots' });
    await page.getByRole('button', { name: 'Skip' }).dispatchEvent('click');
    await setHidden(page, false);
    expect(await tableState(page)).toMatchObject({ seq: 4, turn: 'Your break', asks: 'shot' });
  });

  test("another player's striker glides to their aim, and then no frames are drawn", async () => {
    const page = await table({ controlled: [1] });
    await lastFrame(page);
    await page.evaluate(() => {
      hand.session.aim.value = { seat: 0, placement: 20000, angle: -30000, power: 7000 };
    });
    await page.waitForFunction(() => Math.abs((drawnFrames.at(-1)?.pieces.at(-1)?.[0] ?? 0) + 200) < 0.001);
    await passFrames(page, 3);
    const frames = await takeFrames(page);
    expect(new Set(frames.map(({ pieces }) => pieces.at(-1)?.[0])).size).toBeGreaterThan(3);
    expect(shows(frames.at(-1), [strikerStart(0, 20000)], 2)).toBe(true);

    restoreAfterwards(page);
    await showClock(page, 20_300);
    await page.getByRole('timer').getByText('21').waitFor();
    await page.evaluate(() => void Object.assign(performance, { now: () => 2000 }));
    await page.getByRole('timer').getByText('19').waitFor();
    expect(await takeFrames(page)).toEqual([]);
  });

  test('my aim goes out as I line it up, and never an old one on my next turn', async () => {
    const page = await table({ setup: { rules: 'practice' } });
    const shared = () => page.evaluate(() => hand.shared.at(-1));
    for (const key of ['ArrowRight', 'd']) await boardOf(page).press(key);
    await expect.poll(shared).toEqual({ seat: 0, placement: 1000, angle: 2000, power: 5000 });
    await setPace(page, 'still');
    await page.keyboard.press('Space');
    await page.evaluate(() => hand.shared.splice(0));
    await settled(page, 1);
    await expect.poll(shared).toMatchObject({ power: 0 });
    expect(await page.evaluate(() => hand.shared.filter(({ power }) => power > 0))).toEqual([]);
  });

  test('presence, a badge, an unconfirmed shot and the last seconds are in view', async () => {
    const seats = [{ name: 'Asha' }, { name: '<b>Ravi</b>', presence: 'here', badge: 'Hard' } as const];
    const page = await table({ seats });
    await page.evaluate(() => {
      hand.session.unconfirmed.value = 1;
    });
    restoreAfterwards(page);
    await showClock(page, 9000);
    await page.getByText('1 shot not confirmed yet').waitFor();
    expect(await page.getByText('10 seconds left.').getAttribute('aria-live')).toBe('assertive');
    expect(await page.locator('[data-team="1"]').textContent()).toMatch(/^<b>Ravi<\/b>.*Hard$/);
    expect(await page.getByRole('img', { name: 'Here now' }).count()).toBe(1);
  });

  test('the screen is kept awake during play, again after a switch of apps, and not once the match is over', async () => {
    const page = await table();
    restoreAfterwards(page);
    await page.evaluate(() => {
      const held = (change: number) => {
        document.body.dataset.locks = `${Number(document.body.dataset.locks ?? 0) + change}`;
      };
      navigator.wakeLock.request = async () => {
        held(1);
        return { release: async () => held(-1) } as WakeLockSentinel;
      };
    });
    const locks = () => page.locator('body').getAttribute('data-locks');
    await arrive(page, [shotBy(0, NUDGE)]);
    await settled(page, 1);
    await expect.poll(locks).toBe('1');
    await setHidden(page, true);
    await expect.poll(locks).toBe('0');
    await setHidden(page, false);
    await expect.poll(locks).toBe('1');
    await arrive(page, [{ type: 'forfeit', seat: 1, reason: 'resigned' }]);
    await settled(page, 2);
    await expect.poll(locks).toBe('0');
  });

  test.each([true, false])('with sound and vibration set to %s, so is a break heard and felt', async (on) => {
    const page = await table({ preferences: { sound: on, vibration: on } });
    restoreAfterwards(page);
    const senses = await page.evaluateHandle(() => {
      const heard = { volumes: [] as number[], buzzes: 0 };
      const Gain = GainNode;
      globalThis.GainNode = class extends Gain {
        constructor(context: BaseAudioContext, options?: GainOptions) {
          super(context, options);
          heard.volumes.push(options?.gain ?? 1);
        }
      };
      navigator.vibrate = () => ++heard.buzzes > 0;
      return heard;
    });
    if (on) {
      // The speaker takes a moment to wake, and drops what is played meanwhile.
      await page.evaluate(() => {
        Object.defineProperty(AudioContext.prototype, 'state', { value: 'running' });
      });
    }
    await playShot(page, BREAK, 'mouse');
    await settled(page, 1, { skip: false });
    const { volumes, buzzes } = await senses.jsonValue();
    expect([new Set(volumes).size > 3, buzzes > 0]).toEqual([on, on]);
    expect(volumes.length > 0).toBe(on);
  });
});
