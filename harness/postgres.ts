import { execFileSync, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { chownSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { freePort } from './ports.ts';

export type Cluster = {
  url: string;
  /** Stops it as a crash would. */
  crash(): Promise<void>;
  /** Who its files belong to, if not to us. */
  owner: { uid?: number; gid?: number };
  start(more?: Record<string, string>): Promise<void>;
  remove(): Promise<void>;
};

/** PostgreSQL refuses to run as root. */
function owner(): { uid?: number; gid?: number } {
  if (process.getuid?.() !== 0) return {};
  const [uid, gid] = ['-u', '-g'].map((flag) => Number(execFileSync('id', [flag, 'postgres'])));
  return { uid, gid };
}

export async function query<Row extends pg.QueryResultRow>(
  url: string,
  sql: string,
  values?: unknown[],
): Promise<Row[]> {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query<Row>(sql, values)).rows;
  } finally {
    await client.end();
  }
}

/** A PostgreSQL server of our own on 127.0.0.1, in a time zone that would show up any reliance on UTC. */
export async function startCluster(postgresPath: string, { fsync = false } = {}): Promise<Cluster> {
  const folder = mkdtempSync(join(tmpdir(), 'carrom-postgres-'));
  const user = owner();
  if (user.uid !== undefined && user.gid !== undefined) chownSync(folder, user.uid, user.gid);
  const options = { ...user, cwd: folder, stdio: 'ignore' } as const;
  const initdb = join(dirname(realpathSync(postgresPath)), 'initdb');
  execFileSync(
    initdb,
    ['-D', folder, '-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '--no-locale', '--no-sync'],
    options,
  );

  const port = await freePort();
  const url = `postgres://postgres@127.0.0.1:${port}/postgres`;
  const settings = {
    port,
    fsync,
    listen_addresses: '127.0.0.1',
    unix_socket_directories: '',
    timezone: 'Asia/Kolkata',
    max_connections: 300,
  };
  let crash = async (): Promise<void> => {};

  async function start(more = {}): Promise<void> {
    const args = Object.entries({ ...settings, ...more }).flatMap(([name, value]) => ['-c', `${name}=${value}`]);
    const child = spawn(postgresPath, ['-D', folder, ...args], options);
    const exited = once(child, 'exit');
    const kill = (): boolean => child.kill('SIGQUIT');
    process.once('exit', kill);
    crash = async (): Promise<void> => {
      process.off('exit', kill);
      kill();
      await exited;
    };
    while (!(await query(url, 'SELECT 1').catch(() => null))) {
      if (child.exitCode !== null) throw new Error(`PostgreSQL exited with code ${child.exitCode}`);
      await sleep(50);
    }
  }

  await start();
  return {
    url,
    owner: user,
    start,
    crash: () => crash(),
    async remove(): Promise<void> {
      await crash();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

/** An empty database on a cluster; returns its URL. */
export async function createDatabase(clusterUrl: string): Promise<string> {
  const name = `test_${randomUUID().replaceAll('-', '')}`;
  await query(clusterUrl, `CREATE DATABASE ${name}`);
  return clusterUrl.replace(/\/postgres$/, `/${name}`);
}
