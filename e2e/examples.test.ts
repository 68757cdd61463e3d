import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { chromiumPath, INSECURE_HOST, openDevice } from '../harness/browser.ts';
import { MISS, sendAction, signUp, viewOf } from '../harness/players.ts';
import { freePort } from '../harness/ports.ts';
import { carrom } from '../harness/process.ts';
import { need } from '../harness/programs.ts';
import { startServer } from '../harness/server.ts';
import { myTurn, playShot, settled } from '../harness/table.ts';
import { useBrowser } from '../harness/venue.ts';
import { SERVICE_KEY, WEBHOOK_SECRET } from '../harness/webhook-receiver.ts';
import { chooseAction } from '../shared-sim/index.ts';

const run = promisify(execFile);
const tsx = (example, ...args) => [process.execPath, ['--import', 'tsx', `examples/${example}`, ...args]];

describe('with a plain server', () => {
  let server;
  beforeAll(async () => {
    server = await startServer({ RATE_LIMITS: 'on' });
  });
  afterAll(() => server.stop());

  test('the bot joins by code and plays a match to its end', async () => {
    const asha = await signUp(server.url, 'Asha');
    const { id, code } = (await asha.post('/api/matches', { format: 'one-board', seat: 1 }).expect(201)).body;
    const bot = run(...tsx('bot.ts', server.url, code));
    onTestFinished(() => void bot.child.kill());

    let view;
    do {
      view = await vi.waitUntil(async () => {
        const latest = await viewOf(asha, id);
        return (latest.waiting || latest.status === 'over') && latest;
      }, 60_000);
      if (view.waiting)
        await sendAction(asha, id, view.state, chooseAction(view.state, 'medium', view.state.seq)).expect(201);
    } while (view.status !== 'over');
    expect((await bot).stdout).toBe(view.state.result.winner === 0 ? 'I won.\n' : 'I did not win.\n');
  });

  test.skipIf(!need('curl'))('the curl script plays a match whose record replays', async () => {
    const { stdout, stderr } = await run('bash', ['examples/match.sh', server.url], {
      env: { ...process.env, no_proxy: '*' },
    });
    expect(stderr.match(/^Shot \d: (?!undefined)\w+$/gm)).toHaveLength(4);
    expect(await carrom(['replay', '-'], {}, stdout)).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/Asha won by resignation/),
    });
  });
});

describe.skipIf(!chromiumPath)('the host app, on another site', () => {
  let server;
  let host;
  let hostPort;
  let hostOrigin;
  const held = useBrowser();
  beforeAll(async () => {
    hostPort = await freePort();
    hostOrigin = `http://localhost:${hostPort}`;
    const WEBHOOK_URL = `http://127.0.0.1:${hostPort}/webhook`;
    server = await startServer({
      SERVICE_KEY,
      WEBHOOK_SECRET,
      WEBHOOK_URL,
      CORS_ORIGINS: hostOrigin,
      OPEN_SIGN_UP: 'off',
    });
    const env = { CARROM_URL: server.url, SERVICE_KEY, WEBHOOK_SECRET, PORT: String(hostPort) };
    host = spawn(...tsx('host-app.ts'), { env, stdio: ['ignore', 'pipe', 'inherit'] });
    await once(host.stdout, 'data');
  });
  afterAll(async () => {
    host.kill();
    await server.stop();
  });

  async function signInAs(name) {
    const device = await openDevice(held.browser);
    const traffic = [];
    device.page.on('request', (request) => traffic.push(request.url() + JSON.stringify(request.headers())));
    await device.page.goto(hostOrigin);
    await device.page.getByRole('link', { name: `Sign in as ${name}` }).click();
    return { ...device, traffic, board: await (await device.page.waitForSelector('iframe')).contentFrame() };
  }

  test('signs two users in, shows each the board, and tells them of their turn by its webhook', async () => {
    const [asha, ben] = [await signInAs('Asha'), await signInAs('Ben')];
    await myTurn(asha.board);
    await playShot(asha.board, { ...MISS, power: 1500 }, 'precision');

    const [seenByAsha, seenByBen] = [await settled(asha.board, 1), await settled(ben.board, 1)];
    const { hash } = await server.context.prisma.match.findFirstOrThrow();
    expect([seenByAsha.hash, seenByBen.hash]).toEqual([hash, hash]);
    await expect.poll(() => ben.page.locator('output').first().textContent()).toMatch(/^Your turn: Asha /);

    for (const { context, page, board, traffic, problems } of [asha, ben]) {
      expect(await context.cookies()).toEqual([]);
      expect(board.url()).not.toContain('ticket');
      expect(traffic.join() + (await page.content())).not.toContain(SERVICE_KEY);
      expect(problems).toEqual([]);
    }
  });

  test('refuses a forged webhook', async () => {
    const headers = {
      'Content-Type': 'application/json',
      'webhook-id': 'x',
      'webhook-timestamp': String(Math.floor(Date.now() / 1000)),
      'webhook-signature': 'v1,AAAA',
    };
    expect((await fetch(`http://127.0.0.1:${hostPort}/webhook`, { method: 'POST', headers, body: '{}' })).status).toBe(
      400,
    );
  });

  test('can neither frame the board nor call the API from an origin that is not listed', async () => {
    const { context, page, problems } = await openDevice(held.browser);
    const call = () =>
      page.evaluate((url) => fetch(`${url}/api/push/key`).then(({ status }) => status, String), server.url);
    await page.goto(hostOrigin);
    expect(await call()).toBe(200);

    await page.goto(`http://${INSECURE_HOST}:${hostPort}/chat/asha`);
    expect(await call()).toContain('Failed to fetch');
    await expect.poll(() => problems.join()).toContain('frame-ancestors');
    // That breach was the point, and must not fail the test afterwards.
    await context.close();
    problems.length = 0;
  });
});

test('every block of code in docs/build/host-apps.md is taken from an example', () => {
  const squeeze = (code) => code.replace(/\s+/g, ' ').trim();
  const examples = squeeze(
    readdirSync('examples')
      .map((name) => readFileSync(`examples/${name}`, 'utf8'))
      .join(''),
  );
  const blocks = [
    ...readFileSync('docs/build/host-apps.md', 'utf8').matchAll(/^```(?:ts|bash|html)\n(.*?)^```/gms),
  ].map(([, code]) => code);
  expect(blocks.length).toBeGreaterThan(4);
  expect(blocks.filter((code) => !examples.includes(squeeze(code)))).toEqual([]);
});
