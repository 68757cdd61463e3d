// Two processes on one PGlite folder corrupt it silently. A pid file would outlive a kill -9, so the lock is
// something that the system itself releases: a listening socket named after the folder.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { realpathSync, rmSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { SetupError } from '../../setup-error.ts';

async function socketPath(folder: string): Promise<string> {
  const name = `carrom-${createHash('sha256').update(realpathSync(folder)).digest('hex').slice(0, 16)}`;
  if (process.platform === 'linux') return `\0${name}`;
  if (process.platform === 'win32') return `\\\\.\\pipe\\${name}`;
  // Elsewhere a socket is a file, which a killed process leaves behind.
  const path = join(tmpdir(), name);
  const probe = connect(path);
  await once(probe, 'connect').catch(() => rmSync(path, { force: true }));
  probe.destroy();
  return path;
}

/** Takes the folder for this process, and returns what gives it back. */
export async function lockFolder(folder: string): Promise<() => Promise<void>> {
  const lock = createServer((socket) => socket.destroy()).unref();
  try {
    await once(lock.listen(await socketPath(folder)), 'listening');
  } catch {
    throw new SetupError(
      `DATA_DIR ${folder} is already in use by another carrom process. Stop that one, or choose another DATA_DIR.`,
    );
  }
  return async () => void (await once(lock.close(), 'close'));
}
