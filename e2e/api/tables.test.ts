import { afterAll, beforeAll, expect, test } from 'vitest';
import { caller, playOn, signUp, startMatch, viewOf } from '../../harness/players.ts';
import { startServer } from '../../harness/server.ts';
import { dailyBoard, ENGINE, hashMatch, replay } from '../../shared-sim/internal.ts';

const SERVICE_KEY = 'a-service-key-that-is-long-enough-for-this';

let server;
let asha;
beforeAll(async () => {
  server = await startServer({ SERVICE_KEY });
  asha = await signUp(server.url, 'Asha');
});
afterAll(() => server.stop());

test('a new match is on the newest engine, unless it names another', async () => {
  const setupOf = async (options) => (await asha.post('/api/matches', options).expect(201)).body.state.setup;
  expect(await setupOf({})).toEqual({
    rules: 'boards',
    format: 'best-of-three',
    seats: 2,
    seed: expect.any(Number),
    engine: ENGINE,
    table: 'standard',
    coins: [9, 9],
  });
  expect(await setupOf({ engine: 1 })).toMatchObject({ engine: 1 });
  expect(await setupOf({ coins: [3, 9], seat: 1 })).toMatchObject({ engine: 2, table: 'standard', coins: [3, 9] });
});

test.for([
  [{ table: 'snooker' }, /table/],
  [{ coins: [0, 9] }, /coins/],
  [{ coins: 5 }, /coins/],
  [{ table: 'family', engine: 1 }, /Engine 1 has no choice of table/],
  [{ coins: [5, 5], engine: 1 }, /Engine 1 has no choice of coins/],
  [{ rules: 'club', coins: [1, 1] }, /2 coins a side/],
  [{ engine: 3 }, /engine 3/],
])('%j is refused with its cause', async ([options, cause]) => {
  const { status, body } = await asha.post('/api/matches', options);
  expect([400, 422]).toContain(status);
  expect(body.detail).toMatch(cause);
});

test('an invite says whose handicap is whose', async () => {
  const { code } = (await asha.post('/api/matches', { table: 'family', coins: [3, 9], seat: 1 }).expect(201)).body;
  const { body } = await caller(server.url).get(`/api/invites/${code}`).expect(200);
  expect(body).toMatchObject({ table: 'family', coins: [3, 9], hostSeat: 1 });
});

test('an invite shows a set board until play on it has begun', async () => {
  const { position } = dailyBoard(4).setup;
  const { code } = (await asha.post('/api/matches', { position }).expect(201)).body;
  const shown = async () => (await caller(server.url).get(`/api/invites/${code}`).expect(200)).body.position;
  expect(await shown()).toEqual(position);
  await (await signUp(server.url, 'Ben')).post(`/api/invites/${code}/accept`).expect(200);
  expect(await shown()).toBeUndefined();
});

test.for(['family', 'tournament'])(
  'a match on %s ends and replays, and in its rematch each keeps their coins',
  async (table) => {
    const { id, ben, players } = await startMatch(server.url, { table, coins: [1, 3], format: 'one-board' });
    const ended = await playOn(players, id, { level: 'hard' });
    const { body: record } = await ben.get(`/api/matches/${id}/record`).expect(200);
    expect(hashMatch(replay(record).match)).toBe(ended.hash);

    const { body: offered } = await ben.post(`/api/matches/${id}/rematch`);
    const { seat, state } = await viewOf(ben, offered.id);
    expect([state.setup.table, state.setup.coins[seat], state.setup.coins[1 - seat]]).toEqual([table, 3, 1]);
  },
);

test('a host app chooses the table and the coins', async () => {
  const host = caller(server.url, SERVICE_KEY);
  for (const id of ['a', 'b']) await host.put(`/api/service/players/${id}`, { name: id }).expect(201);
  const { body } = await host
    .post('/api/service/matches', { players: ['a', 'b'], table: 'family', coins: [5, 4] })
    .expect(201);
  expect(body.state.setup).toMatchObject({ engine: 2, table: 'family', coins: [5, 4] });
  expect(body.state.pieces).toHaveLength(10);
});
