// Plain JavaScript with no imports from node_modules: this is what runs on a fresh clone.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, mkdtempSync, openSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { constants, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export { requireSupportedNode } from '../cli/node-version.mjs';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));
export const BUILD_STAMP = 'dist/.built';

const SOURCES = ['api', 'cli', 'client', 'common', 'prisma', 'shared-sim', 'web', 'package-lock.json'];
const BUILD_STEPS = ['scripts/build.mjs', 'scripts/bundle.mjs', 'scripts/empty-database.mjs'];
const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/**
 * Runs a command in the project's root and exits with its code if it fails.
 * @param {string} command
 * @param {string[]} args
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 * @returns {void}
 */
function run(command, args, options = {}) {
  const { status, signal, error } = spawnSync(command, args, { cwd: ROOT, stdio: 'inherit', ...options });
  if (error) console.error(`Could not run ${command}: ${error.message}`);
  if (signal) console.error(`${[command, ...args].join(' ')} was ended by ${signal}.`);
  if (status !== 0) process.exit(status ?? 1);
}

/**
 * Like `run`, but it prints one line, and the command's own output only if it fails.
 * @param {string} doing
 * @param {string} command
 * @param {string[]} args
 * @param {import('node:child_process').SpawnOptions} options
 * @returns {Promise<void>}
 */
async function runQuietly(doing, command, args, options) {
  console.log(`${doing}...`);
  // One file for both streams keeps their lines in order.
  const folder = mkdtempSync(join(tmpdir(), 'carrom-'));
  const output = openSync(join(folder, 'output'), 'w');
  /** @type {NodeJS.Signals | undefined} */
  let stoppedBy;
  // Left to itself, npm would go on unseen for up to a minute, and wreck the next try.
  const stop = (/** @type {NodeJS.Signals} */ signal) => {
    stoppedBy = signal;
    child.kill('SIGKILL');
  };
  for (const signal of STOP_SIGNALS) process.on(signal, stop);
  const child = spawn(command, args, { cwd: ROOT, stdio: ['ignore', output, output], ...options });
  const [status, signal, error] = await once(child, 'exit').catch((error) => [null, null, error]);
  for (const signal of STOP_SIGNALS) process.off(signal, stop);
  closeSync(output);
  const said = readFileSync(join(folder, 'output'), 'utf8');
  rmSync(folder, { recursive: true });
  if (stoppedBy) process.exit(128 + constants.signals[stoppedBy]);
  if (status === 0) return;
  console.error(`${said}\n${doing} failed: ${error?.message ?? `it ended with ${signal ?? `code ${status}`}`}.`);
  process.exit(status ?? 1);
}

/**
 * @param {string} path
 * @returns {void}
 */
export function runScript(path) {
  run(process.execPath, [path]);
}

/**
 * Runs the command that an installed package provides.
 * @param {string} packageName
 * @param {string[]} args
 * @param {Record<string, string>} [env]
 * @returns {void}
 */
export function runTool(packageName, args, env = {}) {
  const folder = join(ROOT, 'node_modules', packageName);
  const { bin } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const script = typeof bin === 'string' ? bin : Object.values(bin)[0];
  run(process.execPath, [join(folder, script), ...args], { env: { ...process.env, ...env } });
}

/**
 * When a file, or anything in a folder, last changed; 0 if it is not there.
 * @param {string} path
 * @returns {number}
 */
function changedAt(path) {
  const stats = statSync(join(ROOT, path), { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats?.mtimeMs ?? 0;
  return Math.max(stats.mtimeMs, ...readdirSync(join(ROOT, path)).map((name) => changedAt(join(path, name))));
}

/** @returns {boolean} whether every package is installed at the version in the lock file */
function isInstalled() {
  // npm writes this last, so an install that was cut short has none.
  if (!existsSync(join(ROOT, 'node_modules/.package-lock.json'))) return false;
  const { packages } = JSON.parse(readFileSync(join(ROOT, 'package-lock.json'), 'utf8'));
  return Object.keys({ ...packages[''].dependencies, ...packages[''].devDependencies }).every((name) => {
    const manifest = join(ROOT, 'node_modules', name, 'package.json');
    if (!existsSync(manifest)) return false;
    return JSON.parse(readFileSync(manifest, 'utf8')).version === packages[`node_modules/${name}`].version;
  });
}

/** @returns {Promise<void>} */
export async function installIfNeeded() {
  if (isInstalled()) return;
  await runQuietly(
    'Installing dependencies',
    'npm',
    ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'],
    {
      shell: process.platform === 'win32',
    },
  );
}

/**
 * Writes Prisma's client, without which the server's source cannot be imported.
 * @returns {void}
 */
export function generateIfNeeded() {
  if (changedAt('api/core/db/generated') >= Math.max(...['prisma/schema.prisma', 'package-lock.json'].map(changedAt)))
    return;
  // This needs no schema engine. Naming any existing file stops Prisma from downloading one.
  runTool('prisma', ['generate', '--no-hints'], {
    PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
    CHECKPOINT_DISABLE: '1',
  });
}

/** @returns {Promise<void>} */
export async function buildIfNeeded() {
  if (changedAt(BUILD_STAMP) >= Math.max(...[...SOURCES, ...BUILD_STEPS].map(changedAt))) return;
  await installIfNeeded();
  // Vitest sets NODE_ENV to "test", under which Vite would build the app without its service worker.
  await runQuietly('Building the server and the app', process.execPath, ['scripts/build.mjs'], {
    env: { ...process.env, NODE_ENV: 'production' },
  });
}
