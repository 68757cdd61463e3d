import { describe, expect, test } from 'vitest';
import { pieceAt } from '../common/board/geometry.ts';
import { accessibilityFaults, chromiumPath, sidewaysOverflow } from '../harness/browser.ts';
import { button, heading, link, localApp, savedGame } from '../harness/local-app.ts';
import { MISS } from '../harness/players.ts';
import { drag, fingerOn } from '../harness/pointer.ts';
import { myTurn, playShot, settled, skipUntil } from '../harness/table.ts';
import { dailyBoard } from '../shared-sim/internal.ts';
import { boardHref, EMPTY_BOARD, readCode } from '../web/game/setup/set-board.ts';
import { matchOf, playedByComputer, recordOf } from '../web/testing/matches.ts';

async function expectSound(page) {
  expect([await accessibilityFaults(page), await sidewaysOverflow(page)]).toEqual([[], 0]);
}

describe.skipIf(!chromiumPath)('something to play while you wait', () => {
  const open = localApp();

  test("the daily board is the player's own day's, survives a reload, plays offline, and is sent with a name", async () => {
    const page = await open({ timezoneId: 'Pacific/Auckland', permissions: ['clipboard-read', 'clipboard-write'] });
    // Still Sunday in London, and Monday 5 January here.
    await page.clock.setSystemTime(new Date('2026-01-04T20:00:00Z'));
    await page.goto('/');
    await page.getByRole('link', { name: /Today’s board/ }).click();
    await page.getByText('Mon 5 Jan · Par 3').waitFor();
    await myTurn(page);
    await page.evaluate(() => {
      let filler = '';
      for (let size = 2 ** 23; size >= 1; size /= 2) {
        try {
          localStorage.setItem('filler', filler + 'x'.repeat(size));
          filler += 'x'.repeat(size);
        } catch {}
      }
    });
    await playShot(page, MISS, 'precision');
    await page.getByText('Storage is full.').waitFor();
    await page.reload();
    await settled(page, 1);
    await page.evaluate(() => localStorage.removeItem('filler'));
    await page.reload();
    await settled(page, 1);
    expect(await page.getByRole('button', { name: /Undo|Start again/ }).count()).toBe(0);

    await page.context().setOffline(true);
    for (const shot of dailyBoard(4).solution) {
      await myTurn(page);
      await playShot(page, shot, 'precision');
    }
    await skipUntil(page, heading(page, 'Cleared in 4'));
    await page.getByText('1 over the par of 3.').waitFor();
    await page.getByText('Yours is saved on this device.').waitFor();
    await button(page, 'Share').click();
    await page.getByText('Copied.').waitFor();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
      /5 Jan: 4 \(par 3\)\n⬜🟩🟩🟩\nhttp.*\/daily\/2026-01-05$/,
    );

    await page.context().setOffline(false);
    await page.getByLabel('Your name').fill('Asha');
    await page.route('**/attempts', (route) => route.abort());
    await button(page, 'Send my score').click();
    await page.getByText('Your score has not been sent yet. The server could not be reached.').waitFor();
    await page.unrouteAll();
    await page.getByRole('listitem', { name: '4: 1 player, you among them' }).waitFor();
    await expectSound(page);
    await link(page, 'A solution').click();
    await button(page, 'Next shot').click();
    await heading(page, 'Shot 1 of 3').waitFor();
    expect(await page.locator('main').innerText()).not.toMatch(/\bYou\b/);
    await page.goto('/daily/2026-01-05/practise');
    await playShot(page, MISS, 'precision');
    await page.reload();
    await settled(page, 1);
    await page.goto('/');
    await page.getByText('Cleared in 4. A new one tomorrow').waitFor();
    await page.goto('/daily/2026-01-06');
    await heading(page, 'No board for that day').waitFor();
  });

  test('a board is set by touch and by keys, says why it is refused, and is sent as a drill', async () => {
    const page = await open({ device: 'smallPhone' });
    await page.goto('/board');
    const stage = page.getByRole('application');
    const finger = await fingerOn(page);
    const within = async (locator, across, down) => {
      const { x, y, width, height } = await locator.boundingBox();
      return { x: x + across * width, y: y + down * height };
    };
    const piecesShown = () => readCode(new URL(page.url()).pathname.split('/')[2] ?? '').pieces?.map(({ id }) => id);
    const dragOn = async (name, across, down) =>
      drag(
        finger,
        await within(button(page, name), 0.5, 0.5),
        await within(stage, 0.5, 0.8),
        await within(stage, across, down),
      );

    await dragOn('White', 0.7, 0.3);
    await page.getByRole('radio', { name: 'Family' }).tap();
    await page.getByRole('radio', { name: 'Family', checked: true }).waitFor();
    await stage.scrollIntoViewIfNeeded();
    await dragOn('Black', 0.71, 0.3);
    await page.getByText('The ringed pieces overlap.').waitFor();
    expect(await button(page, 'Practise it').isDisabled()).toBe(true);
    await drag(finger, await within(stage, 0.72, 0.27), await within(stage, 0.7, 0.7), await within(stage, 0.7, 1.08));
    await page.getByText('needs a coin of each colour').waitFor();
    await expect.poll(piecesShown).toEqual([1]);

    await link(page, 'Back').click();
    await page.goto('/board');
    await button(page, 'Clear').click();
    await page.reload();
    await button(page, 'Undo').click();
    await expect.poll(piecesShown).toEqual([1]);

    await button(page, 'Black').focus();
    await page.keyboard.press('Enter');
    for (const key of ['ArrowLeft', 'Shift+ArrowUp']) await page.keyboard.press(key);
    await page.getByText('A black coin, 10 mm left and 1 mm beyond the middle.').waitFor({ state: 'attached' });
    await expectSound(page);

    await button(page, 'Send as a drill').click();
    await page.getByLabel('A line for them to read').fill('<b>Softly</b>, आशा');
    await page.getByLabel('Target, in shots').fill('0');
    await page.getByText('from 1 to 99').waitFor();
    await page.getByLabel('Target, in shots').fill('2');
    const address = await page.getByLabel('Link to this drill').inputValue();
    const pupil = await open();
    // As at the end of a sentence.
    await pupil.goto(`${address}).`);
    await pupil.getByText('<b>Softly</b>, आशा').waitFor();
    await pupil.getByText('Clear it in 2 shots').waitFor();
    await myTurn(pupil);
    await playShot(pupil, MISS, 'precision');
    await pupil.reload();
    await settled(pupil, 1);
    await button(pupil, 'Try again').click();
    await settled(pupil, 0);
    await pupil.goto(address.replace('/practise', '').slice(0, -9));
    await pupil.getByText('It has been cut short.').waitFor();
    for (const broken of ['%', '%E0%A4', '%zz']) {
      await pupil.goto(address.replace('/practise', '').replace(/.(?=.{9}$)/, broken));
      await pupil.getByText('It has been altered').waitFor();
    }
    await pupil.goto(`/board/${'A'.repeat(50_000)}`);
    await pupil.getByText('It is longer than any').waitFor();
  });

  test('a set board is cleared against its target, played against the computer, and offered in an invite', async () => {
    const page = await open();
    const pieces = [pieceAt(1, 100, 0), pieceAt(10, -295, -257)];
    const board = { ...EMPTY_BOARD, table: 'family', pieces, turn: 1 };
    await page.goto(boardHref({ ...board, pieces: pieces.slice(1), target: 1, note: 'Straight in.' }, 'practise'));
    await myTurn(page);
    await playShot(page, { placement: 0, angle: 30_070, power: 3500 }, 'precision');
    await skipUntil(page, page.getByText('Cleared in 1 shot: target met!'));

    await page.goto(boardHref(board, 'computer'));
    await myTurn(page);
    await playShot(page, MISS, 'precision');
    await page.locator('main.table:not([data-seq="0"]):not([data-seq="1"])').waitFor();

    await page.goto(boardHref(board, 'invite'));
    await page.getByLabel('Your name').fill('Asha');
    await button(page, 'Make the invite').click();
    await page.waitForURL(/\/m\/.*\/invite$/);
    const { matches } = await (await page.request.get('/api/matches')).json();
    expect(matches).toMatchObject([{ seat: 1, state: { turn: 1, pieces, setup: { table: 'family' } } }]);

    const guest = await open();
    await guest.goto(`/join/${matches[0].code}.`);
    await guest.getByText('From a set board').waitFor();
  });

  const start = matchOf({ rules: 'boards', format: 'one-board', coins: [4, 4] });
  const steps = playedByComputer(start, 500);

  test('one tap reviews a match, and its shots open to be tried again, edited and shared', async () => {
    const page = await open({ storage: savedGame('computer', start, steps) });
    await page.goto('/computer/result');
    await link(page, 'Review the match').click();
    await heading(page, 'The costliest misses').waitFor();
    await page
      .getByText(/drops .* in 10 with a steady hand/)
      .first()
      .waitFor();
    await expectSound(page);
    const seq = Number((await page.locator('.review-pick h3').first().innerText()).match(/\d+/)[0]);
    const workers = [];
    page.on('worker', (worker) => workers.push(worker.url()));
    await page.setViewportSize({ width: 320, height: 568 });
    await link(page, 'Watch it').last().click();
    await heading(page, 'Replay').waitFor();
    await expect.poll(async () => (await page.locator('.replay-stage').boundingBox()).y).toBeGreaterThanOrEqual(0);
    await page.goBack();
    await heading(page, 'The costliest misses').waitFor();
    expect(workers).toEqual([]);
    await link(page, 'Try it again').first().click();
    await settled(page, seq - 1);
    await link(page, 'Back to the replay').click();
    await heading(page, `Shot ${seq} of ${steps.length}`).waitFor();

    await link(page, 'Edit this board').click();
    await heading(page, 'Set up a board').waitFor();
    expect(readCode(new URL(page.url()).pathname.split('/')[2]).pieces).toHaveLength(
      steps[seq - 1].after.pieces.length,
    );
  });

  test.for([
    ['still in play', steps.slice(0, -1), 0],
    ['that is over', steps, 4],
  ])('a file of a match %s', async ([, played, ways]) => {
    const page = await open();
    await page.goto('/replay');
    const buffer = Buffer.from(JSON.stringify(recordOf(start, played)));
    await page
      .locator('input[type="file"]')
      .setInputFiles({ name: 'match.json', mimeType: 'application/json', buffer });
    await heading(page, 'The start').waitFor();
    await page.goto('/replay/file?shot=2');
    await heading(page, `Shot 2 of ${played.length}`).waitFor();
    const offered = /Try it yourself|Show a better shot|Edit this board|Review the match/;
    expect(await button(page, offered).or(link(page, offered)).count()).toBe(ways);
    for (const [query, title] of [
      ['try=2', 'Try it yourself'],
      ['review', 'Review'],
    ]) {
      await page.goto(`/replay/file?${query}`);
      await heading(page, ways > 0 ? title : 'Replay').waitFor();
    }
  });
});
