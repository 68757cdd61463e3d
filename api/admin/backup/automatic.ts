import type pg from 'pg';
import type { Logger } from 'pino';
import { HOUR, later, MINUTE } from '../../core/clock.ts';
import type { Context } from '../../core/context.ts';
import type { Connection } from '../../core/db/connection.ts';
import { type Database, openDatabase } from '../../core/db/database.ts';
import { inLongTransaction } from '../../core/db/timeouts.ts';
import type { Settings } from '../../core/settings.ts';
import { SetupError } from '../../core/setup-error.ts';
import { dump, dumpWithin, SNAPSHOT, siteOf } from './dump.ts';
import { backupFolder, EMPTY_SITE, listBackups, requireRoomForBackup, storeBackup } from './folder.ts';
import type { Parts } from './format.ts';
import { keptTablesIn } from './tables.ts';

export const BACKUP_CHECK_MS = 10 * MINUTE;

/** For backups a day starts at three in the night, by the machine's clock. */
const dayOf = (time: Date): string => later(time, -3 * HOUR).toDateString();

/** Takes today's backup, unless the folder has it or another node is taking it. */
export async function backUpIfDue(
  connection: Connection,
  { settings, clock, log }: Pick<Context, 'settings' | 'clock' | 'log'>,
  signal?: AbortSignal,
): Promise<void> {
  const folder = backupFolder(settings);
  if (!folder) return;

  const storeIfDue = async (source: pg.ClientBase | pg.Pool, parts: Parts): Promise<void> => {
    const [ours, at] = [(await siteOf(source)) ?? EMPTY_SITE, clock()];
    const dailies = listBackups(folder).filter(({ site, kind }) => site === ours && kind === 'daily');
    if (dailies.some((daily) => dayOf(daily.at) === dayOf(at))) return;
    // So that a try that is sure to fail does not trouble the database every few minutes.
    if (dailies.length > 0) requireRoomForBackup(folder, dailies[0].bytes);
    const { path, bytes } = await storeBackup(folder, { kind: 'daily', at, signal }, parts);
    log.info({ path, bytes }, 'backed up');
  };

  if (connection.embedded) return storeIfDue(connection.pool, dump(connection));
  await inLongTransaction(
    connection.pool,
    async (client) => {
      const { rows } = await client.query("SELECT pg_try_advisory_xact_lock(hashtextextended('backup', 0)) AS ours");
      if (rows[0].ours) await storeIfDue(client, dumpWithin(client));
    },
    SNAPSHOT,
  );
}

/** It runs in the upgrade's own transaction, so one node does it, and no write falls between the two. */
export async function backUpBeforeUpgrade(client: pg.ClientBase, folder: string, log: Logger): Promise<void> {
  await client.query(`LOCK ${await keptTablesIn(client)} IN SHARE MODE`);
  try {
    const { path } = await storeBackup(folder, { kind: 'upgrade', at: new Date() }, dumpWithin(client));
    // As a warning, so that it shows in a terminal.
    log.warn({ path }, 'backed up before upgrading the database; the old release can restore this file');
  } catch (error) {
    throw new SetupError(
      `The database was not upgraded, because it could not be backed up first: ${(error as Error).message}. Mend that, or set BACKUP_DIR to another folder.`,
    );
  }
}

/** Opens the database, and makes or upgrades it as needed. */
export function openWithBackup(settings: Settings, log: Logger): Promise<Database> {
  const folder = backupFolder(settings);
  return openDatabase(settings, log, {
    beforeUpgrade: folder ? (client) => backUpBeforeUpgrade(client, folder, log) : undefined,
  });
}
