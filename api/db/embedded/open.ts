import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import pg from 'pg';
import { SetupError } from '../../setup-error.ts';
import type { Connection } from '../database.ts';
import { durableOptions } from './durable.ts';
import { lockFolder } from './lock.ts';
import { wireTo } from './wire.ts';

/** A kill while a database is being made leaves a folder that never opens, so it is made aside and then moved. */
async function createIfMissing(folder: string): Promise<void> {
  if (existsSync(folder)) return;
  const aside = `${folder}.new`;
  rmSync(aside, { recursive: true, force: true });
  await (await PGlite.create(durableOptions(aside))).close();
  renameSync(aside, folder);
}

/** PostgreSQL inside this process, with its files in `dataDir`. */
export async function openEmbedded(dataDir: string): Promise<Connection> {
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new SetupError(`Cannot use DATA_DIR: ${(error as Error).message}.`);
  }
  const unlock = await lockFolder(dataDir);
  const folder = join(dataDir, 'postgres');
  await createIfMissing(folder);
  const lite = await PGlite.create(durableOptions(folder));
  await lite.exec("SET TIME ZONE 'UTC'");

  // PGlite is a single session. A second connection would interleave its statements with the first one's transaction.
  const pool = new pg.Pool({ stream: () => wireTo(lite), user: 'postgres', ssl: false, max: 1, idleTimeoutMillis: 0 });
  // The session outlives a connection that the pool replaces, and would refuse the new one's prepared statements.
  pool.on('connect', (client) => void client.query('ROLLBACK; DEALLOCATE ALL'));

  return {
    embedded: true,
    pool,
    async listen(channel, onPayload): Promise<void> {
      await lite.listen(channel, onPayload);
    },
    async close(): Promise<void> {
      await pool.end();
      await lite.close();
      await unlock();
    },
  };
}
