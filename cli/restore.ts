import { createReadStream } from 'node:fs';
import { openWithBackup } from '../api/admin/backup/automatic.ts';
import { backupFolder, EMPTY_SITE, listBackups } from '../api/admin/backup/folder.ts';
import { parseBackup } from '../api/admin/backup/format.ts';
import { restore } from '../api/admin/backup/restore.ts';
import { SetupError } from '../api/core/setup-error.ts';
import { createLog } from '../api/server/log.ts';
import { createProgress } from './progress.ts';
import { loadSettings } from './settings/load.ts';

const KINDS = { daily: 'daily', upgrade: 'before an upgrade', manual: 'by hand' };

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

export async function restoreCommand(file: string): Promise<void> {
  const settings = loadSettings();
  // The file first, so that a wrong name does not leave a new database behind.
  const backup = await parseBackup(file === '-' ? process.stdin : createReadStream(file));
  const database = await openWithBackup(settings, createLog(settings));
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
  console.log(
    `Restored ${backup.header.rows} rows, as they were at ${backup.header.createdAt}, into ${database.description}.`,
  );
}
