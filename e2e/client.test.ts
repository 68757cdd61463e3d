import { afterAll, beforeAll, expect, test } from 'vitest';
import { ApiError, Client } from '../client/index.ts';
import { MISS } from '../harness/players.ts';
import { startServer } from '../harness/server.ts';

let server;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.stop());

/** A client whose next requests meet these fates in order, on their way to the real server. */
async function clientWith(options = {}) {
  const fates = [];
  const client = new Client({
    baseUrl: server.url,
    ...options,
    fetch: (url, init) => (fates.shift() ?? ((send) => send()))(() => fetch(url, init)),
  });
  await client.createPlayer('Asha');
  return { client, fates };
}
const requestLost = () => Promise.reject(new TypeError('fetch failed'));
const answerLost = (send) => send().then(requestLost);
const gatewayDown = async () => new Response('<h1>Bad gateway</h1>', { status: 502 });
const hotelPage = async () =>
  new Response('<h1>Sign in to the Wi-Fi</h1>', { headers: { 'Content-Type': 'text/html' } });

test('it creates, joins, shoots, lists and resigns', async () => {
  const [{ client: asha }, { client: ben }] = [await clientWith(), await clientWith()];
  const { id, code, state } = await asha.createMatch({ rules: 'club' });
  expect(await ben.join(code)).toMatchObject({ id, seat: 1 });

  const { seq, hash, step } = await asha.shoot(id, state, MISS);
  expect(await ben.getMatch(id)).toMatchObject({ hash, state: step.after });
  expect((await ben.getRecord(id)).actions).toEqual([{ ...step.action, hash }]);
  expect(await ben.listMatches()).toMatchObject({ matches: [{ id, waiting: true, state: { seq } }], next: null });
  expect((await ben.resign(id)).state.result).toEqual({ winner: 0, reason: 'resigned' });
});

test('a shot is sent again until it is answered, and is stored once', async () => {
  const { client, fates } = await clientWith();
  const { id, state } = await client.createMatch();
  fates.push(requestLost, answerLost, gatewayDown, hotelPage);
  expect(await client.shoot(id, state, MISS)).toMatchObject({ seq: 1, step: { outcome: { verdict: 'missed' } } });
  expect(fates).toEqual([]);
  expect((await client.getRecord(id)).actions).toHaveLength(1);
});

test('a match on an engine that it lacks is refused in words, and nothing is sent', async () => {
  const { client, fates } = await clientWith();
  const { id, state } = await client.createMatch();
  fates.push(requestLost);
  const refusal = await client.shoot(id, { ...state, setup: { ...state.setup, engine: 999 } }, MISS).catch((e) => e);
  expect(refusal).toBeInstanceOf(ApiError);
  expect(refusal).toMatchObject({
    code: 'unknown_engine',
    temporary: false,
    message: expect.stringMatching(/999.*Update/),
  });
  expect(fates).toHaveLength(1);
});

test('a match whose answer is lost is made once', async () => {
  const { client, fates } = await clientWith();
  fates.push(answerLost);
  const { id } = await client.createMatch();
  expect((await client.listMatches()).matches).toMatchObject([{ id }]);
});

test('a refusal is an ApiError with the code and the detail, and is not tried again', async () => {
  const { client, fates } = await clientWith();
  const { id, state } = await client.createMatch();
  fates.push((send) => send(), requestLost);
  const error = await client.shoot(id, state, { ...MISS, power: 20_000 }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(ApiError);
  expect(error).toMatchObject({
    status: 400,
    code: 'malformed',
    message: 'The power must be at most 10000.',
    temporary: false,
  });
  expect(fates).toEqual([requestLost]);
});

test('it gives up after its retries, or when told to', async () => {
  const { client, fates } = await clientWith({ retries: 1 });
  const { id, state } = await client.createMatch();
  fates.push(requestLost, requestLost);
  await expect(client.shoot(id, state, MISS)).rejects.toMatchObject({ status: 0, code: 'network', temporary: true });

  const stopper = new AbortController();
  fates.push(() => requestLost(stopper.abort()));
  await expect(client.shoot(id, state, MISS, { signal: stopper.signal })).rejects.toMatchObject({ name: 'AbortError' });
  expect((await client.getRecord(id)).actions).toEqual([]);
});

test('a hash that is not its own is noticed, and the server counts it', async () => {
  const { client, fates } = await clientWith();
  const { id, state } = await client.createMatch();
  fates.push(async (send) => Response.json({ ...(await (await send()).json()), hash: 'f'.repeat(16) }));
  expect(await client.shoot(id, state, MISS)).toEqual({ seq: 1, hash: 'f'.repeat(16), step: null });
  expect(await server.context.metrics.registry.metrics()).toContain('carrom_hash_mismatches_total 1\n');
});

test('the two exports hold what we mean to keep, and no more', async () => {
  const client = await import('carrom-anytime/client');
  expect(Object.keys(client).sort()).toEqual(['ApiError', 'Client', 'ServiceClient', 'WebhookError', 'verifyWebhook']);
  expect(
    Object.keys(await import('carrom-anytime/sim'))
      .sort()
      .join(' '),
  ).toBe(
    'ENGINE UNIT applyAction checkPlacement chooseAction createMatch hashMatch makeRecord parseRecord replay replaySteps simulate trace',
  );
});
