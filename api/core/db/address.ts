// A database's URL is read here and nowhere else, since `pg` and `postgres` would each read it in their own way.
import { readFileSync } from 'node:fs';
import { type ConnectionOptions, createSecureContext, type SecureContext, type SecureContextOptions } from 'node:tls';
import { distance } from 'fastest-levenshtein';
import type pg from 'pg';
import { parse } from 'pg-connection-string';
import { SetupError } from '../setup-error.ts';

const POOL_SIZE = 10;
const WAIT_SECONDS = 5;
/** A timer cannot wait many more seconds. */
const MOST_IN_OPTION = 2_000_000;
const HIGHEST_PORT = 65_535;
const SSL_MODES = ['disable', 'allow', 'prefer', 'require', 'verify-ca', 'verify-full', 'no-verify'];
const SETTINGS_IN_URL = ['statement_timeout', 'lock_timeout', 'idle_in_transaction_session_timeout'];
const SETTING_IN_OPTIONS = /(?:^|\s)(?:-c\s*|--)([\w.-]+)=((?:\\.|\S)*)/g;

export type Address = {
  /** The setting that it came from. */
  name: string;
  /** What is unset is left to `PGHOST` and the like. */
  client: pg.ClientConfig;
  /** Whether a server that has no TLS at all may be used without. */
  tlsIsOptional: boolean;
  /** To be SET on each connection: a pooler refuses or drops them at start-up. */
  settings: Record<string, string>;
  poolSize: number;
};

type Options = Record<string, string | undefined>;

function wholeNumber(options: Options, key: string, most = MOST_IN_OPTION): number | undefined {
  const text = options[key];
  if (text && !/^\d+$/.test(text)) throw new Error(`must have a whole number for ${key}`);
  if (Number(text) > most) throw new Error(`must have at most ${most} for ${key}`);
  return text ? Number(text) : undefined;
}

function file(options: Options, key: string): Buffer | undefined {
  try {
    return options[key] ? readFileSync(options[key]) : undefined;
  } catch (error) {
    throw new Error(`names a file for ${key} that cannot be read (${(error as NodeJS.ErrnoException).code})`);
  }
}

function contextOf(files: SecureContextOptions): SecureContext {
  try {
    return createSecureContext(files);
  } catch (error) {
    throw new Error(`names a certificate or key that cannot be used (${(error as Error).message})`);
  }
}

function sslModeOf(options: Options): string | undefined {
  const { sslmode, ssl, sslnegotiation } = options;
  // Passed over like any other option, it would send the password and the data in the clear.
  const slip = Object.keys(options).find((key) => key !== 'sslmode' && distance(key.toLowerCase(), 'sslmode') <= 2);
  if (slip) throw new Error(`has an option ${slip}. Write it as sslmode`);
  if (sslmode && !SSL_MODES.includes(sslmode)) throw new Error(`must have an sslmode among ${SSL_MODES.join(', ')}`);
  if (sslmode) return sslmode;
  if (ssl) return { 0: 'disable', false: 'disable', 'no-verify': 'no-verify' }[ssl] ?? 'verify-full';
  const implied = ['sslrootcert', 'sslcert', 'sslidentity'].some((key) => options[key]) || sslnegotiation === 'direct';
  return implied ? 'verify-full' : undefined;
}

/** The certificate is verified, as `pg` does, unless the URL says not to in `pg`'s, libpq's or Prisma's words. */
function tlsOf(options: Options, mode: string | undefined): ConnectionOptions | false | undefined {
  if (!mode) return undefined;
  if (mode === 'disable') return false;
  // To `pg`, sslcert is the client's own. To Prisma, which has no sslkey, it is the server's.
  const [cert, root] = options.sslkey ? [file(options, 'sslcert')] : [undefined, file(options, 'sslcert')];
  const ca = options.sslrootcert === 'system' ? undefined : (file(options, 'sslrootcert') ?? root);
  const [key, pfx] = [file(options, 'sslkey'), file(options, 'sslidentity')];
  const asLibpq = options.uselibpqcompat === 'true' && mode !== 'verify-full' && options.sslrootcert !== 'system';
  if (asLibpq && mode === 'verify-ca' && !ca) throw new Error('must have an sslrootcert for sslmode=verify-ca');
  const trustsAny =
    mode === 'no-verify' ||
    options.sslaccept === 'accept_invalid_certs' ||
    (asLibpq && (!ca || mode === 'prefer' || mode === 'allow'));
  return {
    // Made here, since `pg` would hide a `key` from the other driver.
    secureContext: contextOf({ ca, cert, key, pfx, passphrase: options.sslpassword }),
    rejectUnauthorized: !trustsAny,
    ...(asLibpq && { checkServerIdentity: () => undefined }),
  };
}

function settingsOf(options: Options): Record<string, string> {
  const inOptions = [...(options.options ?? '').matchAll(SETTING_IN_OPTIONS)].map(([, key, value]) => [
    key.toLowerCase().replaceAll('-', '_'),
    value.replace(/\\(.)/g, '$1'),
  ]);
  const inUrl = SETTINGS_IN_URL.filter((key) => options[key]).map((key) => [key, options[key]]);
  return Object.fromEntries([...inOptions, ...inUrl]);
}

function serverOf(url: string): Options {
  try {
    const { host, port, user, password, database } = parse(url);
    return { host: host || undefined, port: port || undefined, user, password, database: database ?? undefined };
  } catch {
    throw new Error('is not a URL. In a password, write # as %23, / as %2F, ? as %3F and % as %25');
  }
}

function read(url: string): Omit<Address, 'name'> {
  if (!/^postgres(ql)?:\/\//.test(url)) throw new Error('must be a postgres:// address');
  // Not by `URL`, which refuses the addresses of local sockets.
  const [server, ...query] = url.split('?');
  const options: Options = { ...serverOf(server), ...Object.fromEntries(new URLSearchParams(query.join('?'))) };
  if ((options.schema ?? 'public') !== 'public') {
    throw new Error('must not name a schema. Give Carrom Anytime a database of its own');
  }
  const mode = sslModeOf(options);
  const waits = ['connect_timeout', 'pool_timeout'].map((key) => wholeNumber(options, key) ?? 0);
  const client = {
    host: options.host,
    port: wholeNumber(options, 'port', HIGHEST_PORT),
    user: options.user,
    password: options.password,
    database: options.database ?? options.dbname,
    ssl: tlsOf(options, mode),
    sslnegotiation: options.sslnegotiation as pg.ClientConfig['sslnegotiation'],
    enableChannelBinding: options.channel_binding === 'require',
    application_name: options.application_name ?? options.fallback_application_name,
    // What is left is for a host's own router, as in `endpoint=...`.
    options: options.options?.replace(SETTING_IN_OPTIONS, '').trim(),
    connectionTimeoutMillis: Math.max(WAIT_SECONDS, ...waits) * 1000,
  };
  return {
    client,
    tlsIsOptional: mode === 'prefer' || mode === 'allow',
    settings: settingsOf(options),
    poolSize: wholeNumber(options, 'connection_limit') || POOL_SIZE,
  };
}

/** Takes the options of `pg` and of Prisma. As in both, any other is passed over. */
export function readAddress(name: string, url: string): Address {
  try {
    return { name, ...read(url) };
  } catch (error) {
    throw new SetupError(`Bad setting: ${name} ${(error as Error).message}.`);
  }
}
