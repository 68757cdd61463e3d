import { beforeEach, describe, expect, test } from 'vitest';
import { limit } from '../../api/core/limits.ts';
import { signUp, viewOf } from '../../harness/players.ts';
import { listen } from '../../harness/sockets.ts';
import { clusterUrl } from '../../harness/storage.ts';
import { useNodes, useStillTime } from './testing/nodes.ts';

const search = async (player) => (await player.put('/api/quick-match').expect(200)).body.match;
const cancel = async (player) => (await player.delete('/api/quick-match').expect(200)).body.match;

describe(clusterUrl ? 'on two nodes' : 'on one node', () => {
  const nodes = useNodes(clusterUrl ? 2 : 1);
  useStillTime(nodes);
  const newPlayers = (count) =>
    Promise.all(Array.from({ length: count }, (_, i) => signUp((i % 2 ? nodes.last : nodes.first).url, `Player ${i}`)));
  beforeEach(() => nodes.advance(limit.searchSeconds * 1000));

  test('two who are waiting get one live board of classic', async () => {
    const [asha, ben] = await newPlayers(2);
    expect([await search(asha), await search(asha)]).toEqual([null, null]);
    const match = await search(ben);
    expect(match).toMatchObject({ status: 'playing', pace: 'live', rated: true, code: null, deadline: null });
    expect(match.state.setup).toMatchObject({ rules: 'classic', format: 'one-board', seats: 2 });
    expect(await search(asha)).toMatchObject({ id: match.id, seat: 1 - match.seat });
  });

  test('a crowd that asks all at once, each from two pages, is paired off with nobody paired twice', async () => {
    const players = await newPlayers(12);
    await Promise.all(players.flatMap((player) => [search(player), search(player)]));
    const lists = await Promise.all(players.map((player) => player.get('/api/matches').expect(200)));
    expect(lists.map(({ body }) => body.matches.length)).toEqual(players.map(() => 1));
    expect(new Set(lists.map(({ body }) => body.matches[0].id)).size).toBe(6);
  });

  test('a cancel that races a pairing either prevents it or is told of it', async () => {
    for (let round = 0; round < 10; round++) {
      const [asha, ben] = await newPlayers(2);
      await search(asha);
      const [cancelled, found] = await Promise.all([cancel(asha), search(ben)]);
      expect(cancelled?.id).toBe(found?.id);
      await cancel(ben);
    }
  });

  test('nobody is paired with someone who has cancelled or gone silent', async () => {
    const [asha, ben, chitra] = await newPlayers(3);
    await search(asha);
    expect(await cancel(asha)).toBeNull();
    expect(await search(ben)).toBeNull();
    await nodes.advance(limit.searchSeconds * 1000);
    expect(await search(chitra)).toBeNull();
  });

  test('a block keeps two apart whichever asks first, and neither from anyone else', async () => {
    const [asha, ben, chitra] = await newPlayers(3);
    await asha.put(`/api/me/blocks/${ben.id}`).expect(204);
    expect([await search(asha), await search(ben), await search(asha)]).toEqual([null, null, null]);
    expect(await search(chitra)).not.toBeNull();
  });

  test('a match that one never opens is cancelled, and the other can search again', async () => {
    const [asha, ben] = await newPlayers(2);
    await search(asha);
    const { id } = await search(ben);
    await listen(ben, id);
    await nodes.advance(limit.quickMatchStartSeconds * 1000);
    expect(await viewOf(ben, id)).toMatchObject({ status: 'cancelled', state: { result: null } });
    expect(await search(ben)).toBeNull();
  });

  test('leaving before the other has come cancels the match, and is no loss', async () => {
    const [asha, ben] = await newPlayers(2);
    await search(asha);
    const { id } = await search(ben);
    const { body } = await ben.post(`/api/matches/${id}/resignation`, { reason: 'left' }).expect(200);
    expect(body).toMatchObject({ status: 'cancelled', state: { result: null } });
  });
});
