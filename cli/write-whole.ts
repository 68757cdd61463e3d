import { once } from 'node:events';
import { createWriteStream, renameSync, rmSync } from 'node:fs';
import { constants } from 'node:os';
import { dirname } from 'node:path';
import type { Writable } from 'node:stream';
import { syncPath } from '../api/sync-path.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Writes a file that only its owner can read. It gets its name once it is whole and on the disk, or not at all. */
export async function writeWhole(path: string, write: (output: Writable) => Promise<void>): Promise<void> {
  const partial = `${path}.${process.pid}.partial`;
  const abandon = (signal: NodeJS.Signals): void => {
    rmSync(partial, { force: true });
    process.exit(128 + constants.signals[signal]);
  };
  for (const signal of SIGNALS) process.on(signal, abandon);
  try {
    const output = createWriteStream(partial, { flags: 'wx', mode: 0o600, flush: true });
    await once(output, 'open');
    await write(output);
    renameSync(partial, path);
    syncPath(dirname(path));
  } finally {
    rmSync(partial, { force: true });
    for (const signal of SIGNALS) process.off(signal, abandon);
  }
}
