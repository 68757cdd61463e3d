import { once } from 'node:events';
import { createWriteStream, readdirSync, renameSync, rmSync } from 'node:fs';
import { constants } from 'node:os';
import { basename, dirname, join } from 'node:path';
import type { Writable } from 'node:stream';
import { syncPath } from '../api/core/sync-path.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

function isRunning(pid: number): boolean {
  try {
    return pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH';
  }
}

/** A process that was killed outright could not clear up, and each night's leavings would fill the disk. */
function removeAbandoned(path: string): void {
  for (const name of readdirSync(dirname(path))) {
    const [, target, pid] = /^(.*)\.(\d+)\.partial$/.exec(name) ?? [];
    if (target === basename(path) && !isRunning(Number(pid))) rmSync(join(dirname(path), name), { force: true });
  }
}

/** Writes a file that only its owner can read. It gets its name once it is whole and on the disk, or not at all. */
export async function writeWhole(path: string, write: (output: Writable) => Promise<void>): Promise<void> {
  const partial = `${path}.${process.pid}.partial`;
  const discard = (): void => rmSync(partial, { force: true });
  const abandon = (signal: NodeJS.Signals): void => process.exit(128 + constants.signals[signal]);
  removeAbandoned(path);
  // A crash, or a wait that nothing will ever end, skips `finally`.
  process.once('exit', discard);
  for (const signal of SIGNALS) process.on(signal, abandon);
  try {
    const output = createWriteStream(partial, { flags: 'wx', mode: 0o600, flush: true });
    await once(output, 'open');
    await write(output);
    renameSync(partial, path);
    syncPath(dirname(path));
  } finally {
    discard();
    process.off('exit', discard);
    for (const signal of SIGNALS) process.off(signal, abandon);
  }
}
