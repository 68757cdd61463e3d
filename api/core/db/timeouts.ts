// How long the database is waited for: seconds for a request, and without limit for migrations and backups.
import type { Socket } from 'node:net';
import type pg from 'pg';

/** Less than the ten seconds after which the client gives up, so that it gets a 503 instead. */
const SILENCE_MS = 8000;

/** The server's side of it: no statement outlives its caller, and a node that hangs does not keep its locks. */
export const SERVER_TIMEOUTS = { statement_timeout: SILENCE_MS, idle_in_transaction_session_timeout: 2 * SILENCE_MS };

const socketOf = (client: pg.PoolClient): Socket => (client as unknown as pg.Client).connection.stream as Socket;

/**
 * Closes a connection that is in use and has gone quiet. The driver's own time-out only abandons the query, and could
 * hand the connection on in the middle of a transaction, where later writes would seem to succeed and never commit.
 */
export function hangUpOnSilence(pool: pg.Pool): void {
  pool.on('connect', (client) => {
    const socket = socketOf(client);
    socket.on('timeout', () => socket.destroy(new Error('The database did not answer in time.')));
  });
  pool.on('acquire', (client) => socketOf(client).setTimeout(SILENCE_MS));
  pool.on('release', (_error, client) => socketOf(client).setTimeout(0));
}

type LongTransaction = { client: pg.PoolClient; end(how: 'COMMIT' | 'ROLLBACK'): Promise<void> };

export async function beginLongTransaction(pool: pg.Pool, mode = ''): Promise<LongTransaction> {
  const client = await pool.connect();
  async function end(how: 'COMMIT' | 'ROLLBACK'): Promise<void> {
    try {
      await client.query(how);
      client.release();
    } catch (error) {
      client.release(true);
      if (how === 'COMMIT') throw error;
    }
  }
  try {
    await client.query(
      `BEGIN ${mode}; SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0`,
    );
  } catch (error) {
    await end('ROLLBACK');
    throw error;
  }
  socketOf(client).setTimeout(0);
  return { client, end };
}

export async function inLongTransaction<Value>(
  pool: pg.Pool,
  work: (client: pg.PoolClient) => Promise<Value>,
  mode?: string,
): Promise<Value> {
  const { client, end } = await beginLongTransaction(pool, mode);
  const value = await work(client).catch(async (error: unknown) => {
    await end('ROLLBACK');
    throw error;
  });
  await end('COMMIT');
  return value;
}
