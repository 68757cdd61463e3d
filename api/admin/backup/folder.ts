// The folder of backups. A file's name says when, of which site and why it was made, so sites can share a folder.
import { createReadStream, existsSync, mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { freeBytes, MEGABYTE } from '../../core/db/disk-space.ts';
import type { Settings } from '../../core/settings.ts';
import { type Header, makeBackup, type Parts, parseBackup } from './format.ts';
import { writeWhole } from './write-whole.ts';

/**
 * How many of each kind are kept. None outlasts the oldest daily one, so neither does a deleted player.
 * Whoever tries one backup after another must still have what the first restore set aside.
 */
export const KEPT = { daily: 7, upgrade: 3, restore: Number.POSITIVE_INFINITY, manual: 3 };
/** Twice what the embedded database needs in order to write. */
const LEFT_FREE = 64 * MEGABYTE;
/** The name of a site that has no players, and so nothing to lose. */
export const EMPTY_SITE = 'empty';

const NAME =
  /^carrom-(\d{4}-\d\d-\d\dT\d\d-\d\d-\d\d\.\d{3}Z)-([0-9a-f]{8}|empty)-(daily|upgrade|restore|manual)\.backup\.gz$/;

export type Kind = keyof typeof KEPT;
export type Stored = { path: string; at: Date; site: string; kind: Kind; bytes: number };

/** Undefined if there are no automatic backups. */
export function backupFolder({ BACKUP_DIR, DATABASE_URL, DATA_DIR }: Settings): string | undefined {
  if (BACKUP_DIR !== undefined) return BACKUP_DIR ? resolve(BACKUP_DIR) : undefined;
  return DATABASE_URL ? undefined : resolve(DATA_DIR, 'backups');
}

/** The newest first. A file with any other name is not ours. */
export function listBackups(folder: string): Stored[] {
  const names = existsSync(folder) ? readdirSync(folder).sort().reverse() : [];
  return names.flatMap((name) => {
    const [, time, site, kind] = NAME.exec(name) ?? [];
    const path = join(folder, name);
    const stats = time ? statSync(path, { throwIfNoEntry: false }) : undefined;
    if (!stats?.isFile()) return [];
    return {
      path,
      at: new Date(time.replace(/-(\d\d)-(\d\d)\./, ':$1:$2.')),
      site,
      kind: kind as Kind,
      bytes: stats.size,
    };
  });
}

/** One that is dated ahead, by a clock that was wrong, is as old as it is far off. */
export const ageOf = ({ at }: Stored, now: Date): number => Math.abs(now.getTime() - at.getTime());

function prune(folder: string, made: Stored): void {
  const counts = { daily: 0, upgrade: 0, restore: 0, manual: 0 };
  const others = listBackups(folder).filter(({ path }) => path !== made.path);
  counts[made.kind]++;
  for (const old of others.sort((a, b) => ageOf(a, made.at) - ageOf(b, made.at))) {
    if (old.site === made.site) {
      if (counts.daily >= KEPT.daily || ++counts[old.kind] > KEPT[old.kind]) rmSync(old.path, { force: true });
    } else if (old.site === EMPTY_SITE) {
      rmSync(old.path, { force: true });
    }
  }
}

export function requireRoomForBackup(folder: string, bytes = 0): void {
  if (freeBytes(folder) - bytes >= LEFT_FREE) return;
  throw new Error(`it would leave less than ${LEFT_FREE / MEGABYTE} MB free in ${folder}`);
}

async function readBack(path: string): Promise<void> {
  for await (const _batch of (await parseBackup(createReadStream(path))).batches);
}

/** Writes a backup and reads it back. Only then does it remove that site's oldest. */
export async function storeBackup(
  folder: string,
  { kind, at, signal }: { kind: Kind; at: Date; signal?: AbortSignal },
  parts: Parts,
): Promise<Stored> {
  try {
    const header = (await parts.next()).value as Header;
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const site = header.site ?? EMPTY_SITE;
    const ending = `${site}-${kind}.backup.gz`;
    const path = join(folder, `carrom-${at.toISOString().replaceAll(':', '-')}-${ending}`);

    async function* whileThereIsRoom(): Parts {
      yield header;
      for await (const part of parts) {
        requireRoomForBackup(folder);
        yield part;
      }
    }
    await writeWhole(path, (output) => pipeline(makeBackup(whileThereIsRoom()), createGzip(), output, { signal }), {
      check: readBack,
      supersedes: (target) => NAME.test(target) && target.endsWith(ending),
    });
    const made = { path, at, site, kind, bytes: statSync(path).size };
    prune(folder, made);
    return made;
  } finally {
    await parts.return();
  }
}
