// The embedded database reads this process's clock, so setting `Date` is a jump of the whole machine's.
import { Readable } from 'node:stream';
import { pino } from 'pino';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { dump } from '../../api/admin/backup/dump.ts';
import { makeBackup, parseBackup } from '../../api/admin/backup/format.ts';
import { restore } from '../../api/admin/backup/restore.ts';
import { DAY, HOUR, MINUTE } from '../../api/core/clock.ts';
import { openDatabase } from '../../api/core/db/database.ts';
import { parseSettings } from '../../api/core/settings.ts';
import { keepTime } from '../../api/server/background.ts';
import { cleanUp } from '../../api/server/clean-up.ts';
import { startServer as startNode } from '../../api/server/start.ts';
import { shoot, startMatch, via } from '../../harness/players.ts';
import { startServer } from '../../harness/server.ts';
import { clusterUrl, embeddedStorage, emptyStorage } from '../../harness/storage.ts';

const log = pino({ level: 'silent' });
const realNow = Date.now;
const setClock = (ahead) => vi.spyOn(Date, 'now').mockImplementation(() => realNow() + ahead);
afterEach(() => void vi.restoreAllMocks());

/** With the clock that a real server has. */
async function serve(env) {
  const server = await startNode(parseSettings(env), { log });
  return { ...server, url: `http://127.0.0.1:${server.port}` };
}

async function threeTurns(storage) {
  const server = await startServer({ ...storage, SHOT_CLOCK_SECONDS: '600' });
  const tables = [];
  for (const options of [{ pace: 'live' }, { turnDays: 1 }, { turnDays: 14 }]) {
    const table = await startMatch(server.url, options);
    for (const player of table.players) await player.post(`/api/matches/${table.id}/presence`, { visible: true });
    tables.push(table);
  }
  await server.stop();
  return { env: server.env, tables };
}

/** After a sweep, to the nearest ten minutes, which no slowness of the test can reach. */
async function timeLeft(server, tables) {
  await keepTime(server.context);
  const answers = await Promise.all(tables.map(({ id, asha }) => via(asha, server.url).get(`/api/matches/${id}`)));
  return answers.map(({ body, headers }) => {
    expect(body).toMatchObject({ status: 'playing', timeouts: [0, 0] });
    return Math.round((Date.parse(body.deadline) - headers['server-time']) / (10 * MINUTE)) * 10 * MINUTE;
  });
}

const FULL = [10 * MINUTE, DAY, 14 * DAY];

test('jumps and outages on one machine', async () => {
  const { env, tables } = await threeTurns(embeddedStorage());
  let server = await serve(env);
  onTestFinished(() => server.stop());
  const { id, asha } = tables[1];
  const stored = () => server.context.prisma.$queryRaw`SELECT xmin::text FROM matches WHERE pace = 'anytime'`;
  const untouched = await stored();
  const host = via(asha, server.url);
  const cup = (await host.post('/api/competitions', { name: 'Club cup', kind: 'league' }).expect(201)).body;

  // While it runs, a jump costs nothing and gives nothing.
  for (const ahead of [200 * DAY, 0, -200 * DAY, 0]) {
    setClock(ahead);
    expect(await timeLeft(server, tables)).toEqual(FULL);
    expect(Math.abs(server.context.clock() - Date.now())).toBeLessThan(MINUTE);
    const { body } = await host.patch(`/api/competitions/${cup.id}`, { name: 'Cup' }).expect(200);
    expect([body.status, Math.round((Date.parse(body.expiresAt) - Date.now()) / DAY)]).toEqual(['open', 30]);
  }
  expect(server.context.timekeeper.suspectsClockJump).toBe(true);

  // While it is stopped, a jump ahead cannot be told from an outage.
  async function restart(ahead) {
    await server.stop();
    setClock(ahead);
    server = await serve(env);
    return timeLeft(server, tables);
  }
  expect(await restart(5 * HOUR)).toEqual([10 * MINUTE, DAY, 14 * DAY - 5 * HOUR]);
  expect(await stored()).toEqual(untouched);
  for (const ahead of [200 * DAY, 0]) expect(await restart(ahead)).toEqual([10 * MINUTE, DAY, DAY]);

  // A new turn has its usual time, and a backup carries all this along.
  await shoot(via(asha, server.url), id);
  const storage = await emptyStorage();
  const database = await openDatabase(storage, log);
  const backup = await parseBackup(Readable.from(makeBackup(dump(server.database))).map((text) => Buffer.from(text)));
  await restore(database.pool, backup, () => {});
  await database.close();
  const moved = await startServer(storage);
  onTestFinished(() => moved.stop());
  expect(await timeLeft(moved, tables)).toEqual([10 * MINUTE, DAY, DAY]);
  await moved.advance(DAY + 10 * MINUTE);
  const { body } = await via(asha, moved.url).get(`/api/matches/${id}`);
  expect(body.state.result).toMatchObject({ winner: 0, reason: 'time' });
});

test.skipIf(!clusterUrl)("a node goes by PostgreSQL's clock, however wrong its own is", async () => {
  const { env, tables } = await threeTurns(await emptyStorage());
  setClock(200 * DAY);
  const server = await serve(env);
  onTestFinished(() => server.stop());
  for (const ahead of [200 * DAY, -200 * DAY]) {
    setClock(ahead);
    expect(await timeLeft(server, tables)).toEqual(FULL);
    expect(Math.abs(server.context.clock() - realNow())).toBeLessThan(MINUTE);
  }
});

test('a job or a rate that was set while the clock was far ahead does not wait for that date', async () => {
  const server = await startServer();
  onTestFinished(() => server.stop());
  const { prisma } = server.context;
  const far = new Date(Date.now() + 200 * DAY);
  await prisma.job.create({ data: { kind: 'webhook', lane: 'webhook', payload: {}, runAt: far, createdAt: far } });
  await prisma.rateCounter.create({ data: { key: 'newPlayers:here', points: 9999, expire: far.getTime() } });
  await cleanUp(server.context);
  await server.advance(0);
  expect([await prisma.job.count(), await prisma.rateCounter.count()]).toEqual([0, 0]);
});
