import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { chromiumPath } from '../../harness/browser.ts';
import { chooseFromMenu, control, deviceOf, newDevice, phrase } from '../../harness/online.ts';
import { shoot, startMatch } from '../../harness/players.ts';
import { startServer } from '../../harness/server.ts';
import { myTurn } from '../../harness/table.ts';
import { expectAccessible, useVenue } from '../../harness/venue.ts';
import { admin } from './testing/admin.ts';

describe.skipIf(!chromiumPath)('in the app', () => {
  /** A host's page that frames the address in its fragment, and keeps what it hears. */
  const host = createServer((_request, response) =>
    response
      .setHeader('Content-Type', 'text/html')
      .end(`<!doctype html><meta name="viewport" content="width=device-width">
      <body style="margin: 0"><iframe style="width: 320px; height: 420px; border: 0"></iframe><script>
      heard = [];
      onmessage = ({ data }) => heard.push(data);
      document.querySelector('iframe').src = location.hash.slice(1);</script>`),
  );
  const hostOrigin = (name = 'localhost') => `http://${name}:${host.address().port}`;
  beforeAll(() => once(host.listen(0, '127.0.0.1'), 'listening'));
  afterAll(() => host.close().closeAllConnections());

  const venue = useVenue(() => ({
    SITE_NAME: '<b>Riverside</b>',
    SITE_CONTACT: 'club@example.com',
    PRIVACY_URL: 'https://example.com/privacy',
    KEEP_MATCHES_DAYS: '90',
    CORS_ORIGINS: `https://chat.example, ${hostOrigin()}`,
  }));

  test('a player reports another from a match that ends meanwhile, and from a top list', async () => {
    const { id, asha, ben } = await startMatch(venue.server.url);
    await venue.server.context.prisma.computerTotal.create({ data: { playerId: ben.id, level: 'hard', wins: 3 } });
    const { page } = await deviceOf(venue.browser, asha, 'smallPhone');
    await page.goto(`/m/${id}`);
    await chooseFromMenu(page, 'Block or report');
    await control(page, 'Report Ben').click();
    await control(page, 'Send report').click();
    await page.getByRole('alert').getByText('Say what is wrong').waitFor();
    await page.getByLabel('What is wrong?').fill('Rude\nname');
    await ben.post(`/api/matches/${id}/resignation`).expect(200);
    await page.waitForURL('**/result');
    await control(page, 'Send report').click();
    await page.getByText('Your report has been sent').waitFor();

    await page.goto('/top?level=hard');
    await control(page, 'Report Ben').click();
    await page.getByLabel('What is wrong?').fill('Still there');
    await expectAccessible(page);
    await control(page, 'Send report').click();
    await page.getByText('Your report has been sent').waitFor();
    expect((await admin(venue.server, 'reports')).reports).toMatchObject([
      { player: { id: ben.id }, matchId: null, reason: 'Still there' },
      { player: { id: ben.id }, matchId: id, reason: 'Rude name' },
    ]);
  });

  test('Home says who runs the site, and a suspension is told on every screen and to the opponent', async () => {
    const { id, asha, ben } = await startMatch(venue.server.url);
    const { page } = await deviceOf(venue.browser, asha);
    const { page: bens } = await deviceOf(venue.browser, ben);
    await bens.goto(`/m/${id}`);
    await page.goto('/');
    await page.getByText(phrase('Run by <b>Riverside</b>')).waitFor();
    await page.getByText('Matches are removed 90 days after they end.').waitFor();
    expect(await control(page, 'Privacy').getAttribute('href')).toBe('https://example.com/privacy');

    await page.goto(`/m/${id}`);
    await myTurn(page);
    await admin(venue.server, 'suspend', { id: asha.id });
    const notice = page.locator('.strip', { hasText: 'You have been suspended' });
    expect(await notice.getByRole('link').getAttribute('href')).toBe('mailto:club@example.com');
    const cannotMove = bens.getByText(phrase('Asha is suspended from this site, and cannot move.'));
    await cannotMove.waitFor();
    await page.goto('/competitions');
    await page.waitForLoadState('networkidle');
    expect(await page.getByText('suspended').count()).toBe(1);
    // As on a device that has only its cookie left.
    await page.evaluate(() => localStorage.clear());
    for (const path of ['/', '/settings', '/daily', `/m/${id}`]) {
      await page.goto(path);
      await notice.waitFor();
      expect(await page.locator('body').innerText()).not.toMatch(/be reached|went wrong|I already play|First time/);
    }

    await admin(venue.server, 'unsuspend', { id: asha.id });
    await cannotMove.waitFor({ state: 'detached' });
    await page.evaluate(() => dispatchEvent(new Event('online')));
    await myTurn(page);
    expect(await notice.count()).toBe(0);
  });

  async function framed(player, id, origin = hostOrigin(), prepare = async () => {}) {
    const { ticket } = (await player.post('/api/tickets').expect(201)).body;
    const { page } = await newDevice(venue.browser, player.url);
    await prepare(page);
    const siteAnswered = page.waitForResponse('**/api/site');
    await page.goto(`${origin}/#${player.url}/m/${id}#ticket=${ticket}`);
    const board = await (await page.waitForSelector('iframe')).contentFrame();
    await (await siteAnswered).finished();
    const heard = async (type) => (await page.evaluate('heard')).filter((each) => each.type === `carrom.${type}`);
    return { page, board, heard };
  }

  test('a frame of 320 × 420 holds the whole table, and tells its parent how the match stands', async () => {
    const { id, asha, ben } = await startMatch(venue.server.url, { turnDays: 3 });
    const { page, board, heard } = await framed(asha, id);
    await myTurn(board);
    const layout = await board.evaluate(() => {
      const table = document.querySelector('.table');
      const outside = [...table.querySelectorAll('button, input, .status-sentence, .player')].filter((part) => {
        const { left, top, right, bottom } = part.getBoundingClientRect();
        return left < 0 || top < 0 || right > 320 || bottom > 420;
      });
      return {
        scrolls: table.scrollHeight > 420,
        outside: outside.length,
        board: table.querySelector('canvas').clientWidth,
      };
    });
    expect(layout).toMatchObject({ scrolls: false, outside: 0 });
    expect(layout.board).toBeGreaterThan(250);
    await expect.poll(() => heard('height')).toEqual([{ type: 'carrom.height', matchId: id, height: 580 }]);

    await shoot(asha, id);
    await expect
      .poll(() => heard('turn'))
      .toMatchObject([
        { seat: 0, yours: true, seq: 0 },
        { seat: 1, yours: false, seq: 1 },
      ]);
    await ben.post(`/api/matches/${id}/resignation`).expect(200);
    await expect.poll(() => heard('result')).toMatchObject([{ won: true, result: { winner: 0, reason: 'resigned' } }]);
    await expect.poll(async () => (await heard('height')).length).toBeGreaterThan(1);
    await admin(venue.server, 'void', { id });
    await expect
      .poll(async () => (await heard('result')).at(-1))
      .toMatchObject({ result: null, won: null, voided: true });
    await admin(venue.server, 'suspend', { id: asha.id });
    await expect.poll(() => heard('error')).toMatchObject([{ status: 403, code: 'suspended' }]);
    expect([(await page.evaluate('heard'))[0]]).toEqual(await heard('ready'));
  });

  test('a host that is listed later gets its frame on a device that has kept the old page', async () => {
    const first = await startServer();
    const { id, asha } = await startMatch(first.url);
    const { page } = await newDevice(venue.browser, first.url, 'phone', { serviceWorkers: 'allow' });
    await page.goto('/unsubscribe/old-link');
    await page.getByText('This site sends no email').waitFor();
    await page.waitForFunction(() => navigator.serviceWorker.controller?.state === 'activated');
    await first.stop();
    // The same site, so that the frame has the same service worker.
    const origin = hostOrigin('127.0.0.1');
    const second = await startServer({ ...first.env, PORT: `${first.port}`, CORS_ORIGINS: origin });
    onTestFinished(second.stop);
    const { ticket } = (await asha.post('/api/tickets').expect(201)).body;
    const [answer] = await Promise.all([
      page.waitForResponse(`${first.url}/m/${id}`),
      page.goto(`${origin}/#${first.url}/m/${id}#ticket=${ticket}`),
    ]);
    expect(answer.fromServiceWorker()).toBe(true);
    await page.frameLocator('iframe').locator('.table').waitFor();
  });

  test('a parent that is not listed hears nothing, even behind a proxy that drops the policy on framing', async () => {
    const { id, asha } = await startMatch(venue.server.url);
    const dropPolicy = (page) =>
      page.route(`${asha.url}/m/*`, async (route) =>
        route.fulfill({ contentType: 'text/html', body: await (await route.fetch()).text() }),
      );
    const { page, board } = await framed(asha, id, hostOrigin('127.0.0.1'), dropPolicy);
    await myTurn(board);
    await board.evaluate(() => setTimeout(() => parent.postMessage('last', '*')));
    await expect.poll(() => page.evaluate('heard')).toEqual(['last']);
  });
});
