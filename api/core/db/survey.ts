// What is at a database's address, found out at start-up so that nothing starts and then fails.
import pg from 'pg';
import { SetupError } from '../setup-error.ts';
import { type Address, readAddress } from './address.ts';

/** SQL_ASCII stores whatever bytes it is given. */
const ENCODINGS = ['UTF8', 'SQL_ASCII'];
/** Which of two clients asks, in an order that no way of handing out sessions keeps in step with. */
const TURNS = [0, 0, 1, 1, 0, 1, 0, 0, 0, 1];
const UNTRUSTED = /^(DEPTH_ZERO_SELF_SIGNED_CERT|SELF_SIGNED_CERT_IN_CHAIN|UNABLE_TO_.*|ERR_TLS_CERT_ALTNAME_INVALID)$/;
const NO_TLS = /does not support SSL/;

type Facts = { database: string; encoding: string; readOnly: boolean };
type Survey = Facts & { address: Address; keepsSessions: boolean };

function adviceFor({ code = '', message }: NodeJS.ErrnoException): string {
  if (UNTRUSTED.test(code))
    return "add sslrootcert=FILE with your host's certificate, or sslmode=no-verify to trust any";
  if (NO_TLS.test(message)) return 'turn TLS on there, or write sslmode=disable';
  if (/no encryption|SSL off|SSL required/.test(message)) return 'add sslmode=require';
  if (code.startsWith('28')) return 'check the user and the password';
  if (code === '3D000') return 'create it first';
  if (message === 'Query read timeout')
    return 'if it is a pooler, give its pool more connections, or lower connection_limit for the servers that use it';
  return 'check the address, and that it is running';
}

export function cannotUse({ name }: Address, error: unknown): SetupError {
  const fault = error as NodeJS.ErrnoException;
  return new SetupError(`Cannot use the database at ${name}: ${fault.message || fault.code}; ${adviceFor(fault)}.`);
}

async function look(address: Address): Promise<Survey> {
  const config = { ...address.client, query_timeout: address.client.connectionTimeoutMillis };
  const clients = [new pg.Client(config), new pg.Client(config)];
  try {
    for (const client of clients) await client.on('error', () => {}).connect();
    const sessions = [new Set(), new Set()];
    for (const turn of TURNS)
      sessions[turn].add((await clients[turn].query('SELECT pg_backend_pid() AS id')).rows[0].id);
    const ids = sessions.flatMap((each) => [...each]);
    const { rows } = await clients[0].query<Facts>(`
      SELECT current_database() AS database, current_setting('server_encoding') AS encoding,
        current_setting('transaction_read_only')::bool AS "readOnly"`);
    return { ...rows[0], address, keepsSessions: ids.length === 2 && ids[0] !== ids[1] };
  } finally {
    await Promise.all(clients.map((client) => client.end()));
  }
}

function survey(address: Address): Promise<Survey> {
  return look(address).catch((error: Error) => {
    if (!address.tlsIsOptional || !NO_TLS.test(error.message)) throw cannotUse(address, error);
    return survey({ ...address, tlsIsOptional: false, client: { ...address.client, ssl: false } });
  });
}

async function findSessions(url: string, directUrl?: string): Promise<Survey> {
  const first = await survey(readAddress('DATABASE_URL', url));
  if (first.keepsSessions) return first;
  const direct = directUrl ? await survey(readAddress('DIRECT_URL', directUrl)) : undefined;
  if (!direct?.keepsSessions) {
    throw new SetupError(
      `${direct ? 'DIRECT_URL' : 'DATABASE_URL'} leads to a transaction pooler: set DIRECT_URL to the database's direct address, or to a session pooler's.`,
    );
  }
  if (direct.database === first.database) return direct;
  throw new SetupError('DATABASE_URL and DIRECT_URL lead to different databases: make them name the same one.');
}

/** The address at which a connection keeps its session, as `LISTEN`, `SET` and prepared statements need. */
export async function chooseAddress(url: string, directUrl: string | undefined, toWrite: boolean): Promise<Address> {
  const { address, encoding, readOnly } = await findSessions(url, directUrl);
  if (toWrite && !ENCODINGS.includes(encoding)) {
    throw new SetupError(
      `The database at ${address.name} is in ${encoding}, which cannot hold every name: use one made with "CREATE DATABASE carrom ENCODING 'UTF8' TEMPLATE template0", and restore a backup into it if this one has data.`,
    );
  }
  if (toWrite && readOnly) {
    throw new SetupError(
      `The database at ${address.name} is read-only: use the primary's address, or free some space.`,
    );
  }
  return address;
}
