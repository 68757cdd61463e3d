import { afterEach, describe, expect, test } from 'vitest';
import { shoot, startMatch, via, viewOf } from '../../harness/players.ts';
import { query } from '../../harness/postgres.ts';
import { spawnServer } from '../../harness/process.ts';
import { startServer } from '../../harness/server.ts';
import { listen } from '../../harness/sockets.ts';
import { clusterUrl, emptyStorage } from '../../harness/storage.ts';
import { gather, presentOn } from './testing/nodes.ts';

describe.skipIf(!clusterUrl)('on PostgreSQL', () => {
  const running = [];
  afterEach(() => Promise.all(running.splice(0).map((server) => server.stop())));

  async function start(settings) {
    running.push(await startServer(settings));
    return running.at(-1);
  }

  test('the server dies just after taking a shot and is back an hour later: the shot is there, and no turn is lost', async () => {
    const storage = { ...(await emptyStorage()), SHOT_CLOCK_SECONDS: '600' };
    const doomed = await spawnServer(storage);
    const table = await startMatch(doomed.url, { pace: 'live' });
    await gather(table);
    const { hash } = await shoot(table.asha, table.id);
    await doomed.kill();
    await query(
      storage.DATABASE_URL,
      `UPDATE uptime SET seen_at = seen_at - interval '1 hour';
       UPDATE nodes SET seen_at = seen_at - interval '1 hour';
       UPDATE matches SET deadline = deadline - interval '1 hour'`,
    );

    // Two come back together, and the hour is given back once.
    const [server] = await Promise.all([start(storage), start(storage)]);
    await server.advance(0);
    const ben = via(table.ben, server.url);
    const view = await viewOf(ben, table.id);
    expect(view).toMatchObject({ hash, timeouts: [0, 0], state: { seq: 1, turn: 1 } });
    const left = Date.parse(view.deadline) - Date.now();
    expect(left).toBeGreaterThan(400_000);
    expect(left).toBeLessThan(640_000);

    // Asha's socket died with the node.
    const socket = await listen(ben, table.id);
    await expect.poll(() => presentOn(socket)).toEqual([1]);
  });

  test('a shot that lands as an outage ends does not hand the whole outage to the next player', async () => {
    const server = await start();
    const table = await startMatch(server.url, { pace: 'live' });
    const [, ben] = await gather(table);
    await shoot(table.asha, table.id);
    await query(server.env.DATABASE_URL, "UPDATE uptime SET seen_at = seen_at - interval '1 hour'");
    await server.context.timekeeper.beat();
    const left = Date.parse((await viewOf(table.ben, table.id)).deadline) - Date.now();
    expect(left).toBeGreaterThan(40_000);
    expect(left).toBeLessThanOrEqual(90_000);
    await expect.poll(() => ben.heard('changed')).not.toEqual([]);
  });

  test('when the listener is cut off, every socket is told where its match stands, and news flows again', async () => {
    const server = await start();
    const table = await startMatch(server.url);
    const [, ben] = await gather(table);
    const cut = await query(
      server.env.DATABASE_URL,
      "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND query ILIKE 'listen%'",
    );
    expect(cut).toHaveLength(1);
    await shoot(table.asha, table.id);
    await expect.poll(() => ben.heard('sync')).toHaveLength(2);
    await expect.poll(() => Math.max(...ben.messages.map(({ seq }) => seq ?? 0))).toBe(1);

    await shoot(table.ben, table.id);
    await expect.poll(() => ben.heard('action').at(-1)?.seq).toBe(2);
  });

  test('news that is lost without a sound is found at the next heartbeat', async () => {
    const server = await start();
    const [table, quiet] = [await startMatch(server.url), await startMatch(server.url)];
    const [[, ben], [idle]] = [await gather(table), await gather(quiet)];
    const [{ rev }] = await query(
      server.env.DATABASE_URL,
      'UPDATE matches SET rev = rev + 1 WHERE id = $1 RETURNING rev',
      [table.id],
    );
    await server.context.rooms.findLostBroadcasts();
    await server.context.rooms.findLostBroadcasts();
    for (const socket of [ben, idle]) {
      socket.send({ type: 'ping' });
      await expect.poll(() => socket.heard('heartbeat')).not.toEqual([]);
    }
    expect([ben.heard('changed'), idle.heard('changed')]).toEqual([[{ type: 'changed', rev }], []]);
  });
});
