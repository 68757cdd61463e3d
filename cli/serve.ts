import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { networkInterfaces } from 'node:os';
import { setFlagsFromString } from 'node:v8';
import { backupFolder } from '../api/admin/backup/folder.ts';
import type { Settings } from '../api/core/settings.ts';
import { type RunningServer, startServer } from '../api/server/start.ts';
import { applyAction, createMatch } from '../shared-sim/index.ts';
import { letYoungGenerationGrow } from './memory.ts';
import { qrCode } from './qr-code.ts';
import { loadSettings } from './settings/load.ts';

/** Enough to drain and to finish deliveries. Only a database that hangs makes it take longer. */
const LONGEST_STOP_MS = 28_000;

/** Where the server can be opened. The last is the one most likely to work from a phone. */
function addresses({ HOST, PUBLIC_URL }: Settings, port: number): string[] {
  const everywhere = HOST === undefined || HOST === '0.0.0.0' || HOST === '::';
  const onNetwork = Object.values(networkInterfaces())
    .flat()
    .find((each) => each?.family === 'IPv4' && !each.internal)?.address;
  const hosts = everywhere ? ['localhost', onNetwork ?? []].flat() : [HOST.includes(':') ? `[${HOST}]` : HOST];
  return [...hosts.map((host) => `http://${host}:${port}`), PUBLIC_URL ?? []].flat();
}

/** A wrong folder or address looks just like a first start, so the start says which it found. */
async function describeSite({ database, context }: RunningServer): Promise<string> {
  const { description, isNew, prisma } = database;
  const folder = backupFolder(context.settings);
  const backups = folder ? `It is backed up daily to ${folder}.` : 'It is not backed up from here: see BACKUP_DIR.';
  if (isNew) {
    return `Made a new, empty site: ${description}.\nIf you meant to open one that you have, stop this and check DATA_DIR and DATABASE_URL.\n${backups}`;
  }
  const players = await prisma.player.count({ where: { deleted: false, unclaimed: false } });
  return `Opened ${description}. Players: ${players.toLocaleString('en')}.\n${backups}`;
}

async function welcome(settings: Settings, port: number): Promise<string> {
  const urls = addresses(settings, port);
  const forPhones = urls[urls.length - 1];
  return [
    `Carrom Anytime is at ${urls.join(' and ')}`,
    `See both sides of a match in one window: ${urls[0]}/demo`,
    await qrCode(forPhones),
    forPhones.startsWith('https:') ? '' : 'Phones can play over plain http, but notifications and calls need https.\n',
  ].join('\n');
}

const BREAKS = 40;

/** Until it has been compiled the physics runs many times slower, and no player's shot should wait for that. */
function warmUpPhysics(): void {
  for (let seed = 0; seed < BREAKS; seed++) {
    const created = createMatch({ rules: 'boards', seed });
    if (created.ok) applyAction(created.match, { type: 'shot', seat: 0, placement: 0, angle: seed, power: 10_000 });
  }
}

/** Most of a request's code runs once in it, so V8 would wait for thousands before it optimised any. */
function optimiseSooner(): void {
  const isNode20 = process.versions.node.startsWith('20.');
  setFlagsFromString(isNode20 ? '--interrupt-budget=8000' : '--invocation-count-for-turbofan=400');
}

export async function serveCommand(): Promise<number> {
  const settings = loadSettings();
  const stopAsked = Promise.race([once(process, 'SIGTERM'), once(process, 'SIGINT')]);
  warmUpPhysics();
  const server = await startServer(settings);
  console.log(`${await describeSite(server)}\n\n${await welcome(settings, server.port)}`);
  letYoungGenerationGrow();
  optimiseSooner();
  // So that "systemctl start" waits for the migrations, and fails if they do.
  if (process.env.NOTIFY_SOCKET) execFile('systemd-notify', ['--ready']);
  await stopAsked;
  server.context.log.info('stopping');
  setTimeout(() => {
    server.context.log.error('gave up waiting to stop');
    process.exit(1);
  }, LONGEST_STOP_MS).unref();
  await server.stop();
  return 0;
}
