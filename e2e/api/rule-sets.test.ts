import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { codeOf, MISS, playOn, shoot, signUp, startMatch, viewOf } from '../../harness/players.ts';
import { startServer } from '../../harness/server.ts';
import { listen } from '../../harness/sockets.ts';
import { hashMatch, replay, UNIT } from '../../shared-sim/index.ts';

let server;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.stop());

const at = (id, x, y) => ({ id, x: x * UNIT, y: y * UNIT });
const FEW_COINS = { pieces: [at(0, 0, 100), at(1, -150, 100), at(10, 150, 100)], turn: 0, queen: { state: 'open' } };

async function expectReplays(player, view) {
  const { body: record } = await player.get(`/api/matches/${view.id}/record`).expect(200);
  expect(hashMatch(replay(record).match)).toBe(view.hash);
  return record;
}

test.for(['boards', 'casual', 'club', 'classic', 'freestyle', 'icf'])(
  'a board of %s is played to its end',
  async (rules) => {
    const { id, asha, players } = await startMatch(server.url, { rules, format: 'one-board', position: FEW_COINS });
    const view = await playOn(players, id, { level: 'hard' });
    expect(view).toMatchObject({ status: 'over', state: { setup: { rules, format: 'one-board' } } });
    await expectReplays(asha, view);
  },
);

test('practice has one seat and starts at once', async () => {
  const asha = await signUp(server.url, 'Asha');
  const { body } = await asha
    .post('/api/matches', { rules: 'practice', seat: 'toss', position: FEW_COINS })
    .expect(201);
  expect(body).toMatchObject({ status: 'playing', code: null, seat: 0, players: [{ name: 'Asha' }] });
  expect((await playOn([asha], body.id, { level: 'hard' })).state.result).toEqual({ winner: 0, reason: 'cleared' });
});

test.for([
  [{ rules: 'boards', format: 'to-25' }, /one-board.*best-of-three/],
  [{ rules: 'classic', format: 'three-games' }, /one-board.*best-of-three.*to-25/],
  [{ rules: 'practice', seats: 2 }, /seat/],
  [{ rules: 'practice', seat: 1 }, /one seat/],
  [{ pace: 'live', turnDays: 3 }, /shot clock/],
  [{ position: { ...FEW_COINS, pieces: [...FEW_COINS.pieces, at(2, -149, 100)] } }, /overlap/],
  [{ position: { ...FEW_COINS, queen: { state: 'covered', team: 0 } } }, /queen/],
])('%j is refused with its cause', async ([options, cause]) => {
  const asha = await signUp(server.url, 'Asha');
  const { body } = await asha.post('/api/matches', options).expect(422);
  expect(body).toMatchObject({ code: 'invalid_setup', detail: expect.stringMatching(cause) });
  expect((await asha.get('/api/matches')).body.matches).toEqual([]);
});

test('the host may take either seat, or toss for it', async () => {
  const asha = await signUp(server.url, 'Asha');
  const create = async (seat) => (await asha.post('/api/matches', { seat }).expect(201)).body;
  expect(await create(1)).toMatchObject({ seat: 1, host: 1, waiting: false, players: [null, { id: asha.id }] });
  const tossed = new Set();
  for (let tosses = 0; tosses < 60 && tossed.size < 2; tosses++) tossed.add((await create('toss')).seat);
  expect(tossed).toEqual(new Set([0, 1]));
});

describe('doubles', () => {
  async function lobby(guests = 3) {
    const players = await Promise.all(['Asha', 'Ben', 'Carla', 'Dev'].map((name) => signUp(server.url, name)));
    const { id, code } = (await players[0].post('/api/matches', { seats: 4, format: 'one-board' }).expect(201)).body;
    for (const guest of players.slice(1, guests + 1)) await guest.post(`/api/invites/${code}/accept`).expect(200);
    return { id, code, players, start: `/api/matches/${id}/start` };
  }

  test('nobody shoots until the host has confirmed the teams', async () => {
    const { id, players, start } = await lobby();
    const [asha, ben] = players;
    expect(await viewOf(asha, id)).toMatchObject({ status: 'open', code: null, waiting: true });
    expect(await codeOf(asha.post(`/api/matches/${id}/shots`, { seq: 0, ...MISS }))).toBe('409 not_started');
    expect(await codeOf(ben.post(start))).toBe('403 host_only');
    expect(await codeOf(asha.post(start, { players: [asha.id, asha.id, ben.id, ben.id] }))).toBe('409 stale');
  });

  test('the host arranges the teams, the turn goes round the four, and partners win together', async () => {
    const { id, players, start } = await lobby();
    const arranged = [2, 0, 1, 3].map((index) => players[index]);
    const order = { players: arranged.map((player) => player.id) };
    const { body } = await players[0].post(start, order).expect(200);
    expect(body).toMatchObject({
      status: 'playing',
      seat: 1,
      host: 1,
      players: arranged.map(({ name }) => ({ name })),
    });
    await players[0].post(start, order).expect(200, body);
    expect((await arranged[0].get('/api/matches')).body.matches).toMatchObject([{ id, seat: 0, waiting: true }]);

    for (const [seat, player] of arranged.entries()) expect((await shoot(player, id)).state.turn).toBe((seat + 1) % 4);
    await arranged[3].post(`/api/matches/${id}/resignation`).expect(200);
    const wins = await Promise.all(arranged.map(async (player) => (await player.get('/api/me')).body.record.wins));
    expect(wins).toEqual([1, 0, 1, 0]);
  });

  test('a guest who leaves the lobby frees their seat, and the match cannot start short', async () => {
    const { id, code, players, start } = await lobby();
    const socket = await listen(players[1], id);
    await players[1].delete(`/api/matches/${id}/seat`).expect(204);
    await players[1].get(`/api/matches/${id}`).expect(404);
    await socket.closed;
    expect(await viewOf(players[0], id)).toMatchObject({ code, players: [{}, null, {}, {}] });
    expect(await codeOf(players[0].post(start))).toBe('409 seats_free');
  });
});

describe('icf dues', () => {
  // White has eight coins down and owes one, so even a miss makes it pay.
  const owing = { rules: 'icf', position: { ...FEW_COINS, dues: [1, 0] } };

  test('at anytime pace the server places them in the same commit, so nobody waits', async () => {
    const { id, asha, ben } = await startMatch(server.url, owing);
    const socket = await listen(ben, id);
    const played = await shoot(asha, id);
    expect(played).toMatchObject({
      seq: 1,
      state: { expects: 'place' },
      following: [{ seq: 2, action: { type: 'place', seat: 1 } }],
    });

    const view = await viewOf(ben, id);
    expect(view).toMatchObject({
      autoPlace: true,
      hash: played.following[0].hash,
      state: { expects: 'shot', turn: 1, dues: [0, 0] },
    });
    expect(played.next).toEqual({ seq: 2, hash: view.hash, state: view.state });
    await expect.poll(() => socket.heard('action').map(({ seq }) => seq)).toEqual([1, 2]);
    await expectReplays(ben, view);
  });

  test.for([{ pace: 'live' }, { autoPlace: false }])('with %j the opponent places them', async (options) => {
    const { id, asha, ben } = await startMatch(server.url, { ...owing, ...options });
    expect((await shoot(asha, id)).following).toEqual([]);
    const place = (player, x) => player.post(`/api/matches/${id}/placements`, { seq: 1, x: x * UNIT, y: 0 });

    expect((await place(asha, 50).expect(409)).body.code).toBe('out_of_turn');
    expect((await ben.post(`/api/matches/${id}/shots`, { seq: 1, ...MISS }).expect(409)).body.code).toBe(
      'wrong_action',
    );
    for (const x of [0, 80]) expect((await place(ben, x).expect(422)).body.code).toBe('illegal_placement');

    const { body } = await place(ben, 50).expect(201);
    expect(body.outcome.returned).toMatchObject([{ x: 50 * UNIT, y: 0 }]);
    await place(ben, 50).expect(200, { seq: 2, hash: body.hash });
    await expectReplays(ben, await viewOf(ben, id));
  });

  test('a striker half on a base circle is refused', async () => {
    const { id, asha } = await startMatch(server.url, { rules: 'icf' });
    const { body } = await asha.post(`/api/matches/${id}/shots`, { ...MISS, seq: 0, placement: 20_000 }).expect(422);
    expect(body.detail).toMatch(/base circle/);
  });
});
