// Last night's backup may be replaced by tonight's. A slip of the keyboard, or of a setting, must not replace anything else.
import { createReadStream, realpathSync, statSync } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { SetupError } from '../../core/setup-error.ts';
import { makeBackup, type Parts, parseBackup } from './format.ts';
import { writeWhole } from './write-whole.ts';

/** The ids of a backup's players, as far as it can be read. Null if the file is no backup. */
async function playersIn(file: string): Promise<Set<unknown> | null> {
  const input = createReadStream(file);
  let ids: Set<unknown> | null = null;
  try {
    const { batches } = await parseBackup(input);
    ids = new Set();
    for await (const { table, columns, rows } of batches) {
      if (table === 'players') for (const row of rows) ids.add(row[columns.indexOf('id')]);
      else if (ids.size > 0) break;
    }
  } catch {
    // A damaged backup is still protected by the players that it shows.
  }
  input.destroy();
  return ids;
}

/** A deleted player keeps their row, so a later backup of the same site has every player of an earlier one. */
async function requireNothingLost(file: string, partial: string): Promise<void> {
  if (!statSync(file, { throwIfNoEntry: false })?.size) return;
  const [before, now] = [await playersIn(file), await playersIn(partial)];
  if (!before) throw new SetupError(`${file} exists and is not a backup. Choose another name.`);
  const lost = [...before].filter((id) => !now?.has(id)).length;
  if (lost === 0) return;
  throw new SetupError(
    `${file} was left as it is: it is the backup of another site, or of a later day of this one. Players that only it has: ${lost}. Check DATA_DIR and DATABASE_URL, or choose another name.`,
  );
}

export async function writeBackup(file: string, parts: Parts): Promise<void> {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (stats && !stats.isFile()) throw new SetupError(`${file} exists and is not a backup. Choose another name.`);
  await writeWhole(stats ? realpathSync(file) : file, (output) => pipeline(makeBackup(parts), createGzip(), output), {
    check: (partial) => requireNothingLost(file, partial),
  });
}
