import { readFile } from 'node:fs/promises';
import { describe, expect, onTestFinished, test } from 'vitest';
import { chromiumPath } from '../../harness/browser.ts';
import { chooseFromMenu, control } from '../../harness/online.ts';
import { MISS, shoot, signUp, startMatch, via, viewOf } from '../../harness/players.ts';
import { mouseOn } from '../../harness/pointer.ts';
import { spawnServer } from '../../harness/process.ts';
import { startProxy } from '../../harness/proxy.ts';
import { listen } from '../../harness/sockets.ts';
import { clusterUrl } from '../../harness/storage.ts';
import { myTurn, playShot, pullFor, settled, skipUntil } from '../../harness/table.ts';
import { expectAccessible } from '../../harness/venue.ts';
import { LAST_COIN, POT } from '../../web/testing/positions.ts';
import { presentOn, useNodes } from './testing/nodes.ts';
import { shows, tapShows, useDevices } from './testing/pages.ts';

const CLOCK_SECONDS = 90;
/** By turns from `LAST_COIN`. They move black coins about, and leave white's over its pocket. */
const KNOCKS = [
  { placement: -10_000, angle: 0, power: 1500 },
  { placement: 20_000, angle: 2000, power: 800 },
  { placement: -15_000, angle: -5000, power: 2000 },
  { placement: 10_000, angle: 10_000, power: 1200 },
];

describe.skipIf(!chromiumPath)('in the app', { timeout: 300_000 }, () => {
  const nodes = useNodes(1, () => ({ SHOT_CLOCK_SECONDS: `${CLOCK_SECONDS}` }));
  const openDevice = useDevices();

  async function sit(player, id) {
    const { page } = await openDevice(player);
    await page.goto(`/m/${id}`);
    return page;
  }

  async function badNetwork(url) {
    const proxy = await startProxy(Number(new URL(url).port));
    onTestFinished(() => proxy.stop());
    return proxy;
  }

  /** Seconds by which the clock on a page is ahead of the server's. */
  async function clockError(page, player, id) {
    const { deadline } = await viewOf(player, id);
    const shown = Number.parseInt(await page.getByRole('timer').textContent(), 10);
    const left = (Date.parse(deadline) - nodes.first.context.clock().getTime()) / 1000;
    return Math.abs(shown - Math.min(left, CLOCK_SECONDS));
  }

  test.skipIf(!clusterUrl)(
    "two phones on two nodes play through delays, a stall, cuts and a node's death, and end on the server's hash",
    async () => {
      const doomed = await spawnServer(nodes.first.env);
      onTestFinished(() => doomed.kill());
      const { id, asha, ben } = await startMatch(nodes.first.url, {
        pace: 'live',
        format: 'one-board',
        position: LAST_COIN,
      });
      const proxies = [await badNetwork(nodes.first.url), await badNetwork(doomed.url)];
      const pages = await Promise.all([asha, ben].map((player, seat) => sit(via(player, proxies[seat].url), id)));
      await Promise.all(pages.map((page) => page.getByRole('timer').waitFor()));
      for (const proxy of proxies) proxy.delayMs = 80;

      async function playWhile(trouble = async () => {}) {
        const { state } = await viewOf(asha, id);
        await playShot(pages[state.turn], KNOCKS[state.seq]);
        await trouble(state);
        await expect.poll(async () => (await viewOf(asha, id)).state.seq).toBe(state.seq + 1);
        const { hash } = await viewOf(asha, id);
        for (const page of pages) expect((await settled(page, state.seq + 1)).hash).toBe(hash);
      }
      await playWhile(async ({ turn }) => proxies[turn].cut());
      await playWhile(async () => {
        await doomed.kill();
        proxies[1].target = nodes.first.port;
      });
      await playWhile(async ({ turn }) => proxies[1 - turn].cut());

      // The opponent's connection stalls silently while the shot is played, and never comes back to life.
      const waiting = 1 - (await viewOf(asha, id)).state.turn;
      const warning = pages[waiting].getByText('Connection lost. Reconnecting…');
      await pages[waiting].getByRole('img', { name: 'Here' }).waitFor();
      proxies[waiting].stall();
      await playWhile(async () => {
        await warning.waitFor();
        await expectAccessible(pages[waiting]);
        proxies[waiting].cut();
        proxies[waiting].resume();
      });
      await warning.waitFor({ state: 'detached' });
      await expect.poll(() => clockError(pages[waiting], asha, id)).toBeLessThan(5);

      await playShot(pages[0], POT);
      await expect.poll(() => viewOf(asha, id)).toMatchObject({ status: 'over', timeouts: [0, 0] });
      const { hash } = await viewOf(asha, id);
      for (const page of pages) {
        await skipUntil(page, control(page, 'Replay'));
        await control(page, 'Replay').click();
        const [download] = await Promise.all([
          page.waitForEvent('download'),
          control(page, 'Download this match').click(),
        ]);
        const { actions } = JSON.parse(await readFile(await download.path(), 'utf8'));
        expect([actions.length, actions.at(-1).hash]).toEqual([KNOCKS.length + 1, hash]);
      }
    },
  );

  test('the shot clock is right on a phone whose own clock is five minutes out, and then can be stopped', async () => {
    const { id, asha, ben } = await nodes.startMatch({ pace: 'live' });
    const { page } = await openDevice(asha);
    await page.clock.setSystemTime(Date.now() + 300_000);
    await page.goto(`/m/${id}`);
    await shows(page, 'The clock starts once all are here.');
    await listen(ben, id);
    await nodes.advance(40_000);
    await expect.poll(() => clockError(page, asha, id)).toBeLessThan(5);

    for (let turn = 0; turn < 4; turn++) {
      while ((await viewOf(asha, id)).state.seq === turn) await nodes.advance(CLOCK_SECONDS * 1000);
    }
    await shows(page, 'One more time-out and you forfeit.');
    await chooseFromMenu(page, 'Ask to stop the clock');
    await shows(page, 'Waiting for Ben');
    await expectAccessible(page);
    await control(page, 'Undo').click();
    await expect.poll(async () => (await viewOf(ben, id)).wantsAnytime).toEqual([]);
    await ben.post(`/api/matches/${id}/offers`, { kind: 'stop-clock', step: 'offer' }).expect(200);
    await shows(page, 'Ben asks to stop the clock');
    await expectAccessible(page);
    await tapShows(control(page, 'Agree'), page, 'The clock is off.');
    expect(await page.getByRole('timer').count()).toBe(0);
  });

  test('an anytime match is live while both have it open: each sees the other, and their aim', async () => {
    const { id, asha, ben } = await nodes.startMatch();
    const page = await sit(asha, id);
    await page.getByRole('img', { name: 'Away' }).waitFor();
    const socket = await listen(ben, id);
    await page.getByRole('img', { name: 'Here' }).waitFor();

    for (const state of ['hidden', 'visible']) {
      await page.evaluate((value) => {
        Object.defineProperty(document, 'visibilityState', { value, configurable: true });
        document.dispatchEvent(new Event('visibilitychange'));
      }, state);
      await expect.poll(() => presentOn(socket)).toEqual(state === 'hidden' ? [1] : [0, 1]);
    }

    await myTurn(page);
    const [from, to] = await pullFor(page, { placement: 0, angle: 20_000, power: 6000 });
    const mouse = await mouseOn(page);
    await mouse.down(from);
    await mouse.move(to);
    const pulled = { seat: 0, seq: 0, pull: { angle: 20_000, power: 6000 } };
    await expect.poll(() => socket.heard('aim').at(-1)).toMatchObject(pulled);
    await page.keyboard.press('Escape');
    await expect.poll(() => socket.heard('aim').at(-1).pull).toBeNull();

    await shoot(asha, id);
    await settled(page, 1);
    const picture = () => page.locator('.table-square').screenshot();
    const before = await picture();
    socket.send({ type: 'aim', seq: 1, placement: 15_000, pull: { angle: -20_000, power: 8000 } });
    await expect.poll(async () => before.equals(await picture())).toBe(false);
    socket.socket.close();
    await page.getByRole('img', { name: 'Away' }).waitFor();
  });

  test('where sockets are blocked, the page says so and plays on', async () => {
    const { id, asha, ben } = await nodes.startMatch({ pace: 'live' });
    const proxy = await badNetwork(asha.url);
    proxy.blocksSockets = true;
    const [page, ashas] = await Promise.all([sit(via(ben, proxy.url), id), listen(asha, id)]);
    await page.getByRole('timer').waitFor();
    const { hash } = await shoot(asha, id);
    expect(await settled(page, 1)).toMatchObject({ hash, asks: 'shot' });
    await shows(page, 'Limited connection');
    expect(await control(page, 'Call').count()).toBe(0);
    expect(ashas.heard('presence').at(-1)).toMatchObject({ present: [0, 1], polling: [1] });
    await expectAccessible(page);

    await page.context().setOffline(true);
    await shows(page, 'The clock runs on.');
    await playShot(page, MISS);
    while ((await viewOf(asha, id)).state.seq === 1) await nodes.advance(CLOCK_SECONDS * 1000);
    await page.context().setOffline(false);
    await shows(page, 'Your last shot did not count. Your time had run out when it reached the server.');
  });

  test('quick match offers the computer after 20 seconds, cancels, pairs, and Leave asks before it forfeits', async () => {
    const { page } = await openDevice(nodes.first.url);
    const queued = () => nodes.first.context.prisma.search.count({ where: { matchId: null } });
    await page.clock.install();
    await page.goto('/quick');
    await page.getByLabel('Your name').fill('Asha');
    await expectAccessible(page);
    await control(page, 'Find an opponent').click();
    await expect.poll(queued).toBe(1);
    expect(await control(page, 'Play the computer').count()).toBe(0);
    await page.clock.fastForward(20_000);
    await control(page, 'Play the computer').waitFor();
    await expectAccessible(page);
    await control(page, 'Cancel').click();
    await expect.poll(queued).toBe(0);

    const ben = await signUp(nodes.first.url, 'Ben');
    async function meet(button) {
      await control(page, button).click();
      await expect.poll(queued).toBe(1);
      const found = async () => (await ben.put('/api/quick-match').expect(200)).body.match;
      await expect.poll(found).not.toBeNull();
      const { id } = await found();
      await page.waitForURL(`**/m/${id}`);
      return id;
    }
    await ben.post(`/api/matches/${await meet('Find an opponent')}/resignation`).expect(200);
    await shows(page, 'left before it began.');
    await expectAccessible(page);

    const id = await meet('Find another opponent');
    await listen(ben, id);
    await page.getByRole('timer', { name: 'Time left' }).waitFor();
    await chooseFromMenu(page, 'Leave');
    await shows(page, 'The other side wins');
    await expectAccessible(page);
    expect((await viewOf(ben, id)).status).toBe('playing');
    await control(page, 'Leave').click();
    await expect.poll(async () => (await viewOf(ben, id)).state.result?.reason).toBe('left');
    await page.goto(`/m/${id}/result`);
    await control(page, 'Find another opponent').click();
    await expect.poll(queued).toBe(1);
    await control(page, 'Cancel').click();
  });

  test('a watch link shows the match live and then as a replay, until it is revoked', async () => {
    const { id, asha, ben } = await nodes.startMatch({ format: 'one-board', position: LAST_COIN });
    const player = await sit(asha, id);
    await chooseFromMenu(player, 'Watch link');
    await control(player, 'Make a link').click();
    const link = await player.getByRole('textbox', { name: 'Watch link' }).inputValue();
    await expectAccessible(player);

    const { page } = await openDevice(nodes.first.url);
    await page.goto(link);
    await settled(page, 0);
    await shoot(asha, id, MISS);
    const { hash } = await shoot(ben, id, MISS);
    expect(await settled(page, 2)).toMatchObject({ hash, asks: 'nothing' });
    expect(await control(page, 'Call').count()).toBe(0);
    await expectAccessible(page);

    await shoot(asha, id, POT);
    expect((await settled(page, 3)).turn).toBe('Match over');
    await page.reload();
    await page.getByRole('heading', { name: 'Replay' }).waitFor();
    await expectAccessible(page);

    await player.goto(`/m/${id}/replay`);
    await control(player, 'Watch link').click();
    await control(player, 'Revoke the link').click();
    await shows(player, 'The link no longer works.');
    await shows(page, 'This link no longer works');
    await expectAccessible(page);
  });
});
