import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startDaemon } from './daemon.ts';
import { freePort } from './ports.ts';
import { scratchFolder } from './storage.ts';

/** PgBouncer on 127.0.0.1, in front of the database at `direct`. */
export async function startPooler(
  path: string,
  direct: string,
  settings: Record<string, string | number>,
): Promise<{ url: string; stop(): Promise<void> }> {
  const [url, port, file] = [new URL(direct), await freePort(), join(scratchFolder(), 'pgbouncer.ini')];
  const all = { listen_addr: '127.0.0.1', listen_port: port, unix_socket_dir: '', auth_type: 'any', ...settings };
  const lines = Object.entries(all).map(([name, value]) => `${name} = ${value}\n`);
  writeFileSync(file, `[databases]\n* = host=127.0.0.1 port=${url.port} user=postgres\n[pgbouncer]\n${lines.join('')}`);
  // It refuses to run as root.
  const stop = await startDaemon(path, [...(process.getuid?.() === 0 ? ['-u', 'postgres'] : []), file], port);
  url.port = String(port);
  return { url: url.href, stop };
}
