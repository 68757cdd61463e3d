import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Frame, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { chromiumPath, openDevice, setPreferences } from '../../harness/browser.ts';
import { passFrames } from '../../harness/canvas.ts';
import { control, deviceOf, playerOn, skipToResult } from '../../harness/online.ts';
import { MISS, signUp, startMatch, type TestPlayer } from '../../harness/players.ts';
import { drag, fingerOn, type Spot } from '../../harness/pointer.ts';
import { listen } from '../../harness/sockets.ts';
import { myTurn, onScreen, playShot, settled, tableState } from '../../harness/table.ts';
import { expectAccessible, useVenue } from '../../harness/venue.ts';
import { strikerStart } from '../../shared-sim/internal.ts';

async function framesOf(page: Page): Promise<Frame[]> {
  await page.locator('iframe').first().waitFor();
  const elements = await page.locator('iframe').elementHandles();
  return Promise.all(elements.map(async (element) => (await element.contentFrame()) as Frame));
}

describe.skipIf(!chromiumPath)('pages that play as someone other than the visitor', () => {
  let framed: string[] = [];
  let hostUrl: string;
  const host = createServer((_request, response) => {
    const frames = framed.map((url) => `<iframe src="${url}" width="390" height="740"></iframe>`);
    response.setHeader('Content-Type', 'text/html').end(frames.join(''));
  });
  beforeAll(async () => {
    await once(host.listen(0, '127.0.0.1'), 'listening');
    hostUrl = `http://127.0.0.1:${(host.address() as AddressInfo).port}`;
  });
  afterAll(() => void host.close());
  const venue = useVenue(() => ({ CORS_ORIGINS: hostUrl }));

  const ticketed = async (player: TestPlayer, id: string) =>
    `${venue.server.url}/m/${id}#ticket=${(await player.post('/api/tickets')).body.ticket}`;

  test('another site frames a match for two of its users, by ticket and with no cookie', async () => {
    const { id, asha, ben } = await startMatch(venue.server.url);
    const { page, context, problems } = await deviceOf(
      venue.browser,
      await signUp(venue.server.url, 'Visitor'),
      'desktop',
    );
    const cookiesSent: Promise<string | null>[] = [];
    context.on('requestfinished', (request) => {
      if (request.url().includes('/api/')) cookiesSent.push(request.headerValue('cookie').catch(() => null));
    });
    framed = [await ticketed(asha, id), await ticketed(ben, id)];
    await page.goto(hostUrl);
    const frames = await framesOf(page);
    await playShot(frames[0], MISS);
    await settled(frames[1], 1);
    expect(frames.map((frame) => frame.url())).toEqual([0, 1].map(() => `${venue.server.url}/m/${id}`));

    // Each frame is still its own player after a reload.
    await Promise.all(frames.map((frame) => frame.goto(frame.url())));
    expect(await Promise.all(frames.map((frame) => settled(frame, 1)))).toMatchObject([{ view: 0 }, { view: 2 }]);

    const linksIn = (frame: Frame) =>
      frame.locator('a').evaluateAll((links) => links.map((a) => a.getAttribute('href')));
    await frames[1].getByRole('button', { name: 'Menu' }).click();
    expect(await linksIn(frames[1])).toEqual([`/m/${id}/replay`]);
    await ben.post(`/api/matches/${id}/resignation`);
    await skipToResult(frames[0]);
    expect(await linksIn(frames[0])).toEqual([`/m/${id}/replay`]);
    expect(new Set(await Promise.all(cookiesSent))).toEqual(new Set([null]));
    expect(problems).toEqual([]);
  });

  test('a host can make the frame dark and leave out block, report and watch, which outlasts a reload', async () => {
    const { id, asha, ben } = await startMatch(venue.server.url);
    const { page } = await openDevice(venue.browser, 'desktop');
    framed = [(await ticketed(asha, id)).replace('#', '?theme=dark&hide=block,report,watch#'), await ticketed(ben, id)];
    await page.goto(hostUrl);
    const frames = await framesOf(page);
    async function seenIn(frame: Frame) {
      const offered = await frame.getByRole('button', { name: /^(Block|Report)|watch/i }).count();
      return [offered, await frame.locator('html').getAttribute('data-theme')];
    }
    for (const frame of frames) await frame.getByRole('button', { name: 'Menu' }).click();
    await frames[1].getByRole('dialog').waitFor();
    expect(await seenIn(frames[0])).toEqual([0, 'dark']);
    expect(await seenIn(frames[1])).toEqual([2, 'system']);

    await ben.post(`/api/matches/${id}/resignation`);
    await frames[0].goto(`${venue.server.url}/m/${id}/result`);
    await frames[0].getByRole('link', { name: 'Replay' }).waitFor();
    expect(await seenIn(frames[0])).toEqual([0, 'dark']);
  });

  test('in a small frame a call lies over neither the board nor its controls', async () => {
    const { id, asha, ben } = await startMatch(venue.server.url);
    const { page, context } = await openDevice(venue.browser, 'desktop');
    await setPreferences(context, { hintSeen: true });
    framed = [await ticketed(asha, id)];
    await page.goto(hostUrl);
    const [frame] = await framesOf(page);
    const caller = await listen(ben, id);
    for (const [width, height] of [
      [320, 420],
      [320, 320],
      [480, 320],
    ]) {
      await page.locator('iframe').evaluate((box, size) => Object.assign(box, size), { width, height });
      async function ring() {
        caller.send({ type: 'signal', to: 0, data: { kind: 'in', id: 'call' } });
        if (!(await frame.locator('.strip.ringing').isVisible())) return 'no call yet';
        return frame.evaluate(() => {
          const parts = [...document.querySelectorAll('.strip.ringing, .table .board, .table-controls')];
          const boxes = parts.map((part) => part.getBoundingClientRect());
          const meet = (a, b) =>
            a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
          return boxes.map(
            (box) => box.bottom <= innerHeight && !boxes.some((other) => other !== box && meet(box, other)),
          );
        });
      }
      await expect.poll(ring, { interval: 250, message: `${width} × ${height}` }).toEqual([true, true, true]);
    }
  });

  test('a used ticket, no ticket, and a ticket for someone with no seat are each refused clearly', async () => {
    const { id, asha } = await startMatch(venue.server.url);
    const used = await ticketed(asha, id);
    await asha.post('/api/tickets/redemption', { ticket: used.split('=')[1] }).expect(201);
    framed = [used, `${venue.server.url}/m/${id}`, await ticketed(await signUp(venue.server.url, 'Mallory'), id)];
    // The cookie would let each of them in, were it used.
    const { page } = await deviceOf(venue.browser, asha, 'desktop');
    await page.goto(hostUrl);
    const alerts = await Promise.all((await framesOf(page)).map((frame) => frame.getByRole('alert').textContent()));
    expect(alerts[0]).toContain('has been used already');
    expect(alerts[1]).toContain('not signed in here');
    expect(alerts[2]).toContain('you have no seat');
  });

  test('the demo plays a real match, shows three hashes agreeing, and leaves the visitor as they were', async () => {
    const { server, browser } = venue;
    const visitor = await openDevice(browser, 'desktop', { baseURL: server.url });
    const { page, context } = visitor;
    await page.goto('/new');
    await page.getByLabel('Your name').fill('Visitor');
    await control(page, 'Get my invite link').click();
    await control(page, 'Break now').waitFor();
    await page.goto('/');
    await page.getByText('Your matches').waitFor();
    await page.waitForFunction(() => ['list', 'opponents'].every((key) => localStorage[`carrom:player:${key}`]));
    const before = await context.storageState();

    await control(page, 'More').click();
    await control(page, 'See both sides in a demo').click();
    const phones = await framesOf(page);
    await playShot(phones[0], { placement: -1200, angle: 179_000, power: 500 }, 'mouse');
    await playShot(phones[1], { placement: 0, angle: 1500, power: 9000 }, 'mouse');
    await expect.poll(() => page.getByText('All three agree').count()).toBe(2);

    const matchId = new URL(phones[0].url()).pathname.split('/')[2];
    const [stored] = await server.context.prisma.action.findMany({ where: { matchId, seq: 2 } });
    const shown = await page.getByRole('listitem').first().getByRole('definition').allTextContents();
    expect(shown).toEqual(['0', '1500', '9000', stored.hash, stored.hash, stored.hash]);
    await Promise.all(phones.map((phone) => settled(phone, 2)));
    await expectAccessible(page);
    await control(page, 'Send a test push').click();
    await page
      .getByRole('status')
      .getByText(/notification/i)
      .waitFor();

    expect(await context.storageState()).toEqual(before);
    expect((await playerOn(visitor, server.url)).name).toBe('Visitor');
    await page.goto('/');
    const standIns = { seats: { some: { matchId } }, deleted: false };
    await expect.poll(() => server.context.prisma.player.count({ where: standIns })).toBe(0);
    expect(visitor.problems).toEqual([]);
  });

  test('on a phone a swipe over the board scrolls the page, and only a pull from the striker shoots', async () => {
    const { page } = await openDevice(venue.browser, 'phone', { baseURL: venue.server.url });
    await page.goto('/demo');
    const [phone] = await framesOf(page);
    await myTurn(phone);
    const finger = await fingerOn(page);
    async function swipe(start: Spot, by: number): Promise<void> {
      const { x, y } = await onScreen(phone, start);
      await drag(finger, { x, y }, ...[0.3, 0.6, 1, 1].map((share) => ({ x, y: y + by * share })));
    }
    await swipe({ x: 0, y: 0 }, -90);
    await page.waitForFunction(() => scrollY > 0);
    expect(await tableState(phone)).toMatchObject({ seq: 0, phase: 'idle' });

    // Once the page has stopped gliding.
    const place = () => onScreen(phone, { x: 0, y: 0 });
    await expect.poll(async () => (await place()).y - (await passFrames(page, 5).then(place)).y).toBe(0);
    await swipe(strikerStart(0, 0), 90);
    await settled(phone, 1);
  });
});
