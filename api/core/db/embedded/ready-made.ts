// Making a database takes PGlite seconds and most of a gigabyte, so the build makes an empty one and each site unpacks it.
// The file is gzipped: a line of JSON that lists the files and folders, and then the files' bytes.
import { appendFileSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { packageFile } from '../../package.ts';
import { syncPath } from '../../sync-path.ts';
import { MEGABYTE } from '../disk-space.ts';

export const READY_MADE = packageFile('dist/empty-database.gz');

const FILES_AT_ONCE = 8;

/** A file's last zeros are only counted, since the log is megabytes of them. */
type File = { path: string; start: number; end: number; zeros: number };
type Listing = { folders: string[]; files: File[] };

export function pack(folder: string): Buffer {
  const listing: Listing = { folders: [], files: [] };
  const contents: Buffer[] = [];
  for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort()) {
    const path = name.replaceAll(sep, '/');
    if (statSync(join(folder, name)).isDirectory()) {
      listing.folders.push(path);
      continue;
    }
    const bytes = readFileSync(join(folder, name));
    const kept = bytes.findLastIndex((byte) => byte !== 0) + 1;
    const start = listing.files.at(-1)?.end ?? 0;
    listing.files.push({ path, start, end: start + kept, zeros: bytes.length - kept });
    contents.push(bytes.subarray(0, kept));
  }
  return gzipSync(Buffer.concat([Buffer.from(`${JSON.stringify(listing)}\n`), ...contents]));
}

/** Fills an empty folder, and resolves once all of it is on the disk. */
export async function unpackReadyMade(folder: string): Promise<void> {
  const whole = gunzipSync(readFileSync(READY_MADE), { chunkSize: 16 * MEGABYTE });
  const lineEnd = whole.indexOf('\n');
  const { folders, files }: Listing = JSON.parse(whole.toString('utf8', 0, lineEnd));
  const contents = whole.subarray(lineEnd + 1);
  const blank = Buffer.alloc(Math.max(...files.map(({ zeros }) => zeros)));

  for (const path of folders) mkdirSync(join(folder, path), { mode: 0o700 });
  for (const { path, start, end, zeros } of files) {
    writeFileSync(join(folder, path), contents.subarray(start, end), { flag: 'wx', mode: 0o600 });
    // The zeros are really written. A hole would take its room later, when the disk may have none.
    appendFileSync(join(folder, path), blank.subarray(0, zeros));
  }
  // Only now, since files share blocks of the disk's own records, which would be written again for each.
  const waiting = files.values();
  async function syncInTurn(): Promise<void> {
    for (const { path } of waiting) {
      const file = await open(join(folder, path), 'r+');
      await file.sync().finally(() => file.close());
    }
  }
  await Promise.all(Array.from({ length: FILES_AT_ONCE }, syncInTurn));
  for (const path of [...folders, '.']) syncPath(join(folder, path));
}
