import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { chromiumPath } from '../harness/browser.ts';
import { button, heading, link, localApp, savedGame, stored } from '../harness/local-app.ts';
import { myTurn, playShot, settled } from '../harness/table.ts';
import { chooseAction, computerSeed, parseRecord } from '../shared-sim/internal.ts';
import { valuesOf } from '../web/game/replay/shot-values.ts';
import { matchOf, playedByComputer, playOut, recordOf, shotIn, TAP } from '../web/testing/matches.ts';

const start = matchOf({ rules: 'casual', format: 'to-25' });
const steps = playedByComputer(start, 12);
const record = recordOf(start, steps, { players: ['Asha', 'Ben'] });

async function choose(page, content) {
  const buffer = Buffer.from(typeof content === 'string' ? content : JSON.stringify(content));
  await page.locator('input[type="file"]').setInputFiles({ name: 'match.json', mimeType: 'application/json', buffer });
}

const picture = (page) =>
  page.locator('.replay-stage').evaluate(async (stage) => {
    await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
    return [...stage.querySelectorAll('canvas')].at(-1).toDataURL();
  });

describe.skipIf(!chromiumPath)('the replay', () => {
  const open = localApp();

  test('steps, plays, scrubs and draws paths, and its address names the shot', async () => {
    const page = await open({ device: 'desktop', storage: savedGame('pass', start, steps) });
    await page.goto('/pass/replay?shot=3');
    await heading(page, 'Shot 3 of 12').waitFor();
    const third = await picture(page);
    await page.getByRole('switch', { name: 'Draw the paths' }).check();
    expect(await picture(page)).not.toBe(third);

    await button(page, 'Previous shot').click();
    await page.keyboard.press('ArrowLeft');
    await heading(page, 'Shot 1 of 12').waitFor();
    await page.getByRole('slider', { name: 'Shot' }).fill('10');
    await page.getByLabel('Speed').selectOption('4');
    await button(page, 'Play').click();
    await heading(page, 'Shot 12 of 12').waitFor();
    await button(page, 'Play').waitFor();

    await button(page, 'Earlier').click();
    await button(page, /^3 /).click();
    await page.waitForURL('**/pass/*/replay?shot=3');
    await page.reload();
    await heading(page, 'Shot 3 of 12').waitFor();
    expect(await picture(page)).toBe(third);
  });

  test('shows what Master would play, and lets you try it without changing the match', async () => {
    const page = await open({ storage: savedGame('pass', start, steps) });
    await page.goto('/pass/replay?shot=8');
    await button(page, 'Show a better shot').click();
    await heading(page, 'What Master would play').waitFor();
    const { before } = steps[7];
    const suggested = valuesOf(chooseAction(before, 'master', computerSeed(before)));
    expect(await page.locator('.shot-values dd').allInnerTexts()).toEqual(Object.values(suggested));
    await button(page, 'Play it').click();

    await button(page, 'Try it yourself').click();
    expect(await myTurn(page)).toMatchObject({ seq: 7, hash: steps[6].hash });
    const { placement, angle, power } = chooseAction(before, 'master', computerSeed(before));
    expect((await myTurn(page)).aim).toEqual({ placement, angle, power });
    await playShot(page, steps[7].action);
    expect(await settled(page, 8)).toMatchObject({ hash: steps[7].hash });
    await page.goBack();
    await heading(page, 'Shot 8 of 12').waitFor();
    expect((await stored(page, 'game:pass')).record.actions).toEqual(record.actions);
  });

  test('offers nothing worse than was played, tries a shot from before it, and counts no resignation', async () => {
    const byMaster = playOut(start, (match) =>
      match.seq < 2
        ? chooseAction(match, 'master', computerSeed(match))
        : { type: 'forfeit', seat: 0, reason: 'resigned' },
    );
    const page = await open({ storage: savedGame('pass', start, byMaster) });
    await page.goto('/pass/replay?shot=3');
    await heading(page, 'The match ends').waitFor();
    await button(page, 'Previous shot').click();
    await heading(page, 'Shot 2 of 2').waitFor();
    await button(page, 'Show a better shot').click();
    await heading(page, 'Master finds nothing better').waitFor();
    await button(page, 'Close').click();
    await button(page, 'Try it yourself').click();
    expect(await myTurn(page)).toMatchObject({ seq: 1 });
  });

  test('a downloaded match opens again from its file, names and all, and outlasts a reload', async () => {
    const page = await open({ storage: savedGame('pass', start, steps, { names: ['Asha', 'Ben'] }) });
    await page.goto('/pass/replay');
    const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download this match').click()]);
    const file = readFileSync(await download.path(), 'utf8');
    expect(JSON.parse(file)).toEqual(record);

    await link(page, 'Back').click();
    await page.goto('/replay');
    await choose(page, file);
    await heading(page, 'The start').waitFor();
    await page.reload();
    await page.getByRole('region', { name: 'Score' }).getByText('Ben').waitFor();
  });

  test('a bad file gets the reader’s own message, and an altered shot is named', async () => {
    const page = await open();
    await page.goto('/replay/file');
    const whole = JSON.stringify(record);
    for (const bad of ['', whole.slice(0, 300), 'PK\u0003\u0004', '{"version":9}', ' '.repeat(6 << 20)]) {
      await choose(page, bad);
      await page.getByRole('alert').getByText(parseRecord(bad).message).waitFor();
    }

    const actions = record.actions.map((action, index) => (index === 4 ? { ...action, angle: 90000 } : action));
    await choose(page, { ...record, actions });
    await page.getByText('The replay stops before shot 5.').waitFor();
    expect(await page.getByRole('slider', { name: 'Shot' }).getAttribute('max')).toBe('4');
  });

  test('any of 1,000 shots is on screen by the frame after it is asked for', async () => {
    const long = playOut(start, (match) => (match.seq < 1000 ? shotIn(match, TAP) : null));
    const page = await open();
    await page.goto('/replay');
    await choose(page, recordOf(start, long));
    const seen = await page.getByRole('slider', { name: 'Shot' }).evaluate(async (slider: HTMLInputElement) => {
      const shown = [];
      for (const shot of [1000, 17, 640]) {
        slider.valueAsNumber = shot;
        slider.dispatchEvent(new Event('input'));
        await new Promise(requestAnimationFrame);
        shown.push(document.querySelector('[aria-current="true"] .shot-number').textContent);
      }
      return shown;
    });
    expect(seen).toEqual(['1000', '17', '640']);
  });
});
