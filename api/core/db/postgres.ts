import pg from 'pg';
import type { Logger } from 'pino';
import postgres from 'postgres';
import type { Address } from './address.ts';
import { type Connection, survivePoolErrors } from './connection.ts';
import { requireRoomOnServer } from './disk-space.ts';
import { SharingPool } from './pool.ts';
import { cannotUse, chooseAddress } from './survey.ts';
import { hangUpOnSilence, SERVER_TIMEOUTS } from './timeouts.ts';

const KEEP_ALIVE_SECONDS = 10;

/** What our SQL and Prisma's take for granted, whatever the server, the role or the URL says. */
const ASSUMED = {
  timezone: 'UTC',
  datestyle: 'ISO',
  client_encoding: 'UTF8',
  search_path: 'public',
  default_transaction_isolation: 'read committed',
  extra_float_digits: '1',
  // A table with no statistics yet makes a small query look worth compiling, which takes far longer than running it.
  jit: 'off',
};

function createPool({ client, settings, poolSize }: Address): pg.Pool {
  const setUp = {
    text: 'SELECT set_config(key, value, false) FROM json_each_text($1)',
    values: [{ ...SERVER_TIMEOUTS, ...settings, ...ASSUMED }],
    // A pooler that has no session to spare takes the connection, and then keeps its first statement waiting.
    query_timeout: client.connectionTimeoutMillis,
  };
  return new SharingPool({
    ...client,
    max: poolSize,
    // A new connection must plan its statements again, so one is kept for a shot while another does the chores.
    min: 2,
    keepAlive: true,
    keepAliveInitialDelayMillis: KEEP_ALIVE_SECONDS * 1000,
    onConnect: (connection) =>
      connection.query(setUp).catch((cause: Error) => {
        throw 'code' in cause ? cause : new Error('The database did not answer in time.', { cause });
      }),
  });
}

/** It is given what `pg` made of the address and the environment, so that the two cannot differ. */
function createListener({ client }: Address): postgres.Sql {
  const { host, port, user, password, database, ssl } = new pg.Client(client);
  return postgres({
    host: host.includes(':') && !host.startsWith('/') ? `[${host}]` : host,
    port,
    user,
    password: password ?? undefined,
    database,
    ssl: client.ssl ?? ssl,
    sslnegotiation: client.sslnegotiation === 'direct' ? 'direct' : undefined,
    connection: { application_name: client.application_name ?? '', ...(client.options && { options: client.options }) },
    max: 1,
    backoff: () => 0.5,
    connect_timeout: (client.connectionTimeoutMillis ?? 0) / 1000,
    keep_alive: KEEP_ALIVE_SECONDS,
    onnotice: () => {},
  });
}

function describe({ client }: Address): string {
  const { host, port, database } = new pg.Client(client);
  return `the PostgreSQL database "${database}" at ${host}:${port}`;
}

/** A PostgreSQL server: a pool for Prisma, and one more connection that only listens. */
export async function connectToServer(
  url: string,
  log: Logger,
  { directUrl, toWrite = true }: { directUrl?: string; toWrite?: boolean } = {},
): Promise<Connection> {
  const address = await chooseAddress(url, directUrl, toWrite);
  if (address.name === 'DIRECT_URL') log.info('DATABASE_URL is a transaction pooler, so DIRECT_URL is used');
  const pool = createPool(address);
  survivePoolErrors(pool, log);
  hangUpOnSilence(pool);
  try {
    await pool.query('SELECT 1');
  } catch (error) {
    await pool.end();
    throw cannotUse(address, error);
  }

  const listener = createListener(address);
  return {
    embedded: false,
    description: describe(address),
    pool,
    requireRoom: () => requireRoomOnServer(pool),
    async listen(channel, onPayload, onResume): Promise<void> {
      let first = true;
      const onListening = (): void => {
        if (!first) {
          log.info('listening to the database again');
          onResume();
        }
        first = false;
      };
      await listener
        .listen(channel, onPayload, onListening)
        .catch((error) => Promise.reject(cannotUse(address, error)));
    },
    async close(): Promise<void> {
      await Promise.all([listener.end({ timeout: 1 }), pool.end()]);
    },
  };
}
