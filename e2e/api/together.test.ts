// Every cap and guard, met by requests that reach two nodes at the same moment.
import { describe, expect, onTestFinished, test } from 'vitest';
import { limit } from '../../api/core/limits.ts';
import { caller, signUp, via } from '../../harness/players.ts';
import { listen, openSocket } from '../../harness/sockets.ts';
import { clusterUrl } from '../../harness/storage.ts';
import { useNodes } from '../live/testing/nodes.ts';

const ROUNDS = 6;

describe.skipIf(!clusterUrl)('on two nodes', () => {
  const nodes = useNodes(2);
  const prisma = () => nodes.first.context.prisma;
  const urlOf = (index) => nodes.servers[index % 2].url;
  const times = (count, make) => Promise.all(Array.from({ length: count }, (_, index) => make(index)));
  const succeeded = (answers) => answers.filter(({ ok }) => ok).length;

  async function openAtOnce(count, open) {
    const tries = await times(count, (index) => open(urlOf(index)).catch(({ message }) => message));
    const sockets = tries.filter((each) => each !== '409 limit_reached');
    onTestFinished(() => sockets.forEach(({ socket }) => void socket.terminate()));
    return sockets.length;
  }

  async function pastOpponents() {
    const table = await nodes.startMatch();
    await table.ben.post(`/api/matches/${table.id}/resignation`).expect(200);
    return table;
  }

  test("a player's sockets", async () => {
    const { id, asha } = await nodes.startMatch();
    expect(await openAtOnce(60, (url) => listen(via(asha, url), id))).toBe(limit.socketsPerPlayer);
  });

  test("a match's watchers", async () => {
    const { id, asha } = await nodes.startMatch();
    const { watchToken } = (await asha.put(`/api/matches/${id}/watch-link`).expect(200)).body;
    await prisma().$executeRaw`
      INSERT INTO presence (id, match_id, visible) SELECT n, ${id}::uuid, true FROM generate_series(4, ${limit.watchersPerMatch}::int) n`;
    expect(await openAtOnce(12, (url) => openSocket(url, `watch=${watchToken}`))).toBe(3);
  });

  test('unfinished matches, whether made, joined or accepted', async () => {
    const { id, asha, ben } = await pastOpponents();
    const invites = await times(4, async () => (await ben.post('/api/matches').expect(201)).body);
    const challenges = await times(3, async () => (await ben.post('/api/matches', { opponent: asha.id })).body);
    await prisma().$executeRaw`
      WITH copies AS (
        INSERT INTO matches SELECT copy.* FROM matches, generate_series(3, ${limit.unfinishedMatches}::int) n,
          json_populate_record(matches, json_build_object('id', md5(id::text || n), 'code', NULL, 'invite_token', NULL)) copy
        WHERE matches.id = ${id}::uuid RETURNING id
      )
      INSERT INTO seats SELECT copy.* FROM seats, copies,
        json_populate_record(seats, json_build_object('match_id', copies.id, 'urgency', 1)) copy
      WHERE seats.match_id = ${id}::uuid AND seats.seat = 0`;
    const paths = [
      ...invites.flatMap(({ code }) => ['/api/matches', `/api/invites/${code}/accept`]),
      ...challenges.map(({ id }) => `/api/matches/${id}/acceptance`),
      `/api/matches/${id}/rematch`,
    ];
    expect(succeeded(await times(paths.length, (index) => via(asha, urlOf(index)).post(paths[index])))).toBe(2);
    await asha.put('/api/quick-match').expect(409);
  });

  test('unanswered challenges, from both sides', async () => {
    const { players } = await pastOpponents();
    const challenge = (index) =>
      via(players[index % 2], urlOf(index >> 1)).post('/api/matches', { opponent: players[1 - (index % 2)].id });
    expect(succeeded(await times(16, challenge))).toBe(2 * limit.unansweredChallenges);
  });

  test('devices, and link codes', async () => {
    const asha = await signUp(urlOf(0), 'Asha');
    await times(8, (index) => via(asha, urlOf(index)).post('/api/me/link-codes').expect(201));
    expect(await prisma().oneTimeCode.count({ where: { session: { playerId: asha.id } } })).toBe(1);

    const { code } = (await asha.post('/api/me/recovery-code/next').expect(201)).body;
    await times(limit.devices + 10, (index) => caller(urlOf(index)).post('/api/sessions', { code }).expect(201));
    expect(await prisma().session.count({ where: { playerId: asha.id } })).toBe(limit.devices);
  });

  test('blocks', async () => {
    const [asha, ...others] = await times(9, () => signUp(urlOf(0), 'Someone'));
    await prisma().$executeRaw`
      WITH made AS (
        INSERT INTO players (id, name, created_at)
        SELECT gen_random_uuid(), 'Someone', now() FROM generate_series(3, ${limit.blocks}::int) RETURNING id
      ) INSERT INTO blocks SELECT ${asha.id}::uuid, id FROM made`;
    const block = (index) => via(asha, urlOf(index)).put(`/api/me/blocks/${others[index].id}`);
    expect(succeeded(await times(others.length, block))).toBe(2);
  });

  /** The ways to make a match between two who have played, each ready to be sent. */
  const WAYS = {
    challenge: async ({ asha, ben }) => [() => ben.post('/api/matches', { opponent: asha.id })],
    rematch: async ({ id, players }) => players.map((player) => () => player.post(`/api/matches/${id}/rematch`)),
    async invite({ asha, ben }) {
      const { code } = (await ben.post('/api/matches').expect(201)).body;
      return [() => asha.post(`/api/invites/${code}/accept`), () => asha.post('/api/matches')];
    },
    quick: async ({ players }) => players.map((player) => () => player.put('/api/quick-match')),
  };

  async function race(way, rival) {
    const table = await pastOpponents();
    const sends = [() => rival(table).expect(204), ...(await WAYS[way](table))];
    const answers = await Promise.all(sends.map((send) => send()));
    expect(answers.filter(({ status }) => status >= 500)).toEqual([]);
    await table.ben.delete('/api/quick-match');
    return table;
  }

  test.for(Object.keys(WAYS))('a player who is deleted during a %s is left in no match', async (way) => {
    for (let round = 0; round < ROUNDS; round++) {
      const { asha } = await race(way, ({ asha }) => asha.delete('/api/me'));
      expect(await prisma().seat.count({ where: { playerId: asha.id, urgency: { gt: 0 } } })).toBe(0);
      expect(await prisma().search.count({ where: { playerId: asha.id } })).toBe(0);
    }
  });

  test('a player who is blocked while they challenge has no challenge left standing', async () => {
    for (let round = 0; round < ROUNDS; round++) {
      const { asha } = await race('challenge', ({ asha, ben }) => asha.put(`/api/me/blocks/${ben.id}`));
      expect(await prisma().seat.count({ where: { playerId: asha.id, urgency: { gt: 0 } } })).toBe(0);
    }
  });

  test('a challenge cannot be accepted between a block and its withdrawal', async () => {
    const { asha, ben } = await pastOpponents();
    const { id } = (await ben.post('/api/matches', { opponent: asha.id }).expect(201)).body;
    await prisma().block.create({ data: { playerId: ben.id, blockedId: asha.id } });
    await asha.post(`/api/matches/${id}/acceptance`).expect(403);
  });

  test('a player who is deleted keeps no name, code or device that was on its way', async () => {
    for (let round = 0; round < ROUNDS; round++) {
      const asha = await signUp(urlOf(0), 'Asha');
      const { code } = (await asha.post('/api/me/recovery-code/next').expect(201)).body;
      const other = via(asha, urlOf(1));
      const answers = await Promise.all([
        asha.delete('/api/me').expect(204),
        caller(urlOf(1)).post('/api/sessions', { code }),
        other.patch('/api/me', { name: 'Still here' }),
        other.post('/api/me/recovery-code/next'),
        other.post('/api/me/link-codes'),
      ]);
      expect(answers.filter(({ status }) => status >= 500)).toEqual([]);
      const left = await prisma().player.findUnique({ where: { id: asha.id }, include: { sessions: true } });
      expect(left).toMatchObject({ name: 'Former player', recoveryHash: null, nextRecoveryHashes: [], sessions: [] });
    }
  });
});
