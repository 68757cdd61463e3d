// Remakes the README's picture from a real match on a real server. Run `npm run build` first.
import { mkdirSync } from 'node:fs';
import type { Browser, Page } from 'playwright-core';
import { packageFile } from '../api/core/package.ts';
import { DEVICES, launchBrowser, setPreferences } from '../harness/browser.ts';
import { deviceOf } from '../harness/online.ts';
import { playOn, signUp, type TestPlayer } from '../harness/players.ts';
import { startServer } from '../harness/server.ts';
import { myTurn, onScreen, pullFor } from '../harness/table.ts';
import { strikerStart } from '../shared-sim/engine/physics/geometry.ts';
import { chooseAction, type Match, type Shot } from '../shared-sim/index.ts';

type Game = { id: string; state: Match };

/** A match some shots in, with the turn at `turn`. */
async function gameUnderWay(host: TestPlayer, guestName: string, turn: number, rules = 'boards'): Promise<Game> {
  const guest = await signUp(host.url, guestName);
  const { id, code } = (await host.post('/api/matches', { rules }).expect(201)).body;
  await guest.post(`/api/invites/${code}/accept`).expect(200);
  const until = ({ state }: { state: Match }): boolean => state.seq >= 5 && state.turn === turn;
  return { id, state: (await playOn([host, guest], id, { level: 'easy', until })).state };
}

/** Slides the striker to a shot's place and pulls back, without letting go. */
async function holdShot(page: Page, shot: Shot): Promise<void> {
  const { aim } = await myTurn(page);
  const slide = await Promise.all([aim, shot].map(({ placement }) => onScreen(page, strikerStart(0, placement))));
  for (const [from, to] of [slide, await pullFor(page, shot)]) {
    await page.mouse.up();
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(to.x, to.y, { steps: 5 });
  }
}

async function photograph(
  browser: Browser,
  player: TestPlayer,
  style: string,
  pose: (page: Page) => Promise<unknown>,
): Promise<Buffer> {
  const colorScheme = style === 'midnight' ? 'dark' : 'light';
  const { context, page } = await deviceOf(browser, player, 'phone', { deviceScaleFactor: 2, colorScheme });
  await setPreferences(context, { style, guide: 'full' });
  await pose(page);
  await page.waitForTimeout(1000);
  return page.screenshot();
}

async function sideBySide(browser: Browser, shots: Buffer[], path: string): Promise<void> {
  const page = await browser.newPage({ viewport: { width: 1400, height: 1000 }, deviceScaleFactor: 1.25 });
  const style = `width: ${DEVICES.phone.viewport.width}px; border: 8px solid #15110d; border-radius: 28px`;
  const phones = shots.map((shot) => `<img style="${style}" src="data:image/png;base64,${shot.toString('base64')}">`);
  await page.setContent(
    `<main style="display: inline-flex; gap: 28px; padding: 28px; background: #e9dcc6">${phones.join('')}</main>`,
  );
  await page.locator('main').screenshot({ path, quality: 85 });
}

const [server, browser] = await Promise.all([startServer(), launchBrowser()]);
try {
  const asha = await signUp(server.url, 'Asha');
  const replayed = await gameUnderWay(asha, 'Dev', 1, 'icf');
  await gameUnderWay(asha, 'Meera', 0, 'classic');
  const { id, state } = await gameUnderWay(asha, 'Ben', 0);

  const shots = [
    await photograph(browser, asha, 'royal', (page) => page.goto('/', { waitUntil: 'networkidle' })),
    await photograph(browser, asha, 'royal', async (page) => {
      await page.goto(`/m/${id}`);
      await holdShot(page, chooseAction(state, 'hard', 1) as Shot);
    }),
    await photograph(browser, asha, 'midnight', async (page) => {
      await page.goto(`/m/${replayed.id}/replay?shot=1`);
      await page.getByText('Draw the paths').click();
    }),
  ];
  mkdirSync(packageFile('docs/pictures'), { recursive: true });
  await sideBySide(browser, shots, packageFile('docs/pictures/app.jpg'));
} finally {
  await browser.close();
  await server.stop();
}
