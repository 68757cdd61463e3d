import type { Locator, Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { chromiumPath } from '../../harness/browser.ts';
import { creep, drag, type Finger, fingerOn, mouseOn, type Spot } from '../../harness/pointer.ts';
import { boardOf, onScreen, playShot, pullFor, settled, tableState } from '../../harness/table.ts';
import { acted, arrive, restoreAfterwards, setHidden, useTables } from '../../harness/table-page/fixture.ts';
import { hashMatch, strikerStart, UNIT } from '../../shared-sim/internal.ts';
import { BREAK, NUDGE, ON_BASELINE, shotBy, start, stepOf } from '../../web/testing/positions.ts';

const aimOf = async (page: Page) => (await tableState(page)).aim;

async function middleOf(control: Locator): Promise<Spot> {
  const { x, y, width, height } = await control.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

async function drawBack(page: Page): Promise<{ finger: Finger; from: Spot; to: Spot }> {
  const finger = await fingerOn(page);
  const [from, to] = await pullFor(page, { placement: 0, angle: 0, power: 6000 });
  await finger.down(from);
  await finger.move(to);
  await expect.poll(() => aimOf(page)).toMatchObject({ power: 6000 });
  return { finger, from, to };
}

describe.skipIf(!chromiumPath)('shooting', () => {
  const table = useTables();

  test.each(['touch', 'mouse', 'precision', 'keyboard'] as const)('a shot is taken exactly by %s', async (way) => {
    const page = await table();
    await playShot(page, BREAK, way);
    expect((await settled(page, 1)).hash).toBe(hashMatch(stepOf(start(), BREAK).after));
    expect(await acted(page)).toEqual([shotBy(0, BREAK)]);
  });

  test('a notice that comes during a pull moves the board only after the shot', async () => {
    const page = await table();
    const { finger } = await drawBack(page);
    const before = await boardOf(page).boundingBox();
    const notice = await page.locator('.table-banner').evaluateHandle((banner) => {
      const late = banner.appendChild(document.createElement('p'));
      late.style.height = '200px';
      return late;
    });
    expect(await boardOf(page).boundingBox()).toEqual(before);
    await finger.up();
    await expect.poll(() => boardOf(page).boundingBox()).not.toEqual(before);
    await notice.evaluate((late) => late.remove());
  });

  test('a flick that is let go at speed does not cost the next tap', async () => {
    const page = await table();
    const devtools = await page.context().newCDPSession(page);
    const [from, menu] = [
      await onScreen(page, { x: 0, y: 0 }),
      await middleOf(page.getByRole('button', { name: 'Menu' })),
    ];
    const touches = [
      ['touchStart', from],
      ...[1, 2, 3, 4, 5].map((step) => ['touchMove', { x: from.x, y: from.y + 25 * step }]),
      ['touchEnd'],
      ['touchStart', menu],
      ['touchEnd'],
    ];
    const began = Date.now() / 1000;
    for (const [i, [type, ...touchPoints]] of touches.entries()) {
      await devtools.send('Input.dispatchTouchEvent', { type, touchPoints, timestamp: began + i * 0.012 });
    }
    await page.getByRole('dialog').waitFor();
    expect(await acted(page)).toHaveLength(1);
  });

  const interruptions: Record<string, (page: Page, pull: Awaited<ReturnType<typeof drawBack>>) => Promise<unknown>> = {
    'coming back to where it began': (_, { finger, from }) => finger.move({ x: from.x + 5, y: from.y + 5 }),
    'a second finger on the board': (_, { finger, from }) => finger.addSecond({ x: from.x + 60, y: from.y }),
    'a second finger off the board': (_, { finger }) => finger.addSecond({ x: 100, y: 540 }),
    Escape: (page) => page.keyboard.press('Escape'),
    'a call taking the focus': (page) => page.evaluate(() => dispatchEvent(new Event('blur'))),
    'a switch to another app': (page) => setHidden(page, true).then(() => setHidden(page, false)),
    'a dialog opening': (page) => page.getByRole('button', { name: 'Rules' }).dispatchEvent('click'),
    'the turn running out': (page) => arrive(page, [{ type: 'pass', seat: 0 }]),
    'the phone being turned': (page) => {
      restoreAfterwards(page);
      return page.setViewportSize({ width: 568, height: 320 });
    },
  };
  test.each(Object.keys(interruptions))('a pull is cancelled by %s, and nothing is shot', async (name) => {
    const page = await table({ controlled: [0, 1] });
    const pull = await drawBack(page);
    await interruptions[name](page, pull);
    await expect.poll(() => aimOf(page)).toMatchObject({ power: 0 });
    if (!name.startsWith('coming back')) await pull.finger.move({ x: pull.to.x + 9, y: pull.to.y - 30 });
    await pull.finger.up();
    expect(await acted(page)).toEqual([]);
  });

  test('pointercancel shoots nothing, and the next pull works', async () => {
    const page = await table();
    await (await drawBack(page)).finger.cancel();
    await expect.poll(() => aimOf(page)).toMatchObject({ power: 0 });
    await playShot(page, NUDGE, 'touch');
    expect(await acted(page)).toEqual([shotBy(0, NUDGE)]);
  });

  test('the other mouse button cancels a pull', async () => {
    const page = await table();
    const [from, to] = await pullFor(page, BREAK);
    await mouseOn(page).down(from);
    await page.mouse.move(to.x, to.y);
    await page.mouse.down({ button: 'right' });
    await page.mouse.up({ button: 'right' });
    await page.mouse.up();
    expect(await acted(page)).toEqual([]);
  });

  test('on a 320 px screen full power is reached from the corners and edges, and the page stays put', async () => {
    const page = await table({ setup: { rules: 'practice' } });
    const finger = await fingerOn(page);
    const box = (await boardOf(page).boundingBox()) ?? { y: 0, height: 0 };
    const [top, bottom] = [box.y + 20, box.y + box.height - 20];
    const pulls = [
      [24, top, 2, top],
      [296, bottom, 318, bottom + 9],
      [160, top, 160, 2],
      [160, bottom, 160, 566],
    ];
    for (const [i, [x, y, toX, toY]] of pulls.entries()) {
      await drag(finger, { x, y }, { x: toX, y: toY });
      await settled(page, i + 1);
    }
    expect(await acted(page)).toMatchObject(pulls.map(() => ({ power: 10000 })));
    const moved = () => [scrollY, document.querySelector('main')?.scrollTop, visualViewport?.scale];
    expect(await page.evaluate(moved)).toEqual([0, 0, 1]);
  });

  test('the aim does not jump as the finger lifts', async () => {
    const page = await table();
    const devtools = await page.context().newCDPSession(page);
    const [from, to] = await pullFor(page, { placement: 0, angle: 0, power: 6000 });
    const now = Date.now() / 1000;
    for (const [type, touchPoints, after] of [
      ['touchStart', [from], 0],
      ['touchMove', [to], 0.2],
      ['touchMove', [{ x: to.x + 4, y: to.y - 3 }], 0.78],
      ['touchEnd', [], 0.8],
    ] as const) {
      await devtools.send('Input.dispatchTouchEvent', { type, touchPoints: [...touchPoints], timestamp: now + after });
    }
    await expect.poll(() => acted(page)).toMatchObject([{ angle: 0, power: 6000 }]);
  });

  test('the striker is placed by the slider or a tap on its line, and pulled back from where it stands', async () => {
    const page = await table();
    const finger = await fingerOn(page);
    await page.getByRole('slider', { name: 'Striker position' }).fill('-12000');
    expect((await aimOf(page)).placement).toBe(-12000);
    const striker = await onScreen(page, strikerStart(0, 15000));
    await drag(finger, striker);
    await drag(finger, striker, { x: striker.x, y: striker.y + 80 });
    await expect.poll(() => acted(page)).toMatchObject([{ placement: 15000, angle: 0 }]);
  });

  test.each(['touch', 'mouse'] as const)('a slow %s turns the aim finely, and the board says so', async (way) => {
    const page = await table();
    const [from, to] = await pullFor(page, { placement: 0, angle: 0, power: 2000 });
    const lift = await creep(page, way, [from, to], { x: -20, y: 0 });
    await page.getByText('Fine aim', { exact: true }).waitFor();
    await lift();
    await expect.poll(() => acted(page)).toMatchObject([{ power: expect.closeTo(2000, -2) }]);
    const [{ angle }] = await acted(page);
    expect(angle).toBeGreaterThan(1000);
    expect(angle).toBeLessThan(2000);
    expect(await page.locator('.board-fine').count()).toBe(0);
  });

  test.each(['striker', 'slider'])('a slow finger on the %s places it finely', async (handle) => {
    const page = await table();
    const from = await (handle === 'slider' ? middleOf(page.getByRole('slider')) : onScreen(page, strikerStart(0, 0)));
    const lift = await creep(page, 'touch', [from], { x: 40, y: 0 });
    await page.getByText('Fine placing').waitFor();
    await lift();
    // A quick finger would have taken it 80 to 100 mm.
    expect((await aimOf(page)).placement).toBeGreaterThan(1500);
    expect((await aimOf(page)).placement).toBeLessThan(3000);
  });

  test.each([65, -65])('a pull from the striker for a shot at %i° aims, and leaves it where it is', async (degrees) => {
    const page = await table();
    const { x, y } = await onScreen(page, strikerStart(0, 0));
    const [sin, cos] = [Math.sin, Math.cos].map((f) => f((degrees * Math.PI) / 180));
    const mouse = [0, 8, 12, 18, 26, 60, 90].map((length) => ({ x: x - length * sin, y: y + length * cos }));
    await drag(mouseOn(page), mouse[0], ...mouse.slice(1));
    await expect.poll(() => acted(page)).toMatchObject([{ placement: 0, angle: expect.closeTo(degrees * 1000, -2) }]);
  });

  test('a shot can be lined up, let go, adjusted, and then played by its button', async () => {
    const page = await table({ preferences: { lineUp: true } });
    const press = (name: string) => page.getByRole('button', { name }).dispatchEvent('click');
    await press('Shoot');
    const { finger, from, to } = await drawBack(page);
    await finger.up();
    // Neither a pull that is given up nor one that is interrupted loses it.
    await drag(finger, from, { x: to.x + 40, y: to.y }, from);
    await finger.down(from);
    await finger.move({ x: to.x + 40, y: to.y });
    await finger.cancel();
    await expect.poll(() => aimOf(page)).toEqual({ placement: 0, angle: 0, power: 6000 });

    const dial = await middleOf(page.getByRole('slider', { name: 'Aim dial' }));
    await drag(finger, dial, { x: dial.x + 40, y: dial.y });
    for (const name of ['Aim left', 'More power']) await press(name);
    expect(await acted(page)).toEqual([]);
    await press('Shoot');
    expect(await acted(page)).toEqual([shotBy(0, { placement: 0, angle: 11900, power: 6500 })]);
  });

  test('a striker on a coin says why, and cannot be shot in any way', async () => {
    const page = await table({ setup: { position: ON_BASELINE } });
    expect((await aimOf(page)).placement).toBe(4000);
    await page.getByRole('slider').fill('0');
    await page.getByText('The striker is touching a coin.').waitFor();
    await drag(await fingerOn(page), ...(await pullFor(page, BREAK)));
    for (const key of ['w', 'Space', 'Enter']) await boardOf(page).press(key);
    await playShot(page, NUDGE, 'precision');
    expect(await acted(page)).toEqual([]);
  });

  test('in icf a striker half over a base circle says so', async () => {
    const page = await table({ setup: { rules: 'icf' } });
    await page.getByRole('slider').fill('20000');
    expect(await page.locator('.board-problem').textContent()).toBe('Cover the red circle fully, or not at all.');
  });

  test('Space shoots only a shot that is lined up, and Escape puts it away', async () => {
    const page = await table();
    for (const key of ['d', 'Escape', 'Space']) await boardOf(page).press(key);
    expect([await acted(page), await aimOf(page)]).toEqual([[], { placement: 0, angle: 0, power: 5000 }]);
  });

  test('a number out of range is refused, not shot as some other number', async () => {
    const page = await table();
    await playShot(page, { ...BREAK, power: 25000 }, 'precision');
    expect(await acted(page)).toEqual([]);
    expect(await page.locator('input:invalid').getAttribute('aria-label')).toBe('Power in %');
    await page.getByRole('button', { name: 'More power' }).click();
    await page.getByRole('button', { name: 'Shoot' }).click();
    expect(await acted(page)).toEqual([shotBy(0, { ...BREAK, power: 5100 })]);
  });

  test("nothing is taken on somebody else's turn", async () => {
    const page = await table({ controlled: [1] });
    await drag(await fingerOn(page), { x: 160, y: 250 }, { x: 160, y: 350 });
    for (const key of ['w', 'Space']) await boardOf(page).press(key);
    expect([await acted(page), await page.getByRole('slider').isDisabled()]).toEqual([[], true]);
  });

  test.each([true, false])('four play on one device, with turning the board set to %s', async (turnBoard) => {
    const page = await table({ setup: { seats: 4 }, controlled: [0, 1, 2, 3], preferences: { turnBoard } });
    const shot = { placement: 9000, angle: 25000, power: 300 };
    for (const seat of [0, 1, 2, 3]) {
      expect((await settled(page, seat)).view).toBe(turnBoard ? seat : 0);
      await playShot(page, shot, 'touch');
    }
    expect(await acted(page)).toEqual([0, 1, 2, 3].map((seat) => shotBy(seat, shot)));
  });

  test('on the smallest phone the hint hides no coin', async () => {
    const page = await table({ preferences: { hintSeen: false, lineUp: true } });
    restoreAfterwards(page);
    await page.setViewportSize({ width: 320, height: 568 });
    const hint = await page.getByRole('region', { name: 'How to shoot' }).boundingBox();
    const farCushion = await onScreen(page, { x: 0, y: 370 * UNIT });
    expect(hint.y + hint.height).toBeLessThanOrEqual(farCushion.y + 1);
  });

  test('the hint follows a first-time player through three steps, and ends with the shot', async () => {
    const page = await table({ preferences: { hintSeen: false }, controlled: [0, 1] });
    const hint = page.getByRole('region', { name: 'How to shoot' });
    await hint.getByText('1 of 3').waitFor();
    await page.waitForFunction(() => document.activeElement?.matches('.board'));
    await page.getByRole('slider').fill('3000');
    await hint.getByText('2 of 3').waitFor();
    const { finger, to } = await drawBack(page);
    await hint.getByText('3 of 3').waitFor();
    await hint.getByText('aim finely').waitFor();
    // The waits only make it slower, which is all that a creep needs.
    for (let x = 2; x <= 14; x += 2) await page.waitForTimeout(50).then(() => finger.move({ x: to.x + x, y: to.y }));
    await hint.getByText('That’s fine aim').waitFor();
    await finger.up();
    expect([(await settled(page, 1)).asks, await hint.count()]).toEqual(['shot', 0]);
  });
});
