import { afterAll, beforeAll, expect, test } from 'vitest';
import { changeMatch } from '../../api/matches/change.ts';
import { changeMatches } from '../../api/matches/change-many.ts';
import { play, resign } from '../../api/matches/play.ts';
import { matchBetween } from '../../harness/pairs.ts';
import { MISS, signUp } from '../../harness/players.ts';
import { startServer } from '../../harness/server.ts';

let server;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.stop());

/** Matches that count, in which Asha meets Ben and Chitra by turns. */
async function begin(count) {
  const [asha, ...rivals] = await Promise.all(['Asha', 'Ben', 'Chitra'].map((name) => signUp(server.url, name)));
  const ids = [];
  while (ids.length < count) ids.push(await matchBetween([asha, rivals[ids.length % 2]]));
  await changeMatches(server.context, ids, (change) =>
    [0, 1].map((seat) => play(change, { type: 'shot', seat, ...MISS })),
  );
  return { asha, rivals, ids };
}

const recordOf = async (player) => (await player.get('/api/me').expect(200)).body.record;

test('matches that end together share commits, and count as they would one by one', async () => {
  // Her best run crosses from the first batch into the second.
  const results = 'WWLWWWLLWLWLWWLLLWWWWWLW';
  const seen = [];
  for (const together of [true, false]) {
    const { asha, rivals, ids } = await begin(results.length);
    const end = (change) =>
      resign(change, change.match.seats[Number(results[ids.indexOf(change.match.id)] === 'W')], 'resigned');
    if (together) await changeMatches(server.context, ids, end);
    else for (const id of ids) await changeMatch(server.context, id, end);

    const { prisma } = server.context;
    const commits = await prisma.$queryRaw`
      SELECT DISTINCT xmin::text FROM actions WHERE type = 'forfeit' AND match_id = ANY (${ids}::uuid[])`;
    expect(commits.length).toBe(together ? 2 : results.length);
    const where = { playerId: asha.id };
    seen.push({
      records: await Promise.all([asha, ...rivals].map(recordOf)),
      scores: await prisma.opponent.findMany({
        where,
        select: { matches: true, wins: true },
        orderBy: { wins: 'asc' },
      }),
      filed: await prisma.pairMatch.count({ where: { ...where, won: true } }),
    });
  }
  expect(seen[0]).toEqual(seen[1]);
  expect(seen[0].records[0]).toMatchObject({ wins: 15, losses: 9, streak: 1, bestStreak: 5 });
});

test('a batch in which one match has moved on is done again, and counts each once', async () => {
  const { asha, ids } = await begin(3);
  let isFirst = true;
  await changeMatches(server.context, ids, (change) => {
    // As if it had been read just before someone else's change.
    if (isFirst && change.match.id === ids[1]) {
      change.before.rev--;
      isFirst = false;
    }
    resign(change, change.match.seats[1], 'resigned');
  });
  expect(isFirst).toBe(false);
  expect(await recordOf(asha)).toMatchObject({ wins: 3, losses: 0, streak: 3 });
});
