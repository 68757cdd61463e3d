import { describe, expect, test } from 'vitest';
import { chromiumPath } from '../../harness/browser.ts';
import { button, heading, link, localApp, savedGame, stored } from '../../harness/local-app.ts';
import { drag, fingerOn } from '../../harness/pointer.ts';
import { boardOf, myTurn, playShot, settled, tableState } from '../../harness/table.ts';
import { matchOf, playedByComputer, TAP } from '../../web/testing/matches.ts';

const middleOf = async (locator) => {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
};

describe.skipIf(!chromiumPath)('a tap does what its label said', () => {
  const open = localApp();
  const start = matchOf({ format: 'one-board', coins: [3, 3] });
  const steps = playedByComputer(start);

  test('a tap meant for Skip never undoes, Undo can be redone, and the keys stay with the board', async () => {
    const page = await open({ storage: savedGame('pass', start) });
    await page.goto('/pass');
    await playShot(page, TAP);
    await settled(page, 1);
    const undo = await middleOf(button(page, 'Undo'));
    const finger = await fingerOn(page);
    // Animations stand still, so that however slow the machine is, the moment after a change lasts.
    const devtools = await page.context().newCDPSession(page);
    const setRate = (playbackRate) => devtools.send('Animation.setPlaybackRate', { playbackRate });

    await setRate(0);
    await playShot(page, TAP);
    await settled(page, 2);
    await drag(finger, undo);
    // This finger comes down too soon, and lifts once Undo has settled.
    await finger.down(undo);
    await page.evaluate(() => document.getAnimations().map((animation) => animation.finish()));
    await finger.up();
    await setRate(1);
    await button(page, 'Menu').click();
    await button(page, 'Close').click();
    const { seq, hash } = await tableState(page);
    expect(seq).toBe(2);
    await page.keyboard.press('d');
    expect((await tableState(page)).aim.angle).toBe(2000);

    await button(page, 'Undo').click();
    await page.keyboard.press('Space');
    expect(await settled(page, 2)).not.toMatchObject({ hash });
    expect(await button(page, 'Redo').count()).toBe(0);
    const replaced = await tableState(page);
    for (const name of ['Undo', 'Undo', 'Redo', 'Redo']) await button(page, name).click();
    expect(await settled(page, 2)).toMatchObject({ hash: replaced.hash });
    expect((await stored(page, 'game:pass')).record.actions).toHaveLength(2);

    await button(page, 'Menu').press('Enter');
    await page.keyboard.press('Escape');
    await page.keyboard.press('a');
    expect((await tableState(page)).aim.angle).toBe(-2000);
  });

  test('a link that changes while the finger is down is not followed', async () => {
    const page = await open({ device: 'desktop' });
    await page.goto('/');
    const row = link(page, /^Practice/);
    await row.hover();
    await page.mouse.down();
    await row.evaluate((element) => element.setAttribute('href', '/top'));
    await page.mouse.up();
    expect(new URL(page.url()).pathname).toBe('/');
    await row.click();
    await page.waitForURL('**/top');
  });

  test('a typed shot outlasts a brush and Escape, and a swipe scrolls to Shoot', async () => {
    const page = await open({ device: 'smallPhone', storage: savedGame('pass', start) });
    await page.goto('/pass');
    await myTurn(page);
    await page.evaluate(() => document.documentElement.style.setProperty('font-size', '200%'));
    await page.getByLabel('Placement in mm').fill('−१२,५');
    await page.getByLabel('Angle in degrees').fill('١٢٫٥');
    await page.getByLabel('Power in %').fill('12,5');
    await page.keyboard.press('ArrowUp');
    const typed = { seq: 0, aim: { placement: -1250, angle: 12_500, power: 1350 } };
    expect(await tableState(page)).toMatchObject(typed);

    await page.locator('main').evaluate((main) => main.scrollTo(0, 0));
    const { x, y } = await middleOf(boardOf(page));
    const finger = await fingerOn(page);
    await drag(finger, { x, y }, { x: x + 12, y });
    await boardOf(page).press('Escape');
    await drag(finger, { x, y }, ...[40, 80, 120, 160].map((up) => ({ x, y: y - up })));
    await expect.poll(() => page.locator('main').evaluate((main) => main.scrollTop)).toBeGreaterThan(0);
    expect(await tableState(page)).toMatchObject({ ...typed, phase: 'idle' });

    await page.getByLabel('Power in %').fill('1,2,3');
    await page.keyboard.press('Enter');
    const said = await page.getByLabel('Power in %').evaluate((field) => field.validationMessage);
    expect([said, (await tableState(page)).phase]).toEqual(['Type a number from 0 to 100.', 'idle']);
  });

  test('a finished game keeps its address when another is started', async () => {
    const page = await open({ storage: savedGame('computer', start, steps) });
    await page.goto('/computer/replay?shot=2');
    await heading(page, `Shot 2 of ${steps.length}`).waitFor();
    const copied = page.url();
    await page.goto('/');
    await link(page, /^Computer/).tap();
    expect(await myTurn(page)).toMatchObject({ seq: 0 });
    await page.goto(copied);
    await heading(page, `Shot 2 of ${steps.length}`).waitFor();
    await page.goto('/');
    await link(page, 'More').tap();
    await link(page, 'Recent games').tap();
    await link(page, new RegExp(`Finished after ${steps.length} shots`)).tap();
    await button(page, 'Play again').waitFor();
    await page.goto('/computer/1-2/replay');
    await heading(page, 'No game here').waitFor();
  });

  test('Back and a reload never start a Quick match', async () => {
    const page = await open();
    await page.request.post('/api/players', { data: { name: 'Asha' } });
    await page.route('**/api/activity', (route) => route.fulfill({ json: { othersPlaying: true } }));
    await page.goto('/');
    await page.waitForFunction(() => localStorage.getItem('carrom:profile'));
    await link(page, 'Quick match').tap();
    await page.getByRole('timer').waitFor();
    await link(page, 'Back').tap();
    await link(page, 'Quick match').waitFor();
    await page.goBack();
    await button(page, 'Find an opponent').waitFor();
    await page.reload();
    await button(page, 'Find an opponent').waitFor();
  });

  test('a new recovery code says that it ends one that was never confirmed, and costs nothing if it is lost', async () => {
    const page = await open();
    await page.request.post('/api/players', { data: { name: 'Asha' } });
    const signIn = async (data) => (await page.request.post('/api/sessions', { data })).status();
    await page.goto('/settings');
    await button(page, 'Make a recovery code').click();
    await page.getByText('To use it, tap').waitFor();
    await page.keyboard.press('Escape');
    await button(page, 'Make a recovery code').click();
    await page.getByText('Your old code goes on working until').waitFor();
    const old = { code: await page.locator('.secret-code code').innerText() };
    await button(page, 'I have saved it').click();
    await page.getByText('Your old recovery code no longer works.').waitFor();

    await page.reload();
    await page.route('**/recovery-code/next', (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await button(page, 'Replace my recovery code').click();
    await page.getByRole('alert').waitFor();
    expect(await signIn(old)).toBe(201);

    await button(page, 'Replace my recovery code').click();
    const code = await page.locator('.secret-code code').innerText();
    await button(page, 'I have saved it').click();
    await page.getByText('Your old recovery code no longer works.').waitFor();
    expect([await signIn(old), await signIn({ code })]).toEqual([404, 201]);
  });
});
