// Whether the database could store more. Reads work on a full disk, and so do small writes to pages that it already has.
import { statfsSync } from 'node:fs';
import type pg from 'pg';
import type { Connection } from './connection.ts';

export const MEGABYTE = 1024 * 1024;

/** About 700 kB once they spill. */
const ROWS_TO_SPILL = 50_000;
const TRUSTED_MS = 5000;
const OVER_TEMP_FILE_LIMIT = '53400';

export function freeBytes(folder: string): number {
  const { bavail, bsize } = statfsSync(folder);
  return bavail * bsize;
}

/** No query tells the free space, so this has PostgreSQL write a temporary file, which needs no privilege. */
export async function requireRoomOnServer(pool: pg.Pool): Promise<void> {
  await pool
    .query(`SET LOCAL work_mem = '64kB'; SELECT count(*) FROM generate_series(1, ${ROWS_TO_SPILL})`)
    .catch((error: pg.DatabaseError) => {
      if (error.code !== OVER_TEMP_FILE_LIMIT) throw error;
    });
}

/** Anyone may ask for `/readyz`, so room that was found is taken on trust for a few seconds. */
export function writableCheck({ pool, embedded, requireRoom }: Connection): () => Promise<void> {
  let trustedUntil = 0;
  return async () => {
    if (embedded) await requireRoom();
    // Hosts turn a database read-only when it is over its quota.
    const { rows } = await pool.query('SHOW transaction_read_only');
    if (rows[0].transaction_read_only === 'on') throw new Error('The database is read-only.');
    if (embedded || performance.now() < trustedUntil) return;
    await requireRoom();
    trustedUntil = performance.now() + TRUSTED_MS;
  };
}
