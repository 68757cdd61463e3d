import { createReadStream } from 'node:fs';
import { openWithBackup } from '../api/admin/backup/automatic.ts';
import { backupFolder, EMPTY_SITE, listBackups } from '../api/admin/backup/folder.ts';
import { type Backup, parseBackup } from '../api/admin/backup/format.ts';
import { restore } from '../api/admin/backup/restore.ts';
import type { Settings } from '../api/core/settings.ts';
import { SetupError } from '../api/core/setup-error.ts';
import { createLog } from '../api/server/log.ts';
import { isOurs } from './machine/postgres.ts';
import { replaceData } from './machine/replace-data.ts';
import { letYoungGenerationGrow } from './memory.ts';
import { createProgress } from './progress.ts';
import { loadSettings } from './settings/load.ts';

const KINDS = { daily: 'daily', upgrade: 'before an upgrade', restore: 'before a restore', manual: 'by hand' };

export function listCommand(): void {
  const folder = backupFolder(loadSettings());
  if (!folder) throw new SetupError('There are no automatic backups here. Set BACKUP_DIR as the server has it.');
  const lines = listBackups(folder).map(({ at, kind, site, bytes, path }) =>
    [
      `${at.toISOString().slice(0, 16).replace('T', ' ')} UTC`,
      KINDS[kind].padEnd(17),
      (site === EMPTY_SITE ? 'no players' : `site ${site}`).padEnd(13),
      `${Math.ceil(bytes / 1024).toLocaleString('en')} kB`.padStart(10),
      path,
    ].join('  '),
  );
  console.log(lines.join('\n') || `There are no backups in ${folder}.`);
}

async function load(settings: Settings, backup: Backup): Promise<string> {
  const database = await openWithBackup(settings, createLog(settings));
  letYoungGenerationGrow();
  const progress = createProgress('rows');
  progress.start(backup.header.rows);
  try {
    await restore(database.pool, backup, progress.advance);
  } catch (error) {
    throw error instanceof SetupError ? error : new SetupError(`The restore failed: ${(error as Error).message}.`);
  } finally {
    progress.stop();
    await database.close();
  }
  return database.description;
}

export async function restoreFile(file: string, settings = loadSettings()): Promise<void> {
  // The file first, so that a wrong name does not leave a new database behind.
  const backup = await parseBackup(file === '-' ? process.stdin : createReadStream(file));
  const restored = `Restored ${backup.header.rows} rows, as they were at ${backup.header.createdAt}`;
  if (isOurs(settings.DATABASE_URL)) {
    await replaceData(settings, (empty) => load(empty, backup));
    console.log(`${restored}. The site is running.`);
  } else {
    console.log(`${restored}, into ${await load(settings, backup)}.`);
  }
}
