import pg from 'pg';
import type { Logger } from 'pino';
import postgres from 'postgres';
import { SetupError } from '../setup-error.ts';
import type { Connection } from './database.ts';

const POOL_SIZE = 10;
const WAIT_MS = 5000;

/** A PostgreSQL server: a pool for Prisma, and one more connection that only listens. */
export async function connectToServer(url: string, log: Logger): Promise<Connection> {
  const pool = new pg.Pool({
    connectionString: url,
    max: POOL_SIZE,
    connectionTimeoutMillis: WAIT_MS,
    keepAlive: true,
    // Prisma sends and reads times as UTC, whatever the server is set to.
    options: '-c TimeZone=UTC',
  });
  // A connection that breaks while it is checked out fails its query. Unheard, its error event would end the process.
  pool.on('connect', (client) => client.on('error', () => {}));
  try {
    await pool.query('SELECT 1');
  } catch (error) {
    await pool.end();
    const { message, code } = error as NodeJS.ErrnoException;
    throw new SetupError(`Cannot use the database at DATABASE_URL: ${message || code}.`);
  }

  const listener = postgres(withoutPrismaOptions(url), { max: 1, backoff: () => 0.5, onnotice: () => {} });
  return {
    embedded: false,
    pool,
    async listen(channel, onPayload, onResume): Promise<void> {
      let first = true;
      await listener.listen(channel, onPayload, () => {
        if (!first) {
          log.info('listening to the database again');
          onResume();
        }
        first = false;
      });
    },
    async close(): Promise<void> {
      await Promise.all([listener.end({ timeout: 1 }), pool.end()]);
    },
  };
}

/** `postgres` would send these to the server as settings, which it refuses. */
function withoutPrismaOptions(url: string): string {
  const [address, query = ''] = url.split('?');
  const options = new URLSearchParams(query);
  for (const name of ['schema', 'connection_limit', 'pool_timeout', 'pgbouncer']) options.delete(name);
  return `${address}?${options}`;
}
