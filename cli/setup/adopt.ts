// Brings in a site that was run with `npm start`. Its folder is only read, so it stays as a way back.
import { spawnSync } from 'node:child_process';
import {
  closeSync,
  createReadStream,
  existsSync,
  mkdtempSync,
  openSync,
  readlinkSync,
  realpathSync,
  rmSync,
  statSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseBackup } from '../../api/admin/backup/format.ts';
import { packageFile } from '../../api/core/package.ts';
import { SETTING_NAMES } from '../../api/core/settings.ts';
import { SetupError } from '../../api/core/setup-error.ts';
import { textOf } from '../machine/own-files.ts';
import { type Values, withoutEmpty } from '../machine/settings-file.ts';
import { PLAIN_ENV } from '../machine/system.ts';
import { readEnvFile } from '../settings/env-file.ts';
import { listeners } from './ports.ts';

/** These say where the old site ran. The rest, such as its push keys and who may sign up, come with it. */
const LEFT_BEHIND = /^(PORT|HOST|DATABASE_URL|DIRECT_URL|DATA_DIR|BACKUP_DIR|PUBLIC_URL|TRUST_PROXY)$/;

export type OldSite = { folder: string; backup: string; site?: string; values: Values };

/** Another program's folder may have a .env and a data/postgres too. */
const isDataDir = (folder: string): boolean => ['postgres', 'run'].every((name) => existsSync(join(folder, name)));

/** Whether a site was run in this folder, as far as can be told without being asked to look. */
export function holdsSite(folder: string): boolean {
  if (isDataDir(join(folder, 'data'))) return true;
  if (!textOf(join(folder, 'package.json')).includes('"name": "carrom-anytime"')) return false;
  const { DATA_DIR, DATABASE_URL } = readEnvFile(join(folder, '.env')).values;
  return Boolean(DATA_DIR || DATABASE_URL);
}

function requireStopped(folder: string): void {
  const isServer = (pid: string): boolean =>
    existsSync(`/proc/${pid}`) &&
    readlinkSync(`/proc/${pid}/exe`).includes('/node') &&
    readlinkSync(`/proc/${pid}/cwd`) === folder;
  const server = listeners().find(({ pid }) => isServer(pid));
  if (!server) return;
  throw new SetupError(
    `The site in ${folder} is still running (process ${server.pid}), so its next shots would be left behind. Stop it, and run this again.`,
  );
}

/** As its owner, since root would leave files in it that its server could not open. */
function backUp(folder: string): string {
  const scratch = mkdtempSync(join(tmpdir(), 'carrom-'));
  process.once('exit', () => rmSync(scratch, { recursive: true }));
  const file = join(scratch, 'backup.gz');
  const owned = ['postgres', 'data/postgres', '.env', '.'].map((name) => join(folder, name)).find(existsSync);
  const { uid, gid } = statSync(owned as string);
  const home = spawnSync('getent', ['passwd', String(uid)], { encoding: 'utf8' }).stdout.split(':')[5];
  const env = { ...PLAIN_ENV, HOME: home, ...(isDataDir(folder) && { DATA_DIR: '.' }) };
  const output = openSync(file, 'w');
  const args = [packageFile('dist/cli/main.js'), 'backup', '-'];
  const { status, stderr, error } = spawnSync(process.execPath, args, {
    cwd: folder,
    env,
    uid,
    gid,
    stdio: ['ignore', output, 'pipe'],
  });
  closeSync(output);
  if (status !== 0)
    throw new SetupError(`Cannot read the site in ${folder}. ${error?.message ?? String(stderr).trim()}`);
  return file;
}

/** The folder is the one in which the site was started, or its DATA_DIR. */
export async function readOldSite(typed: string): Promise<OldSite> {
  if (!statSync(typed, { throwIfNoEntry: false })?.isDirectory()) {
    throw new SetupError(`${typed} is not a folder. Name the one in which "npm start" was run.`);
  }
  const given = realpathSync(typed);
  // Its settings are beside ./data, not in it.
  const folder = isDataDir(given) && given === resolve(given, '../data') ? resolve(given, '..') : given;
  requireStopped(folder);
  const backup = backUp(folder);
  const input = createReadStream(backup);
  const { site } = (await parseBackup(input)).header;
  input.destroy();
  const all = withoutEmpty(readEnvFile(join(folder, '.env')).values);
  const kept = SETTING_NAMES.filter((name) => name in all && !LEFT_BEHIND.test(name));
  return { folder, backup, site, values: Object.fromEntries(kept.map((name) => [name, all[name]])) };
}
