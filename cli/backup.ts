import { constants } from 'node:os';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { backupFolder, type Kind, storeBackup } from '../api/admin/backup/folder.ts';
import { makeBackup, type Parts } from '../api/admin/backup/format.ts';
import { writeBackup } from '../api/admin/backup/replace.ts';
import type { Settings } from '../api/core/settings.ts';
import { SetupError } from '../api/core/setup-error.ts';
import { runTask } from '../api/server/control.ts';
import { createLog } from '../api/server/log.ts';
import { letYoungGenerationGrow } from './memory.ts';
import { createProgress } from './progress.ts';
import { loadSettings } from './settings/load.ts';

/** Returns where it went. */
async function save(settings: Settings, file: string | undefined, kind: Kind, parts: Parts): Promise<string> {
  if (file) {
    await (file === '-' ? pipeline(makeBackup(parts), createGzip(), process.stdout) : writeBackup(file, parts));
    return file;
  }
  const folder = backupFolder(settings);
  if (!folder) throw new SetupError('Name a file to write, or set BACKUP_DIR.');
  return (await storeBackup(folder, { kind, at: new Date() }, parts)).path;
}

export async function backupCommand(file: string | undefined, { beforeUpgrade = false }): Promise<void> {
  if (file === '-' && process.stdout.isTTY) throw new SetupError('A backup is not text. Send it to a file or a pipe.');
  const settings = loadSettings();
  // Through `exit`, which removes the unfinished file.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(signal, () => process.exit(128 + constants.signals[signal]));
  }
  letYoungGenerationGrow();
  const progress = createProgress('rows');
  let what = '';

  async function* parts(): Parts {
    for await (const part of runTask(settings, createLog(settings), 'backup')) {
      if ('format' in part) {
        what = part.site ? `${part.rows} rows` : 'a site that has no players';
        progress.start(part.rows);
      } else {
        progress.advance(part.rows.length);
      }
      yield part;
    }
  }

  const path = await save(settings, file, beforeUpgrade ? 'upgrade' : 'manual', parts())
    .catch((error: Error) => {
      throw error instanceof SetupError ? error : new SetupError(`No backup was made: ${error.message}.`);
    })
    .finally(progress.stop);
  if (beforeUpgrade) console.log(path);
  else if (file !== '-') console.log(`Backed up ${what} to ${path}. It holds the push keys, so keep it private.`);
}
