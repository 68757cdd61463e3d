import { createReadStream, realpathSync, statSync } from 'node:fs';
import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { type Batch, type Header, makeBackup, parseBackup } from '../api/admin/backup/format.ts';
import { SetupError } from '../api/core/setup-error.ts';
import { runTask } from '../api/server/control.ts';
import { createLog } from '../api/server/log.ts';
import { createProgress } from './progress.ts';
import { loadSettings } from './settings/load.ts';
import { writeWhole } from './write-whole.ts';

async function isBackup(file: string): Promise<boolean> {
  const input = createReadStream(file);
  const backup = await parseBackup(input).catch(() => null);
  input.destroy();
  return backup !== null;
}

/** Last night's backup may be replaced. A slip of the keyboard must not replace anything else. */
async function targetFor(file: string): Promise<string> {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats) return file;
  if (stats.isFile() && (stats.size === 0 || (await isBackup(file)))) return realpathSync(file);
  throw new SetupError(`${file} exists and is not a backup. Choose another name.`);
}

export async function backupCommand(file: string): Promise<void> {
  if (file === '-' && process.stdout.isTTY) throw new SetupError('A backup is not text. Send it to a file or a pipe.');
  const settings = loadSettings();
  const progress = createProgress('rows');
  let rows = 0;

  async function* parts(): AsyncGenerator<Header | Batch> {
    for await (const part of runTask(settings, createLog(settings), 'backup')) {
      if ('format' in part) {
        rows = part.rows;
        progress.start(rows);
      } else {
        progress.advance(part.rows.length);
      }
      yield part;
    }
  }
  const write = (output: Writable): Promise<void> => pipeline(makeBackup(parts()), createGzip(), output);

  try {
    await (file === '-' ? write(process.stdout) : writeWhole(await targetFor(file), write));
  } catch (error) {
    throw error instanceof SetupError ? error : new SetupError(`No backup was made: ${(error as Error).message}.`);
  } finally {
    progress.stop();
  }
  if (file !== '-') console.log(`Backed up ${rows} rows to ${file}. It holds the push keys, so keep it private.`);
}
