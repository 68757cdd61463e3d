import { describe, expect, test } from 'vitest';
import { useWorld } from '../../harness/anytime.ts';
import { caller, MISS, playOn, shoot, signUp, startMatch, viewOf } from '../../harness/players.ts';
import { listen } from '../../harness/sockets.ts';
import { clusterUrl, embeddedStorage } from '../../harness/storage.ts';
import { applyAction, hashMatch, replay } from '../../shared-sim/index.ts';

describe.for(['embedded', 'PostgreSQL'])('on the %s database', (kind) => {
  const it = test.skipIf(kind === 'PostgreSQL' && !clusterUrl);
  const world = useWorld(kind === 'embedded' ? embeddedStorage() : {});

  it('the host breaks before the guest arrives, and the guest finds the break waiting', async () => {
    const [asha, ben] = [await signUp(world.server.url, 'Asha'), await signUp(world.server.url, 'Ben')];
    const { body: invite } = await asha.post('/api/matches').expect(201);
    expect(invite).toMatchObject({ seat: 0, status: 'open', pace: 'anytime', players: [{ name: 'Asha' }, null] });
    expect(invite.state.setup).toMatchObject({ rules: 'boards', format: 'best-of-three' });

    const played = await shoot(asha, invite.id);
    const typed = ` ${invite.code.slice(0, 3)}-${invite.code.slice(3)}`.toLowerCase();
    const { body: joined } = await ben.post(`/api/invites/${encodeURIComponent(typed)}/accept`).expect(200);
    expect(joined).toMatchObject({
      id: invite.id,
      seat: 1,
      status: 'playing',
      code: null,
      hash: played.hash,
      waiting: true,
    });
    await ben.post(`/api/invites/${invite.code}/accept`).expect(200, joined);
  });

  it('a shot is one row of integers, and its answer is what the simulation gives', async () => {
    const { id, asha } = await startMatch(world.server.url);
    const shot = { placement: -1234, angle: 2500, power: 9000 };
    const expected = applyAction((await viewOf(asha, id)).state, { type: 'shot', seat: 0, ...shot });
    const before = Date.now();

    const hash = hashMatch(expected.match);
    expect(await shoot(asha, id, shot)).toEqual({
      seq: 1,
      hash,
      outcome: expected.outcome,
      state: expected.match,
      following: [],
    });
    const rows = await world.server.context.prisma.action.findMany({ where: { matchId: id } });
    expect(rows).toMatchObject([{ seq: 1, seat: 0, type: 'shot', ...shot, hash }]);
    const [{ at }] = await world.server.context.prisma.$queryRaw`
      SELECT (extract(epoch FROM at) * 1000)::float8 AS at FROM actions WHERE match_id = ${id}::uuid`;
    expect(at).toBeGreaterThanOrEqual(before);
    expect(at).toBeLessThanOrEqual(Date.now());
  });

  it('a best-of-three is played to its end, and its record replays to the same hash', async () => {
    const { id, players, ben } = await startMatch(world.server.url);
    const view = await playOn(players, id);
    expect(view).toMatchObject({ status: 'over', waiting: false });
    expect(view.state.boards[view.state.result.winner]).toBe(2);

    const { body: record } = await ben.get(`/api/matches/${id}/record`).expect(200);
    expect(record.actions.every((action) => action.hash)).toBe(true);
    expect(hashMatch(replay(record).match)).toBe(view.hash);
    const { body: tail } = await ben.get(`/api/matches/${id}/record?after=5`).expect(200);
    expect(tail.actions).toEqual(record.actions.slice(5));
  });

  it('a shot sent again gets the stored answer, however much has happened since', async () => {
    const { id, asha, ben } = await startMatch(world.server.url);
    const { seq, hash } = await shoot(asha, id);
    await shoot(ben, id);
    await ben.post(`/api/matches/${id}/resignation`).expect(200);
    await asha.post(`/api/matches/${id}/shots`, { seq: 0, ...MISS }).expect(200, { seq, hash });
    await ben.post(`/api/matches/${id}/shots`, { seq: 0, ...MISS }).expect(409);
  });

  it('the socket says where the match stands, then tells of each action and each other change', async () => {
    const { id, asha, ben } = await startMatch(world.server.url);
    const socket = await listen(ben, id);
    expect(socket.messages[0]).toMatchObject({ type: 'sync', seq: 0 });

    const { hash } = await shoot(asha, id);
    await expect
      .poll(() => socket.heard('action'))
      .toMatchObject([{ seq: 1, hash, action: { type: 'shot', seat: 0, ...MISS } }]);
    await asha.patch('/api/me', { name: 'Asha R' }).expect(200);
    const { rev, players } = await viewOf(ben, id);
    await expect.poll(() => socket.heard('changed')).toEqual([{ type: 'changed', rev }]);
    expect(players[0].name).toBe('Asha R');
  });

  it('"your turn" reaches the push service signed and encrypted', async () => {
    const { id, asha, ben } = await startMatch(world.server.url);
    const inbox = world.push.subscribe();
    await ben.put('/api/push/subscription', inbox.subscription).expect(204);
    await shoot(asha, id);

    await expect.poll(() => inbox.received).toHaveLength(1);
    const [{ message, vapid }] = inbox.received;
    expect(message).toMatchObject({
      web_push: 8030,
      notification: { title: 'Your turn', body: 'Asha missed.', navigate: `${world.server.url}/m/${id}`, tag: id },
    });
    await caller(world.server.url).get('/api/push/key').expect(200, { publicKey: vapid.key });
  });

  it('the list has those waiting on the caller first, and pages', async () => {
    const asha = await signUp(world.server.url, 'Asha');
    const ids = [];
    for (const seat of [0, 1, 0, 1, 0]) ids.push((await asha.post('/api/matches', { seat }).expect(201)).body.id);
    await asha.post(`/api/matches/${ids[4]}/cancellation`).expect(200);

    const first = (await asha.get('/api/matches?limit=3').expect(200)).body;
    const second = (await asha.get(`/api/matches?limit=3&cursor=${first.next}`).expect(200)).body;
    expect([...first.matches, ...second.matches].map((view) => view.id)).toEqual(
      [2, 0, 3, 1, 4].map((index) => ids[index]),
    );
    expect(second.next).toBeNull();
  });

  it('an Idempotency-Key makes one match, and cannot be used for another', async () => {
    const asha = await signUp(world.server.url, 'Asha');
    const create = (body) => asha.post('/api/matches', body).set('Idempotency-Key', 'once');
    const answers = await Promise.all([1, 2, 3].map(() => create({ rules: 'club' }).expect(201)));
    expect(new Set(answers.map(({ body }) => body.id)).size).toBe(1);
    expect((await create({ rules: 'icf' }).expect(422)).body.code).toBe('key_reused');
    expect((await asha.get('/api/matches')).body.matches).toHaveLength(1);
  });

  it('resigning twice forfeits once', async () => {
    const { id, ben } = await startMatch(world.server.url);
    const { body } = await ben.post(`/api/matches/${id}/resignation`).expect(200);
    expect(body).toMatchObject({ status: 'over', state: { seq: 1, result: { winner: 0, reason: 'resigned' } } });
    await ben.post(`/api/matches/${id}/resignation`).expect(200, body);
  });

  it('logs no errors on the way', () => {
    expect(world.server.logs.filter((line) => JSON.parse(line).level >= 40)).toEqual([]);
  });
});
