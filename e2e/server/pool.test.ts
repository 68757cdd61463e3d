import { randomUUID } from 'node:crypto';
import pg from 'pg';
import { describe, expect, onTestFinished, test } from 'vitest';
import { SharingPool } from '../../api/core/db/pool.ts';
import { freePort } from '../../harness/ports.ts';
import { query } from '../../harness/postgres.ts';
import { clusterUrl } from '../../harness/storage.ts';

/** A pool of five, for a role that is given only `sessions`. */
async function poolFor(sessions, { Pool = SharingPool, ...config } = {}) {
  const role = `role_${randomUUID().slice(0, 8)}`;
  await query(clusterUrl, `CREATE ROLE ${role} LOGIN CONNECTION LIMIT ${sessions}`);
  const connectionString = clusterUrl.replace('postgres@', `${role}@`);
  const pool = new Pool({ connectionString, max: 5, connectionTimeoutMillis: 30_000, ...config });
  onTestFinished(() => pool.end());
  return pool;
}

describe.skipIf(!clusterUrl)('SharingPool', () => {
  test("pg's own pool fails a caller whose new connection is refused, which is why there is this one", async () => {
    const pool = await poolFor(1, { Pool: pg.Pool });
    const held = await pool.connect();
    await expect(pool.query('SELECT 1')).rejects.toThrow('too many connections');
    held.release();
  });

  test('callers whose new connections are refused share the one that is open, in the order that they came', async () => {
    const pool = await poolFor(1);
    const held = await pool.connect();
    const served = [];
    const callers = [0, 1, 2, 3, 4, 5, 6, 7].map(async (number) => {
      served.push((await pool.query('SELECT $1::int AS number', [number])).rows[0].number);
    });
    await expect.poll(() => [pool.totalCount, pool.waitingCount]).toEqual([1, 0]);
    expect(served).toEqual([]);
    held.release();
    await Promise.all(callers);
    expect(served).toEqual([0, 1, 2, 3, 4, 5, 6, 7]);
  });

  test('it opens as many as it may, and never gives one to two callers', async () => {
    const pool = await poolFor(10);
    const held = await Promise.all([1, 2, 3, 4, 5].map(() => pool.connect()));
    expect(new Set(held).size).toBe(5);
    const next = pool.connect();
    held[2].release();
    expect(await next).toBe(held[2]);
    for (const client of held) client.release();
  });

  test('a caller who waits too long is told so, and takes no connection away with them', async () => {
    const pool = await poolFor(10, { max: 1 });
    const held = await pool.connect();
    pool.options.connectionTimeoutMillis = 50;
    await expect(pool.connect()).rejects.toThrow('did not answer in time');
    pool.options.connectionTimeoutMillis = 30_000;
    held.release();
    expect((await pool.query('SELECT 1 AS one')).rows).toEqual([{ one: 1 }]);
    expect([pool.totalCount, pool.idleCount]).toEqual([1, 1]);
  });

  test('a connection that broke is replaced for the caller who is waiting', async () => {
    const pool = await poolFor(10, { max: 1 });
    const held = await pool.connect();
    const waiting = pool.query('SELECT 1 AS one');
    held.release(true);
    expect((await waiting).rows).toEqual([{ one: 1 }]);
  });

  test('with none open there is nothing to wait for, so the caller gets the cause', async () => {
    await expect((await poolFor(0)).query('SELECT 1')).rejects.toThrow('too many connections');
    const away = await poolFor(1, { connectionString: `postgres://nobody@127.0.0.1:${await freePort()}/none` });
    await expect(away.query('SELECT 1')).rejects.toThrow('ECONNREFUSED');
  });
});
