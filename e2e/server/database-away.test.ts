import { describe, expect, onTestFinished, test } from 'vitest';
import { caller, MISS, shoot, startMatch } from '../../harness/players.ts';
import { createDatabase, query, startCluster } from '../../harness/postgres.ts';
import { need } from '../../harness/programs.ts';
import { startProxy } from '../../harness/proxy.ts';
import { startServer } from '../../harness/server.ts';
import { listen } from '../../harness/sockets.ts';
import { clusterUrl } from '../../harness/storage.ts';

const status = async (url, path) => (await caller(url).get(path)).status;

/** One request that is a single statement, one that is a transaction, and both probes. */
async function expectUnavailable({ url, logs }, { id, asha }) {
  const answers = await Promise.all([
    asha.post(`/api/matches/${id}/shots`, { seq: 0, ...MISS }),
    asha.post('/api/matches'),
    caller(url).post('/api/players', { name: 'Chitra' }),
    caller(url).get('/readyz'),
  ]);
  for (const answer of answers) {
    const logged = logs.find((line) => line.includes(answer.headers['request-id']));
    expect([answer.status, answer.headers['retry-after'], answer.body.code], logged).toEqual([503, '2', 'unavailable']);
  }
  expect(await status(url, '/healthz')).toBe(200);
}

describe.skipIf(!clusterUrl)('on PostgreSQL', () => {
  test('while it is down callers get 503, and afterwards shots and sockets work again by themselves', async () => {
    const cluster = await startCluster(need('postgres'));
    const server = await startServer({ DATABASE_URL: cluster.url, RATE_LIMITS: 'on' });
    onTestFinished(() => server.stop().finally(cluster.remove));
    const table = await startMatch(server.url);

    await cluster.crash();
    await expectUnavailable(server, table);
    await cluster.start();
    await expect.poll(() => status(server.url, '/readyz')).toBe(200);
    await expect.poll(() => server.logs.join('')).toContain('listening to the database again');
    const socket = await listen(table.ben, table.id);
    const { hash } = await shoot(table.asha, table.id);
    await expect.poll(() => socket.heard('action')).toMatchObject([{ seq: 1, hash }]);
  });

  test('while it hangs callers get 503, and a transaction that was caught in it swallows no later shot', async () => {
    const direct = await createDatabase(clusterUrl);
    const url = new URL(direct);
    const link = await startProxy(Number(url.port));
    url.port = String(link.port);
    const server = await startServer({ DATABASE_URL: url.href });
    onTestFinished(() => server.stop().finally(link.stop));
    const table = await startMatch(server.url);

    const stalled = new Promise((resolve) => {
      const caught = server.context.prisma.$transaction(async (transaction) => {
        await transaction.player.deleteMany({ where: { name: 'Nobody' } });
        link.stall();
        resolve({ ended: caught.catch(() => 'failed') });
        await transaction.player.count();
      });
      caught.catch(() => {});
    });
    const { ended } = await stalled;
    await expectUnavailable(server, table);
    expect(await ended).toBe('failed');

    link.resume();
    await expect.poll(() => status(server.url, '/readyz')).toBe(200);
    await shoot(table.asha, table.id);
    expect(await query(direct, 'SELECT seq FROM actions')).toEqual([{ seq: 1 }]);
    const open = "SELECT FROM pg_stat_activity WHERE datname = current_database() AND state = 'idle in transaction'";
    await expect.poll(() => query(direct, open)).toEqual([]);
  });

  test('its report of a full disk reaches the caller, and the shot is not stored', async () => {
    const server = await startServer();
    onTestFinished(() => server.stop());
    const { id, asha } = await startMatch(server.url);
    await query(
      server.env.DATABASE_URL,
      `CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
       CREATE TRIGGER no_room BEFORE INSERT ON actions FOR EACH ROW EXECUTE FUNCTION no_room()`,
    );
    const answer = await asha.post(`/api/matches/${id}/shots`, { seq: 0, ...MISS });
    expect(answer).toMatchObject({ status: 503, body: { code: 'storage_full' } });
    expect(await server.context.prisma.match.findMany()).toMatchObject([{ seq: 0 }]);
  });

  test('it is not ready while the database is read-only, as a host makes one that is over its quota', async () => {
    const server = await startServer();
    onTestFinished(() => server.stop());
    expect(await status(server.url, '/readyz')).toBe(200);
    const name = new URL(server.env.DATABASE_URL).pathname.slice(1);
    await query(clusterUrl, `ALTER DATABASE ${name} SET default_transaction_read_only = on`);
    await query(clusterUrl, 'SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = $1', [name]);
    await expect.poll(() => server.context.prisma.player.count()).toBe(0);
    expect(await status(server.url, '/readyz')).toBe(503);
  });

  test('options in DATABASE_URL are kept, and do not displace our own', async () => {
    const DATABASE_URL = `${await createDatabase(clusterUrl)}?schema=public&options=-c%20work_mem%3D5MB`;
    const server = await startServer({ DATABASE_URL });
    onTestFinished(() => server.stop());
    const settings = server.context.prisma
      .$queryRaw`SELECT current_setting('TimeZone') AS zone, current_setting('work_mem') AS memory`;
    expect(await settings).toEqual([{ zone: 'UTC', memory: '5MB' }]);
  });
});
