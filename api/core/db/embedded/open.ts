import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import pg from 'pg';
import type { Logger } from 'pino';
import { SetupError } from '../../setup-error.ts';
import { syncPath } from '../../sync-path.ts';
import { type Connection, survivePoolErrors } from '../connection.ts';
import { freeBytes } from '../disk-space.ts';
import { Engine, explainFailure } from './engine.ts';
import { type Lock, lockFolder } from './lock.ts';
import { unpackReadyMade } from './ready-made.ts';
import { fillReserve, hasRoom, ROOM_TO_WRITE } from './reserve.ts';
import { wireTo } from './wire.ts';

/** The one inside PGlite. Raising it needs a way to carry over the folders that the last one made. */
export const POSTGRES_MAJOR = '19';

const [READ_ONLY, DISK_FULL] = ['25006', '53100'];

export function requireOurVersion(folder: string): void {
  const major = readFileSync(join(folder, 'PG_VERSION'), 'utf8').trim();
  if (major === POSTGRES_MAJOR) return;
  throw new SetupError(
    `The database in DATA_DIR was made by PostgreSQL ${major}, and this release has ${POSTGRES_MAJOR}: run "carrom backup" with the release that made it, then "carrom restore" with this one into a new DATA_DIR.`,
  );
}

/** One level too deep, a new site would be made among the real one's files. */
export function requireNotInsideDatabase(dataDir: string): void {
  if (!existsSync(join(dataDir, 'PG_VERSION')) || existsSync(join(dataDir, 'postgres'))) return;
  throw new SetupError(`DATA_DIR ${resolve(dataDir)} is a database's own folder. Set it to the folder above.`);
}

/** A command under sudo would leave files that the server, as their folder's owner, could not open. */
function requireNotBorrowedByRoot(folder: string): void {
  const { uid } = statSync(folder);
  if (process.getuid?.() !== 0 || uid === 0) return;
  throw new SetupError(
    `The database in ${resolve(folder)} is not root's. Run this as its owner: sudo -u '#${uid}' carrom ...`,
  );
}

/** A kill while a database is being made leaves a folder that never opens, so it is made aside and then moved. */
async function createDatabase(folder: string): Promise<void> {
  const aside = `${folder}.new`;
  rmSync(aside, { recursive: true, force: true });
  mkdirSync(aside, { mode: 0o700 });
  await unpackReadyMade(aside).catch((cause) => Promise.reject(hasRoom(aside) ? cause : explainFailure(aside, cause)));
  renameSync(aside, folder);
  syncPath(dirname(folder));
}

async function watchDisk(folder: string, pool: pg.Pool, log: Logger): Promise<void> {
  const full = !hasRoom(folder);
  // The session is asked, since it forgets when the database restarts.
  const { rowCount } = await pool.query(
    "SELECT set_config(name, $1, false) FROM (VALUES ('default_transaction_read_only')) AS it (name) WHERE current_setting(name) <> $1",
    [full ? 'on' : 'off'],
  );
  if (rowCount === 0) return;
  if (full) return log.error('the disk is full, so nothing more can be stored until some space is freed');
  fillReserve(folder);
  log.warn('the disk has room again');
}

/** Only a full disk makes this database read-only, so a write that it refuses is told the cause. */
function blameTheDisk(error: pg.DatabaseError): void {
  if (error.code === READ_ONLY) Object.assign(error, { code: DISK_FULL, message: 'The disk is full' });
}

function connectionTo(dataDir: string, engine: Engine, lock: Lock, log: Logger): Connection {
  const folder = join(dataDir, 'postgres');
  const pool = new pg.Pool({
    stream: () => wireTo(engine),
    user: 'postgres',
    ssl: false,
    // PGlite is a single session. A second connection would interleave its statements with the first one's transaction.
    max: 1,
    idleTimeoutMillis: 0,
    // The session outlives a connection that the pool replaces, and would refuse the new one's prepared statements.
    onConnect: async (client) => void (await client.query('ROLLBACK; DEALLOCATE ALL')),
  });
  survivePoolErrors(pool, log);
  pool.on('connect', (client) =>
    (client as unknown as pg.Client).connection.prependListener('errorMessage', blameTheDisk),
  );
  return {
    embedded: true,
    description: `the embedded database in ${resolve(dataDir)}`,
    pool,
    listen: (channel, onPayload, onResume) => engine.listen({ channel, onPayload, onResume }),
    requireRoom: async () => engine.requireRoom(),
    spareBytes: () => freeBytes(folder) - ROOM_TO_WRITE,
    watchDisk: () => watchDisk(folder, pool, log),
    answerWith: lock.answerWith,
    async close(): Promise<void> {
      await pool.end();
      await engine.close();
      await lock.release();
    },
  };
}

/** PostgreSQL inside this process, with its files in `dataDir`. */
export async function openEmbedded(dataDir: string, log: Logger, { create }: { create: boolean }): Promise<Connection> {
  const folder = join(dataDir, 'postgres');
  requireNotInsideDatabase(dataDir);
  if (!create && !existsSync(folder)) {
    throw new SetupError(
      `Found no database in DATA_DIR ${resolve(dataDir)}. Set DATA_DIR or DATABASE_URL as the server has it.`,
    );
  }
  let lock: Lock | undefined;
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    lock = await lockFolder(dataDir);
    if (!create) requireNotBorrowedByRoot(folder);
    const isNew = !existsSync(folder);
    if (isNew) await createDatabase(folder);
    requireOurVersion(folder);
    const engine = new Engine(folder, log);
    await engine.start();
    return { ...connectionTo(dataDir, engine, lock, log), isNew };
  } catch (error) {
    await lock?.release();
    throw error instanceof SetupError ? error : new SetupError(`Cannot use DATA_DIR: ${(error as Error).message}.`);
  }
}
