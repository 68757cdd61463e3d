import { afterEach, beforeEach, expect, test } from 'vitest';
import { DAY } from '../../api/core/clock.ts';
import { cleanUp } from '../../api/server/clean-up.ts';
import { shoot, startMatch, viewOf } from '../../harness/players.ts';
import { startServer } from '../../harness/server.ts';

let server;
beforeEach(async () => {
  server = await startServer();
});
afterEach(() => server.stop());

async function cleanUpAfter(days) {
  await server.advance(days * DAY);
  await cleanUp(server.context);
}

test('a seven-day match that has only its break is still there after six', async () => {
  const { id, asha, ben } = await startMatch(server.url, { turnDays: 7 });
  await shoot(asha, id);
  await cleanUpAfter(6);
  expect(await shoot(ben, id)).toMatchObject({ seq: 2 });
});

test('over the years, what has expired goes, and a match in play is not touched', async () => {
  const { prisma } = server.context;
  const playing = await startMatch(server.url, { turnDays: null });
  await shoot(playing.asha, playing.id);
  await playing.asha.post('/api/me/link-codes').expect(201);
  const ended = await startMatch(server.url);
  await ended.ben.post(`/api/matches/${ended.id}/resignation`).expect(200);
  await prisma.search.create({ data: { playerId: ended.ben.id, since: new Date(), seenAt: new Date() } });
  await prisma.$executeRaw`INSERT INTO rate_counters (key, expire) SELECT generate_series(1, 6000)::text, 1`;
  await prisma.rateCounter.create({ data: { key: 'current', expire: Date.now() + DAY } });

  await server.advance(300 * DAY);
  const before = await viewOf(playing.asha, playing.id);
  await cleanUpAfter(300);
  expect(await viewOf(playing.asha, playing.id)).toEqual(before);
  expect(await prisma.session.findMany()).toMatchObject([{ playerId: playing.asha.id }]);
  expect([await prisma.oneTimeCode.count(), await prisma.search.count()]).toEqual([0, 0]);
  expect(await prisma.rateCounter.findMany()).toMatchObject([{ key: 'current' }]);
  expect(await prisma.match.findUnique({ where: { id: ended.id } })).toMatchObject({ code: null, status: 'over' });
  expect([await prisma.player.count(), await prisma.action.count()]).toEqual([4, 2]);
});
