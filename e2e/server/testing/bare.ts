import { openEmbedded } from '../../../api/core/db/embedded/open.ts';
import { connectToServer } from '../../../api/core/db/postgres.ts';

/** Connects to a new database that has no tables, so that it can be given an earlier release's. */
export async function connectToBare({ DATABASE_URL, DATA_DIR }, log) {
  if (DATABASE_URL) return connectToServer(DATABASE_URL, log);
  const connection = await openEmbedded(DATA_DIR, log, { create: true });
  await connection.pool.query('DROP SCHEMA public CASCADE; CREATE SCHEMA public');
  return connection;
}
