import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { MISS, signUp, startMatch, via, viewOf } from '../../harness/players.ts';
import { query } from '../../harness/postgres.ts';
import { carrom, spawnServer } from '../../harness/process.ts';
import { clusterUrl, emptyStorage } from '../../harness/storage.ts';

describe.skipIf(!clusterUrl)('two server processes on one PostgreSQL', () => {
  let storage;
  let nodes;
  beforeAll(async () => {
    storage = await emptyStorage();
    // At once, so that they also race to migrate and to make the push keys.
    nodes = await Promise.all([spawnServer(storage), spawnServer(storage)]);
  });
  afterAll(() => Promise.all(nodes.map((node) => node.kill())));

  const onEither = (player, index) => via(player, nodes[index % 2].url);
  const times = (count, make) => Promise.all(Array.from({ length: count }, (_, index) => make(index)));
  const withStatus = (answers, status) => answers.filter((answer) => answer.status === status);
  const actionsOf = (id) =>
    query(storage.DATABASE_URL, 'SELECT seq, angle, hash FROM actions WHERE match_id = $1', [id]);

  test('agree on one push key', async () => {
    const [first, second] = await times(2, async (index) => (await fetch(`${nodes[index].url}/api/push/key`)).json());
    expect(first.publicKey).toHaveLength(87);
    expect(second).toEqual(first);
  });

  test('twenty rival shots at one seq store one', { repeats: 2 }, async () => {
    const { id, asha } = await startMatch(nodes[0].url);
    const answers = await times(20, (angle) =>
      onEither(asha, angle).post(`/api/matches/${id}/shots`, { seq: 0, placement: 0, angle, power: 9000 }),
    );
    expect([withStatus(answers, 201).length, withStatus(answers, 409).length]).toEqual([1, 19]);
    const winner = answers.findIndex(({ status }) => status === 201);
    expect(await actionsOf(id)).toEqual([{ seq: 1, angle: winner, hash: answers[winner].body.hash }]);
  });

  test('one shot sent twenty times is stored once', { repeats: 2 }, async () => {
    const { id, asha } = await startMatch(nodes[0].url);
    const answers = await times(20, (index) =>
      onEither(asha, index).post(`/api/matches/${id}/shots`, { seq: 0, ...MISS }),
    );
    expect([withStatus(answers, 201).length, withStatus(answers, 200).length]).toEqual([1, 19]);
    const [stored, ...others] = await actionsOf(id);
    expect(others).toEqual([]);
    for (const { body } of answers) expect(body).toMatchObject({ seq: 1, hash: stored.hash });
  });

  test('six guests on one invite seat one', { repeats: 2 }, async () => {
    const [host, ...guests] = await times(7, (index) => signUp(nodes[0].url, `Player ${index}`));
    const { id, code } = (await host.post('/api/matches').expect(201)).body;
    const answers = await times(6, (index) => onEither(guests[index], index).post(`/api/invites/${code}/accept`));
    expect([withStatus(answers, 200).length, withStatus(answers, 409).length]).toEqual([1, 5]);
    const seated = guests[answers.findIndex(({ status }) => status === 200)];
    expect((await viewOf(host, id)).players.map((player) => player.id)).toEqual([host.id, seated.id]);
  });

  test('one guest who taps six times on a doubles invite takes one seat', async () => {
    const [host, guest] = await times(2, (index) => signUp(nodes[0].url, `Player ${index}`));
    const { id, code } = (await host.post('/api/matches', { seats: 4 }).expect(201)).body;
    await times(6, (index) => onEither(guest, index).post(`/api/invites/${code}/accept`).expect(200));
    expect((await viewOf(host, id)).players).toMatchObject([{ id: host.id }, { id: guest.id }, null, null]);
  });

  test('one Idempotency-Key sent ten times makes one match', async () => {
    const host = await signUp(nodes[0].url, 'Asha');
    await times(10, (index) => onEither(host, index).post('/api/matches').set('Idempotency-Key', 'k').expect(201));
    expect((await host.get('/api/matches')).body.matches).toHaveLength(1);
  });

  test('when both resign at once, one loses and the records count one match', async () => {
    const { id, players } = await startMatch(nodes[0].url);
    await times(2, (seat) => onEither(players[seat], seat).post(`/api/matches/${id}/resignation`).expect(200));
    const records = await times(2, async (seat) => (await players[seat].get('/api/me')).body.record);
    expect(records.map(({ wins, losses }) => [wins, losses]).sort()).toEqual([
      [0, 1],
      [1, 0],
    ]);
  });

  test('after all that, the audit finds nothing', async () => {
    expect(await carrom(['audit'], storage)).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('Differing: 0.'),
    });
  });
});
