import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createWriteStream, readdirSync, renameSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Writable } from 'node:stream';
import { syncPath } from '../../core/sync-path.ts';

type Options = {
  /** Throws if what was written must not take the name. */
  check?(partial: string): Promise<void>;
  /** The names whose unfinished files this one makes useless. By default, only its own. */
  supersedes?(name: string): boolean;
};

function isRunning(pid: number): boolean {
  try {
    return pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH';
  }
}

/** A process that was killed outright could not clear up, and each night's leavings would fill the disk. */
function removeAbandoned(folder: string, supersedes: (name: string) => boolean): void {
  for (const name of readdirSync(folder)) {
    const [, target, pid] = /^(.*)\.(\d+)(-\w+)?\.partial$/.exec(name) ?? [];
    if (target && supersedes(target) && !isRunning(Number(pid))) rmSync(join(folder, name), { force: true });
  }
}

/** Writes a file that only its owner can read. It gets its name once it is whole and on the disk, or not at all. */
export async function writeWhole(
  path: string,
  write: (output: Writable) => Promise<void>,
  { check, supersedes = (name): boolean => name === basename(path) }: Options = {},
): Promise<void> {
  // Two containers may have the same pid.
  const partial = `${path}.${process.pid}-${randomBytes(4).toString('hex')}.partial`;
  const discard = (): void => rmSync(partial, { force: true });
  removeAbandoned(dirname(path), supersedes);
  // A crash, or a wait that nothing will ever end, skips `finally`.
  process.once('exit', discard);
  try {
    const output = createWriteStream(partial, { flags: 'wx', mode: 0o600, flush: true });
    await once(output, 'open');
    await write(output);
    await check?.(partial);
    renameSync(partial, path);
    syncPath(dirname(path));
  } finally {
    discard();
    process.off('exit', discard);
  }
}
