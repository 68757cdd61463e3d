import { createReadStream } from 'node:fs';
import { parseBackup } from '../api/admin/backup/format.ts';
import { restore } from '../api/admin/backup/restore.ts';
import { openDatabase } from '../api/core/db/database.ts';
import { SetupError } from '../api/core/setup-error.ts';
import { createLog } from '../api/server/log.ts';
import { createProgress } from './progress.ts';
import { loadSettings } from './settings/load.ts';

export async function restoreCommand(file: string): Promise<void> {
  const settings = loadSettings();
  // The file first, so that a wrong name does not leave a new database behind.
  const backup = await parseBackup(file === '-' ? process.stdin : createReadStream(file));
  const database = await openDatabase(settings, createLog(settings));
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
  console.log(`Restored ${backup.header.rows} rows, as they were at ${backup.header.createdAt}.`);
}
