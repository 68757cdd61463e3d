// Remakes the pictures in the README and the players' manual, from real matches on a real server.
// Run `npm run build` first.
import { mkdirSync } from 'node:fs';
import type { Page } from 'playwright-core';
import type { CompetitionView } from '../api/competitions/schemas.ts';
import { packageFile } from '../api/core/package.ts';
import { DEVICES, launchBrowser, setPreferences } from '../harness/browser.ts';
import { control, deviceOf, newDevice } from '../harness/online.ts';
import { playOn, signUp, type TestPlayer } from '../harness/players.ts';
import { startServer } from '../harness/server.ts';
import { myTurn, onScreen, pullFor, skipUntil } from '../harness/table.ts';
import { strikerStart } from '../shared-sim/engine/physics/geometry.ts';
import { chooseAction, type Match, type Shot } from '../shared-sim/index.ts';

type Game = { id: string; state: Match };
type Pose = (page: Page) => Promise<unknown>;

/** A match some shots in, with the turn at `turn`. */
async function gameUnderWay(host: TestPlayer, guestName: string, turn: number, rules = 'boards'): Promise<Game> {
  const guest = await signUp(host.url, guestName);
  const { id, inviteToken } = (await host.post('/api/matches', { rules, seatLink: true }).expect(201)).body;
  await guest.post(`/api/invites/${inviteToken}/accept`, { seatLink: true }).expect(200);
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

/** A league of five after four fixtures, each given up by the worse seed. */
async function leagueUnderWay(organiser: TestPlayer): Promise<string> {
  const { id, code } = (await organiser.post('/api/competitions', { name: 'Club league', kind: 'league' }).expect(201))
    .body;
  const path = `/api/competitions/${id}`;
  const players = [organiser];
  for (const name of ['Chitra', 'Farid', 'Gita', 'Hari']) {
    const player = await signUp(organiser.url, name);
    await player.post(`/api/competition-invites/${code}/accept`).expect(200);
    players.push(player);
  }
  await organiser.post(`${path}/start`).expect(200);
  for (let played = 0; played < 4; played++) {
    const { fixtures }: CompetitionView = (await organiser.get(path).expect(200)).body;
    const [fixture] = fixtures.filter(({ status }) => status === 'playing');
    const [, loser] = players.filter((player) => fixture.players.includes(player.id));
    await loser.post(`/api/matches/${fixture.matchId}/resignation`).expect(200);
  }
  return id;
}

const [server, browser] = await Promise.all([startServer(), launchBrowser()]);

/** A phone's screen, signed in as `player` or as nobody. */
async function photograph(player: TestPlayer | null, pose: Pose, style = 'royal'): Promise<Buffer> {
  const options = { deviceScaleFactor: 2, colorScheme: style === 'midnight' ? 'dark' : 'light' } as const;
  const { context, page } = await (player
    ? deviceOf(browser, player, 'phone', options)
    : newDevice(browser, server.url, 'phone', options));
  await setPreferences(context, { style, guide: 'full' });
  await pose(page);
  await page.waitForTimeout(1000);
  const shot = await page.screenshot();
  await context.close();
  return shot;
}

async function sideBySide(name: string, shots: Buffer[], deviceScaleFactor = 0.75): Promise<void> {
  const page = await browser.newPage({ viewport: { width: 1400, height: 1000 }, deviceScaleFactor });
  const style = `width: ${DEVICES.phone.viewport.width}px; border: 8px solid #15110d; border-radius: 28px`;
  const phones = shots.map((shot) => `<img style="${style}" src="data:image/png;base64,${shot.toString('base64')}">`);
  await page.setContent(
    `<main style="display: inline-flex; gap: 28px; padding: 28px; background: #e9dcc6">${phones.join('')}</main>`,
  );
  await page.locator('main').screenshot({ path: packageFile(`docs/pictures/${name}.jpg`), quality: 85 });
  await page.close();
}

const open =
  (path: string): Pose =>
  (page) =>
    page.goto(path, { waitUntil: 'networkidle' });

try {
  mkdirSync(packageFile('docs/pictures'), { recursive: true });
  const asha = await signUp(server.url, 'Asha');
  const replayed = await gameUnderWay(asha, 'Dev', 1, 'icf');
  const aimed = await gameUnderWay(asha, 'Meera', 0);
  const told = await gameUnderWay(asha, 'Ben', 1);

  const home = await photograph(asha, open('/'));
  const aiming = await photograph(asha, async (page) => {
    await page.goto(`/m/${aimed.id}`);
    await holdShot(page, chooseAction(aimed.state, 'hard', 1) as Shot);
  });
  const drawPaths: Pose = async (page) => {
    await page.goto(`/m/${replayed.id}/replay?shot=1`);
    await page.getByText('Draw the paths').click();
    await page.evaluate(() => scrollTo(0, 0));
  };
  await sideBySide('app', [home, aiming, await photograph(asha, drawPaths, 'midnight')], 1.25);
  await sideBySide('aiming', [aiming]);

  const telling = await photograph(asha, async (page) => {
    await page.goto(`/m/${told.id}`);
    await skipUntil(page, control(page, 'Tell Ben'));
  });
  const turnLink: string = (await asha.post(`/api/matches/${told.id}/turn-link`).expect(200)).body.url;
  await sideBySide('turn-link', [telling, await photograph(null, open(turnLink))]);

  const linking = await photograph(asha, async (page) => {
    await page.goto('/settings');
    await control(page, 'Link another device').click();
    await page.getByRole('img', { name: /QR code/ }).waitFor();
  });
  await sideBySide('link-device', [linking]);
  await sideBySide('league', [await photograph(asha, open(`/c/${await leagueUnderWay(asha)}`))]);
} finally {
  await browser.close();
  await server.stop();
}
