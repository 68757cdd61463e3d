import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { pieceAt } from '../common/board/geometry.ts';
import { chromiumPath, INSECURE_HOST } from '../harness/browser.ts';
import { button, heading, link, localApp, savedGame, stored } from '../harness/local-app.ts';
import { myTurn, playShot, settled, skipUntil } from '../harness/table.ts';
import { chooseAction, computerSeed, replay } from '../shared-sim/internal.ts';
import { matchOf, ONE_SHOT_FROM_A_WIN, TAP, WINNING_SHOT } from '../web/testing/matches.ts';

const FIXTURES = new URL('../web/solo/local/fixtures/', import.meta.url);
const almostWon = matchOf({ format: 'one-board', position: ONE_SHOT_FROM_A_WIN });

describe.skipIf(!chromiumPath)('play on one device', () => {
  const open = localApp();

  test('one tap plays the computer, in a worker and with no network, and a reload carries on', async () => {
    const page = await open({ serviceWorkers: 'allow' });
    await page.goto('/');
    await page.evaluate(() => navigator.serviceWorker.ready);
    await page.context().setOffline(true);
    await page.reload();
    await link(page, /^Computer Medium/).tap();
    await playShot(page, { ...TAP, power: 1 }, 'touch');
    await page.waitForFunction(() => {
      document.querySelector<HTMLElement>('.status-skip')?.click();
      return Number(document.querySelector<HTMLElement>('main.table')?.dataset.seq) >= 2;
    });
    expect(page.workers()).toHaveLength(1);

    await link(page, 'Back').tap();
    await page.getByText('Continue your game').waitFor();
    const { record } = await stored(page, 'game:computer');
    const asked = replay({ ...record, actions: record.actions.slice(0, 1) }).match;
    expect(record.actions[1]).toMatchObject(chooseAction(asked, 'medium', computerSeed(asked)));

    await page.goto('/computer');
    await page.getByText('Medium').waitFor();
    expect((await stored(page, 'game:computer')).record.actions.slice(0, 2)).toEqual(record.actions.slice(0, 2));
  });

  test('a second win in a row raises the level and the record, even if the page is reloaded mid-shot', async () => {
    const progress = { version: 1, value: { wins: 1, streak: 1, bestStreak: 1, run: 1, coinsPotted: 9 } };
    const page = await open({ storage: { ...savedGame('computer', almostWon), 'carrom:progress': progress } });
    await page.goto('/computer');
    await playShot(page, WINNING_SHOT, 'touch');
    await page.reload();
    await heading(page, 'You win!').waitFor();
    await page.getByText('The computer moves up to Hard').waitFor();
    expect(await page.getByRole('row', { name: 'Pot rate' }).innerText()).toContain('100%');

    await link(page, 'Back').tap();
    await link(page, 'More').tap();
    await heading(page, 'Your record').waitFor();
    expect(await page.getByRole('region', { name: 'Your record' }).getByRole('definition').allInnerTexts()).toEqual([
      '2',
      '0',
      '2',
      '10',
    ]);
    await link(page, 'Back').tap();
    await link(page, /^Computer Hard/).tap();
    expect(await myTurn(page)).toMatchObject({ seq: 0 });
    expect((await stored(page, 'game:computer')).computer.level).toBe('hard');
  });

  test('the set-up screen starts doubles with a computer partner, and resigning is a loss', async () => {
    const page = await open();
    await page.goto('/computer/new');
    await page.getByText('More options').click();
    for (const name of ['Easy', 'Doubles', 'Tournament rules', 'Three games'])
      await page.getByRole('radio', { name }).check();
    await page.getByText('House rules').first().click();
    await page.getByRole('radio', { name: /^Club/ }).check();
    await button(page, 'Start').click();
    await page.getByText('Partner').waitFor();
    expect(await stored(page, 'game:computer')).toMatchObject({
      computer: { level: 'easy', adaptive: false },
      record: { setup: { rules: 'club', format: 'one-board', seats: 4 } },
    });

    await button(page, 'Menu').click();
    await button(page, 'Resign').click();
    await page.getByRole('dialog', { name: 'Resign this game?' }).getByRole('button', { name: 'Resign' }).click();
    await skipUntil(page, page.getByRole('button', { name: 'Play again' }));
    expect(await stored(page, 'progress')).toMatchObject({ wins: 0, losses: 1, level: 'medium' });
  });

  test('the computer opens on the three cards, and the one picked is remembered', async () => {
    const page = await open({ device: 'smallPhone' });
    await page.goto('/computer');
    await page.getByRole('button', { name: /^Standard \d+ to \d+ turns each/, pressed: true }).waitFor();
    await button(page, /^Short \d/).tap();
    await heading(page, 'Short').waitFor();
    await playShot(page, TAP);
    await button(page, /^Short \d/).waitFor({ state: 'detached' });
    expect(await stored(page, 'game:computer')).toMatchObject({
      guide: 'short',
      record: { setup: { rules: 'boards', format: 'best-of-three', table: 'family', coins: [5, 5] } },
    });

    await page.goto('/computer/new');
    await page.getByRole('radio', { name: /^Short \d/, checked: true }).waitFor();
    await page.getByText('More options').click();
    await page.getByRole('radio', { name: 'Tournament rules' }).check();
    await page.getByRole('radio', { name: 'First to 25', checked: true }).waitFor();
    await page.getByText('Your own game: Tournament rules').waitFor();
  });

  test('over plain http, four pass a phone round: the board turns, Undo outlasts a reload, and a second tab follows', async () => {
    const page = await open({ host: INSECURE_HOST });
    await page.goto('/');
    expect(await page.evaluate(() => isSecureContext)).toBe(false);
    await link(page, /^Pass & play/).tap();
    await page.getByRole('radio', { name: 'Doubles' }).check();
    await page.getByLabel('Player 2').fill('Bina');
    await button(page, 'Start').tap();
    await playShot(page, TAP);
    const afterOne = await settled(page, 1);
    expect(afterOne).toMatchObject({ view: 1, turn: expect.stringContaining('Bina') });
    await playShot(page, TAP);
    expect(await settled(page, 2)).toMatchObject({ view: 2 });

    const otherTab = await page.context().newPage();
    await otherTab.goto('/pass');
    await settled(otherTab, 2);
    await button(otherTab, 'Undo').click();
    expect(await settled(page, 1)).toMatchObject({ hash: afterOne.hash, view: 1 });
  });

  test('practice keeps the best score', async () => {
    const position = { ...ONE_SHOT_FROM_A_WIN, pieces: [pieceAt(1, -220, 200)], points: [20, 0] };
    const page = await open({ storage: savedGame('practice', matchOf({ rules: 'practice', position })) });
    await page.goto('/practice');
    await playShot(page, WINNING_SHOT);
    await skipUntil(page, heading(page, 'Cleared in 21'));
    await page.goto('/');
    await link(page, /^Practice Best 21/).waitFor();
  });

  test.each([
    [
      'full',
      () =>
        Object.assign(Storage.prototype, {
          setItem() {
            throw new DOMException('', 'QuotaExceededError');
          },
        }),
    ],
    [
      'switched off',
      () =>
        Object.defineProperty(window, 'localStorage', {
          get() {
            throw new DOMException('', 'SecurityError');
          },
        }),
    ],
  ])('when storage is %s the board says so, and play goes on', async (state, breakStorage) => {
    const page = await open();
    await page.addInitScript(breakStorage);
    await page.goto('/practice');
    await page.getByText(`Storage is ${state}`).waitFor();
    await playShot(page, TAP);
    const { hash } = await settled(page, 1);
    await link(page, 'Back').tap();
    await link(page, /^Practice/).tap();
    expect(await myTurn(page)).toMatchObject({ seq: 1, hash });
  });

  test('a save from a newer release is left alone until the player replaces it', async () => {
    const page = await open({ storage: { 'carrom:game:practice': { version: 2, value: 'from the future' } } });
    await page.goto('/practice');
    await page.getByText('saved by a newer version').waitFor();
    expect(await stored(page, 'game:practice')).toBe('from the future');
    await button(page, 'New game').tap();
    expect(await myTurn(page)).toMatchObject({ seq: 0 });
  });

  test.each(readdirSync(FIXTURES))('everything that a browser saved in %s still opens', async (file) => {
    const storage = JSON.parse(readFileSync(new URL(file, FIXTURES), 'utf8'));
    const page = await open({ storage });
    for (const mode of ['computer', 'pass', 'practice']) {
      const { record } = storage[`carrom:game:${mode}`].value;
      await page.goto(`/${mode}`);
      expect((await myTurn(page)).hash).toBe(record.actions.at(-1).hash);
    }

    await page.goto('/');
    const { wins, losses, bestStreak, coinsPotted, practiceBest } = storage['carrom:progress'].value;
    await link(page, new RegExp(`^Practice Best ${practiceBest}`)).waitFor();
    await link(page, 'More').tap();
    await heading(page, 'Your record').waitFor();
    const figures = await page.getByRole('region', { name: 'Your record' }).getByRole('definition').allInnerTexts();
    expect(figures.map(Number)).toEqual([wins, losses, bestStreak, coinsPotted]);
    expect(await page.locator('html').getAttribute('data-style')).toBe(storage['carrom:preference:style'].value);

    await page.goto('/pass/new');
    expect(await page.getByLabel('Player 1').inputValue()).toBe(storage['carrom:choices:pass'].value.names[0]);
  });
});
