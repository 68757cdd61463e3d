import { join } from 'node:path';
import { startDaemon } from './daemon.ts';
import { freePort } from './ports.ts';
import { scratchFolder } from './storage.ts';

export const TURN_SECRET = 'shared-with-the-relay';

/** coturn, which listens and relays on 127.0.0.1 alone. */
export async function startRelay(path: string, more: string[] = []): Promise<{ at: string; stop(): Promise<void> }> {
  const [port, folder] = [await freePort(), scratchFolder()];
  const args = [
    ...['-n', '--no-cli', '--no-tls', '--no-dtls', '--relay-threads=1', '--log-file=stdout', '--realm=carrom.test'],
    ...['--listening-ip=127.0.0.1', '--relay-ip=127.0.0.1', '--allow-loopback-peers', `--listening-port=${port}`],
    ...['--use-auth-secret', `--static-auth-secret=${TURN_SECRET}`],
    ...[`--pidfile=${join(folder, 'pid')}`, `--db=${join(folder, 'users')}`, ...more],
  ];
  return { at: `127.0.0.1:${port}`, stop: await startDaemon(path, args, port) };
}
