import { describe, expect, test } from 'vitest';
import { startNotifiedMatch, takePushes, useWorld } from '../../harness/anytime.ts';
import { MISS, shoot, signUp, viewOf } from '../../harness/players.ts';
import { listen } from '../../harness/sockets.ts';
import { LAST_COIN, POT } from '../../web/testing/positions.ts';

const world = useWorld();

const refusal = async (request) => (await request).body.code;

async function afterBenResigns(options) {
  const table = await startNotifiedMatch(world, options);
  await table.ben.post(`${table.path}/resignation`).expect(200);
  return table;
}

describe('a rematch', () => {
  test('keeps the rules and the time limit, waits to be accepted, and the other side breaks', async () => {
    const { id, path, asha, ben } = await afterBenResigns({ rules: 'club', format: 'one-board', turnDays: 3 });
    const offer = (await asha.post(`${path}/rematch`).expect(200)).body;
    expect(offer).toMatchObject({ status: 'open', code: null, seat: 1, turnDays: 3, deadline: null });
    expect(offer.state).toMatchObject({ turn: 0, setup: { rules: 'club', format: 'one-board' } });
    expect((await viewOf(ben, id)).rematchId).toBe(offer.id);
    expect(await refusal(ben.post(`/api/matches/${offer.id}/shots`, { seq: 0, ...MISS }))).toBe('not_started');
    expect((await ben.post(`${path}/rematch`).expect(200)).body).toMatchObject({
      id: offer.id,
      status: 'playing',
      seat: 0,
    });
  });

  test('follows a challenge that was won before it was accepted', async () => {
    const { asha, ben } = await afterBenResigns();
    const challenge = { opponent: ben.id, format: 'one-board', position: LAST_COIN };
    const { id } = (await asha.post('/api/matches', challenge).expect(201)).body;
    await shoot(asha, id, POT);
    expect(await viewOf(ben, id)).toMatchObject({ status: 'over', players: [{}, { pending: true }] });
    await ben.post(`/api/matches/${id}/rematch`).expect(200);
    expect((await asha.post(`/api/matches/${id}/rematch`).expect(200)).body.status).toBe('playing');
  });

  test('that both tap at once, three times each, is one match', { repeats: 2 }, async () => {
    const { path, asha, players } = await afterBenResigns();
    const taps = await Promise.all(
      [...players, ...players, ...players].map((player) => player.post(`${path}/rematch`).expect(200)),
    );
    expect(new Set(taps.map(({ body }) => body.id)).size).toBe(1);
    expect((await asha.get('/api/matches')).body.matches.map(({ status }) => status).sort()).toEqual([
      'over',
      'playing',
    ]);
  });

  test('that was declined can be offered again', async () => {
    const { path, asha, ben } = await afterBenResigns();
    const first = (await asha.post(`${path}/rematch`)).body;
    await ben.post(`/api/matches/${first.id}/cancellation`).expect(200);
    const second = (await ben.post(`${path}/rematch`).expect(200)).body;
    expect(second.id).not.toBe(first.id);
    expect(second.players[1]).toMatchObject({ id: asha.id, pending: true });
  });

  test('is only for the players of a match that is over', async () => {
    const { path, asha } = await startNotifiedMatch(world);
    expect(await refusal(asha.post(`${path}/rematch`))).toBe('match_not_over');
    expect(await refusal((await signUp(world.server.url, 'Chen')).post(`${path}/rematch`))).toBe('match_not_found');
  });
});

describe('a challenge', () => {
  test('needs no code, counts as waiting, and starts when it is accepted', async () => {
    const { asha, ben, ashas } = await afterBenResigns();
    await takePushes(world, ashas);
    const { id, code } = (await asha.post('/api/matches', { opponent: ben.id }).expect(201)).body;
    expect(code).toBeNull();
    await shoot(asha, id);
    expect((await ben.get('/api/me')).body.waiting).toBe(1);
    expect((await ben.post(`/api/matches/${id}/acceptance`).expect(200)).body).toMatchObject({
      status: 'playing',
      waiting: true,
    });
    expect(await takePushes(world, ashas)).toEqual(['Ben joined: Ben is next to shoot.']);
  });

  test('cannot go to a stranger or oneself, or be piled up', async () => {
    const { asha, ben } = await afterBenResigns();
    const chen = await signUp(world.server.url, 'Chen');
    for (const { id } of [chen, asha])
      expect(await refusal(asha.post('/api/matches', { opponent: id }))).toBe('not_reachable');
    for (let sent = 0; sent < 3; sent++) await asha.post('/api/matches', { opponent: ben.id }).expect(201);
    expect(await refusal(asha.post('/api/matches', { opponent: ben.id }))).toBe('limit_reached');
  });
});

test('the head-to-head score counts finished matches, whichever seat each had', async () => {
  const { path, asha, ben } = await afterBenResigns();
  let last = path;
  for (const loser of [ben, asha, null]) {
    await asha.post(`${last}/rematch`).expect(200);
    last = `/api/matches/${(await ben.post(`${last}/rematch`)).body.id}`;
    await loser?.post(`${last}/resignation`).expect(200);
  }
  expect((await asha.get('/api/me/opponents')).body.opponents).toEqual([
    { player: { id: ben.id, name: 'Ben' }, wins: 2, losses: 1, blocked: false, friend: true },
  ]);
  expect((await ben.get(`/api/me/opponents/${asha.id}`)).body).toMatchObject({ wins: 1, losses: 2 });
});

test("a reaction is one of a few, on a shot that exists; it replaces the seat's last and notifies nobody", async () => {
  const { id, path, asha, ben, ashas } = await startNotifiedMatch(world);
  await shoot(asha, id);
  const board = await listen(asha, id);
  for (const emoji of ['😮', '👏']) await ben.put(`${path}/reactions`, { seq: 1, emoji }).expect(204);
  expect(await refusal(ben.put(`${path}/reactions`, { seq: 2, emoji: '👏' }))).toBe('no_such_action');
  expect(await refusal(ben.put(`${path}/reactions`, { seq: 1, emoji: '<b>' }))).toBe('malformed');

  expect((await asha.get(`${path}/reactions`)).body.reactions).toEqual([{ seq: 1, seat: 1, emoji: '👏' }]);
  await expect.poll(() => board.heard('reaction')).toHaveLength(2);
  expect(await takePushes(world, ashas)).toEqual([]);
  board.socket.close();
});

describe('a block', () => {
  test("stops challenges, rematches and invites both ways, and its maker's reactions, until it is lifted", async () => {
    const { path: ended, asha, ben } = await afterBenResigns();
    const { id } = (await asha.post('/api/matches', { opponent: ben.id })).body;
    await ben.post(`/api/matches/${id}/acceptance`).expect(200);
    await shoot(asha, id);
    const { code } = (await ben.post('/api/matches')).body;
    await ben.put(`/api/me/blocks/${asha.id}`).expect(204);
    expect((await ben.get('/api/me/blocks')).body.players).toEqual([{ id: asha.id, name: 'Asha' }]);
    expect((await asha.get(`/api/me/opponents/${ben.id}`)).body.blocked).toBe(false);

    const refusals = [
      asha.post('/api/matches', { opponent: ben.id }),
      ben.post('/api/matches', { opponent: asha.id }),
      asha.post(`${ended}/rematch`),
      asha.post(`/api/invites/${code}/accept`),
      ben.put(`/api/matches/${id}/reactions`, { seq: 1, emoji: '😂' }),
    ].map(refusal);
    expect(await Promise.all(refusals)).toEqual(Array(5).fill('not_reachable'));
    await shoot(ben, id);

    await ben.delete(`/api/me/blocks/${asha.id}`).expect(204);
    await asha.post(`${ended}/rematch`).expect(200);
  });

  test('cancels a challenge that is waiting', async () => {
    const { asha, ben } = await afterBenResigns();
    const { id } = (await asha.post('/api/matches', { opponent: ben.id })).body;
    await ben.put(`/api/me/blocks/${asha.id}`).expect(204);
    expect((await viewOf(asha, id)).status).toBe('cancelled');
  });
});
