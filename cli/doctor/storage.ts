import { accessSync, constants, existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pino } from 'pino';
import type { Connection } from '../../api/core/db/connection.ts';
import { freeBytes, MEGABYTE } from '../../api/core/db/disk-space.ts';
import { requireNotInsideDatabase, requireOurVersion } from '../../api/core/db/embedded/open.ts';
import { ROOM_TO_WRITE } from '../../api/core/db/embedded/reserve.ts';
import { countDueMigrations, readMigrations } from '../../api/core/db/migrate.ts';
import { connectToServer } from '../../api/core/db/postgres.ts';
import { explainRefusal, requireRightToMigrate, requireUseOfTables } from '../../api/core/db/privileges.ts';
import type { Settings } from '../../api/core/settings.ts';
import { causeOf, type Finding, findingsAbout, WAIT_MS } from './finding.ts';

const [database, disk] = [findingsAbout('Database'), findingsAbout('Disk')];
const LITTLE_ROOM = 500 * MEGABYTE;

const noSiteYet = (description: string): Finding =>
  database.note(
    `A new, empty site will be made at the first start: ${description}. If you have one, check DATA_DIR and DATABASE_URL.`,
  );

function checkRoom(folder: string): Finding {
  const bytes = freeBytes(folder);
  const free = `${Math.floor(bytes / MEGABYTE).toLocaleString('en')} MB is free`;
  if (bytes < ROOM_TO_WRITE) return disk.fault(`Only ${free}, so nothing can be stored. Free some space.`);
  return bytes < LITTLE_ROOM ? disk.note(`Only ${free}. Free some space soon.`) : disk.ok(`${free}.`);
}

/** The folder, or the one in which it would be made. Throws if that cannot be written in. */
export function nearestWritable(folder: string): string {
  if (!existsSync(folder)) return nearestWritable(dirname(folder));
  accessSync(`${folder}/.`, constants.R_OK | constants.W_OK | constants.X_OK);
  return folder;
}

/** It is not opened, since a server may have it. */
function checkEmbedded(dataDir: string): Finding[] {
  const folder = resolve(join(dataDir, 'postgres'));
  let nearest: string;
  try {
    nearest = nearestWritable(folder);
  } catch (error) {
    return [
      database.fault(`Cannot write in ${folder} (${causeOf(error)}). Run as its owner, or set another DATA_DIR.`),
    ];
  }
  try {
    requireNotInsideDatabase(dataDir);
    if (nearest !== folder) return [noSiteYet(`the embedded database in ${resolve(dataDir)}`), checkRoom(nearest)];
    requireOurVersion(folder);
    return [database.ok(`The embedded database is in ${resolve(dataDir)}.`), checkRoom(nearest)];
  } catch (error) {
    return [database.fault((error as Error).message), checkRoom(nearest)];
  }
}

async function hearsBroadcasts({ listen, pool }: Connection): Promise<boolean> {
  const heard = new AbortController();
  await listen(
    'carrom_doctor',
    () => heard.abort(),
    () => {},
  );
  await pool.query('NOTIFY carrom_doctor');
  return sleep(WAIT_MS, false, { signal: heard.signal }).catch(() => true);
}

async function checkTables(connection: Connection): Promise<Finding> {
  const { pool, description } = connection;
  try {
    const due = await countDueMigrations(pool);
    await (due > 0 ? requireRightToMigrate(pool) : requireUseOfTables(pool));
    if (!(await hearsBroadcasts(connection))) {
      return database.fault("NOTIFY is not heard, so no board would move. Use the database's direct address.");
    }
    if (due === readMigrations().length) return noSiteYet(description);
    const { rows } = await pool.query("SELECT split_part(current_setting('server_version'), ' ', 1) AS version");
    const state = due > 0 ? `Migrations that the next start will run: ${due}.` : 'Its tables are up to date.';
    return database.ok(`Version ${rows[0].version} answers for ${description}, and passes broadcasts on. ${state}`);
  } catch (error) {
    return database.fault((await explainRefusal(pool, error)).message);
  }
}

export async function checkStorage({ DATABASE_URL, DIRECT_URL, DATA_DIR }: Settings): Promise<Finding[]> {
  if (!DATABASE_URL) return checkEmbedded(DATA_DIR);
  let connection: Connection;
  try {
    connection = await connectToServer(DATABASE_URL, pino({ level: 'silent' }), { directUrl: DIRECT_URL });
  } catch (error) {
    return [
      database.fault((error as Error).message),
      disk.note('It cannot be checked until the database can be used.'),
    ];
  }
  const tables = await checkTables(connection);
  const room = await connection.requireRoom().then(
    () => disk.ok('PostgreSQL can write to it. Only its host can say how much is free.'),
    (error: Error) => disk.fault(`PostgreSQL cannot write a file (${error.message}). Free some space there.`),
  );
  await connection.close();
  return [tables, room];
}
