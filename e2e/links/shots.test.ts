import { describe, expect, test } from 'vitest';
import { codeOfShot, readShotCode } from '../../common/shot-code.ts';
import { chromiumPath, setPreferences } from '../../harness/browser.ts';
import { button, heading, link } from '../../harness/local-app.ts';
import { deviceOf, newDevice } from '../../harness/online.ts';
import { startMatch } from '../../harness/players.ts';
import { drag, fingerOn } from '../../harness/pointer.ts';
import { playShot, settled } from '../../harness/table.ts';
import { expectAccessible, useVenue } from '../../harness/venue.ts';
import { chooseAction, createMatch, greatShotOf, STANDARD, takeStep } from '../../shared-sim/internal.ts';
import { DRILLS } from '../../web/solo/learn/drills.ts';

/** The first position in which the computer, at seat 0, makes a rebound and has more to play. */
function findRebound() {
  for (let seed = 1; ; seed++) {
    for (
      let { match } = createMatch({ rules: 'boards', format: 'one-board', seed, table: 'standard' });
      !match.result;
    ) {
      const { step } = takeStep(match, chooseAction(match, 'hard', match.seq));
      const isPlain = match.turn === 0 && match.white === 0 && match.queen.state === 'open' && !step.outcome.queen;
      if (isPlain && greatShotOf(step)?.kind === 'rebound') return step;
      match = step.after;
    }
  }
}

/** Stands in for the phone's share sheet, and keeps what it is given. */
const fitShareSheet = (page) =>
  page.addInitScript(() =>
    Object.assign(navigator, {
      canShare: () => true,
      async share({ files: [file], text }) {
        window.shared = {
          type: file.type,
          text,
          head: String.fromCharCode(...new Uint8Array(await file.slice(0, 1000).arrayBuffer())),
        };
      },
    }),
  );

async function send(page) {
  await page.evaluate('window.shared = null');
  await button(page, 'Send this shot').tap();
  await page.locator('.shot-clip :is(video, img)').waitFor();
  await button(page, 'Send').tap();
  return (await page.waitForFunction(() => window.shared)).jsonValue();
}

describe.skipIf(!chromiumPath)('a great shot', () => {
  const venue = useVenue();

  test('is named as it happens, is sent in two taps, and gets its link only once the board is over', async () => {
    const { before, action } = findRebound();
    const position = { pieces: before.pieces, turn: 0, queen: before.queen };
    const { id, asha, ben } = await startMatch(venue.server.url, { format: 'one-board', position });
    const { page } = await deviceOf(venue.browser, asha, 'smallPhone');
    await fitShareSheet(page);
    await page.goto(`${venue.server.url}/m/${id}`);
    await playShot(page, action);
    expect((await settled(page, 1)).sentence).toMatch(/^Rebound · You pocketed a coin/);

    const inPlay = await send(page);
    // Baseline H.264 in an MP4 whose index comes first.
    expect(inPlay).toEqual({ type: 'video/mp4', head: expect.stringMatching(/^.{4}ftyp.*moov.*avcC.B/s) });
    await page.waitForFunction(() => document.querySelector('video').currentTime > 0);
    const { duration } = await page.locator('video').evaluate(({ duration }) => ({ duration }));
    expect(duration > 2 && duration < 7).toBe(true);
    await page.getByText('A link to try it comes once this board is over.').waitFor();
    await page.addInitScript(() => delete window.VideoEncoder);
    await page.goto(`${venue.server.url}/m/${id}/replay?shot=1`);
    expect(await send(page)).toEqual({ type: 'image/jpeg', head: expect.stringMatching(/^\xff\xd8\xff/) });

    await ben.post(`/api/matches/${id}/resignation`).expect(200);
    await page.goto(`${venue.server.url}/m/${id}/result`);
    await page.getByText('The striker came off a cushion first.').scrollIntoViewIfNeeded();
    const [, url, code] = /^Can you make it\? (.*\/s\/(.*))$/.exec((await send(page)).text);
    await expectAccessible(page);
    const { placement, angle, power } = action;
    expect(readShotCode(code).stroke).toMatchObject({ pieces: before.pieces, shot: { placement, angle, power } });

    const preview = await (await fetch(url)).text();
    expect(preview).toContain('"og:title" content="Can you make this carrom shot?"');
    expect(preview).not.toMatch(new RegExp(`Asha|Ben|${id}`));
    const picture = await fetch(/"og:image" content="(.*?)"/.exec(preview)[1]);
    expect(picture.headers.get('content-type')).toBe('image/jpeg');
  });

  test('has a link that plays it for a stranger, lets them try it, and then offers a game', async () => {
    const { pieces, solution } = DRILLS.straight;
    const stroke = { table: STANDARD, pieces, side: 0, shot: solution };
    const url = `${venue.server.url}/s/${codeOfShot({ stroke, own: 'white', kind: 'thinCut', language: 'en' })}`;
    const { page } = await newDevice(venue.browser, venue.server.url, 'smallPhone');
    await page.goto(`${url}.`);
    await heading(page, 'Can you make it?').waitFor();
    await page.getByText('Pocket a white coin, in one shot.').waitFor();
    const board = page.locator('.board.asking');
    await board.waitFor();
    expect(await link(page, 'Invite a friend').count()).toBe(0);

    const { x, y, width } = await board.boundingBox();
    async function pull(degrees, length) {
      const from = { x: x + width / 2, y: y + width / 2 };
      const radians = (degrees * Math.PI) / 180;
      const to = { x: from.x - length * Math.sin(radians), y: from.y + length * Math.cos(radians) };
      await drag(await fingerOn(page), from, to);
    }
    await pull(170, 30);
    await page.getByText('Not this time.').waitFor();
    await pull(solution.angle / 1000, 80);
    await page.getByText('You made it!').waitFor();
    await link(page, 'Invite a friend').waitFor();
    await expectAccessible(page);

    await setPreferences(page.context(), { precision: true });
    await page.reload();
    await button(page, 'Shoot').click({ trial: true });
    for (const [i, value] of ['0', '30.07', '35'].entries())
      await page.locator('.number-field > input').nth(i).fill(value);
    await button(page, 'Shoot').click();
    await page.getByText('You made it!').waitFor();

    await page.goto(url.slice(0, -4));
    await heading(page, 'This link is not whole').waitFor();
    await page.goto(`/m/${(await startMatch(venue.server.url)).id}/replay?shot=1`);
    await page.getByText('Ask them to tap “Send this shot”').waitFor();
  });
});
