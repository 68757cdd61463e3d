// A move is decided from memory and written in one statement. Nothing that has changed meanwhile may be missed.
import pg from 'pg';
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { DAY } from '../../api/core/clock.ts';
import { changeMatch } from '../../api/matches/change.ts';
import { play } from '../../api/matches/play.ts';
import { loadMatch } from '../../api/matches/store.ts';
import { bothShoot, codeOf, MISS, startMatch, viewOf } from '../../harness/players.ts';
import { startServer } from '../../harness/server.ts';
import { clusterUrl } from '../../harness/storage.ts';
import { chooseAction } from '../../shared-sim/index.ts';

let server;
beforeAll(async () => {
  server = await startServer();
});
afterEach(() => vi.restoreAllMocks());
afterAll(() => server.stop());

/** Both players and the match are now in the server's memory, and it is Asha's turn. */
async function underWay(options = {}) {
  const table = await startMatch(server.url, options);
  await bothShoot(table);
  const shoot = (player = table.asha, body = {}) =>
    player.post(`/api/matches/${table.id}/shots`, { seq: 2, ...MISS, ...body });
  return { ...table, shoot };
}

const stored = (matchId) => server.context.prisma.action.count({ where: { matchId } });

function watchStatements() {
  const query = vi.spyOn(server.database.pool, 'query');
  const kinds = {
    'FROM sessions WHERE token_hash': 'session',
    'FROM matches WHERE id = wanted': 'read',
    'INSERT INTO actions': 'write',
  };
  return () =>
    query.mock.calls.flatMap(([{ text = '' }]) =>
      Object.keys(kinds).flatMap((part) => (text.includes(part) ? kinds[part] : [])),
    );
}

test('a shot in a match that is under way is one statement', async () => {
  const { shoot, ben } = await underWay();
  const statements = watchStatements();
  await shoot().expect(201);
  await shoot(ben, { seq: 3 }).expect(201);
  expect(statements()).toEqual(['write', 'write']);
});

test.for([{}, { turnDays: 1 }, { rules: 'icf', autoPlace: true }])(
  'with %o, what a move leaves in memory is what the database then holds',
  async (options) => {
    const { context } = server;
    const { id } = await startMatch(server.url, options);
    for (let count = 0; count < 8; count++) {
      const { match } = await changeMatch(context, id, (change) =>
        play(change, chooseAction(change.match.state, 'easy', count)),
      );
      expect(match).toEqual(await loadMatch(context.prisma, id));
    }
  },
);

const ENDINGS = {
  'signed out': ['401 unauthenticated', ({ prisma }, playerId) => prisma.session.deleteMany({ where: { playerId } })],
  expired: [
    '401 unauthenticated',
    ({ prisma }, playerId) => prisma.session.updateMany({ where: { playerId }, data: { expiresAt: new Date(0) } }),
  ],
  suspended: ['403 suspended', ({ prisma }, id) => prisma.player.update({ where: { id }, data: { suspended: true } })],
};

describe.each(Object.entries(ENDINGS))(
  'a player who has been %s elsewhere is told only that',
  (_how, [refusal, end]) => {
    test.each([
      ['a good shot', {}],
      ['a repeat', { seq: 0 }],
      ['a shot for another board', { seq: 7 }],
      ['a malformed one', { power: -1 }],
    ])('for %s', async (_what, body) => {
      const { id, asha, ben, shoot } = await underWay();
      await end(server.context, asha.id);
      // So that the match is remembered as it is now, and only the session is out of date.
      await viewOf(ben, id);
      expect(await codeOf(shoot(asha, body))).toBe(refusal);
      expect(await stored(id)).toBe(2);
    });
  },
);

test('a match that has changed without a move is read again', async () => {
  const { id, ben, shoot } = await underWay();
  await ben.post(`/api/matches/${id}/nudge`).expect(200);
  await shoot().expect(201);
  await ben.post(`/api/matches/${id}/resignation`).expect(200);
  expect(await codeOf(shoot(ben, { seq: 3 }))).toBe('409 match_over');
});

test("the next player's absence holds their turn, though it changed nothing in the match", async () => {
  const { id, ben, shoot } = await underWay({ turnDays: 1 });
  const until = Date.now() + 5 * DAY;
  await server.context.prisma.player.update({
    where: { id: ben.id },
    data: { absences: [{ from: Date.now(), until }] },
  });
  await shoot().expect(201);
  expect(Date.parse((await viewOf(ben, id)).deadline)).toBeGreaterThan(until);
});

test('time that was lost since is allowed for', async () => {
  const { id, ben, shoot } = await underWay({ turnDays: 3 });
  const { prisma } = server.context;
  const { lost } = await prisma.uptime.findFirstOrThrow();
  const outage = { length: DAY, until: { anytime: Date.now() + 10 * DAY, live: 0 } };
  await prisma.uptime.updateMany({ data: { lost: { jumped: 0, outages: [outage] } } });
  await shoot().expect(201);
  expect((Date.parse((await viewOf(ben, id)).deadline) - Date.now()) / DAY).toBeCloseTo(3, 2);
  await prisma.uptime.updateMany({ data: { lost } });
});

describe('changes that come together', () => {
  const openTables = () => Promise.all(Array.from({ length: 5 }, () => startMatch(server.url)));
  const shoot = ({ id }) =>
    changeMatch(server.context, id, (change) => play(change, { type: 'shot', seat: 0, ...MISS }));

  test('share a statement once one is under way, and of two to one match the second is decided again', async () => {
    const tables = await openTables();
    const statements = watchStatements();
    await Promise.all(tables.slice(1).map(shoot));
    expect(statements()).toEqual(['read', 'write', 'write']);
    const rivals = await Promise.allSettled([shoot(tables[0]), shoot(tables[0])]);
    expect(rivals.flatMap(({ reason }) => reason?.code ?? [])).toEqual(['out_of_turn']);
    for (const { id } of tables) expect(await stored(id)).toBe(1);
  });

  test.skipIf(!clusterUrl)('do not wait for one whose match is locked', async () => {
    const [first, locked, ...others] = await openTables();
    const holder = new pg.Client(server.env.DATABASE_URL);
    await holder.connect();
    await holder.query(`BEGIN; SELECT FROM matches WHERE id = '${locked.id}' FOR UPDATE`);
    const [alone, waiting] = [first, locked].map(shoot);
    await Promise.all([alone, ...others.map(shoot)]);
    expect(await stored(locked.id)).toBe(0);
    await holder.end();
    await waiting;
    expect(await stored(locked.id)).toBe(1);
  });

  test('do not fail with one that the database refuses', async () => {
    const tables = await openTables();
    const { pool } = server.database;
    await pool.query(`ALTER TABLE actions ADD CONSTRAINT refused CHECK (match_id <> '${tables[1].id}') NOT VALID`);
    const results = await Promise.allSettled(tables.map(shoot));
    expect(results.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', ...Array(3).fill('fulfilled')]);
  });
});
