// Part of the build: the embedded database as a new site starts with it, with every table and no rows.
// It is made again only when something that it is made from has changed.
import { createHash } from 'node:crypto';
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ROOT } from './setup.mjs';

/** @type {(path: string) => Promise<any>} What is in dist has no types until it is built. */
const compiled = (path) => import(pathToFileURL(join(ROOT, 'dist', path)).href);

(await compiled('cli/memory.js')).saveMemory();
const { migrate, readMigrations } = await compiled('api/core/db/migrate.js');
const { pack, READY_MADE } = await compiled('api/core/db/embedded/ready-made.js');

const RECIPE = [
  'node_modules/@electric-sql/pglite/package.json',
  'scripts/empty-database.mjs',
  'api/core/db/migrate.ts',
  'api/core/db/embedded/ready-made.ts',
];

/** @returns {Promise<Buffer>} */
async function make() {
  const { PGlite } = await import('@electric-sql/pglite');
  const folder = mkdtempSync(join(tmpdir(), 'carrom-'));
  process.once('exit', () => rmSync(folder, { recursive: true }));
  const lite = await PGlite.create(folder, {
    initDbStartParams: ['-c', 'shared_buffers=16MB'],
    startParams: [...PGlite.defaultStartParams, '-c', 'wal_recycle=off'],
  });
  await lite.transaction(migrate);
  // The templates are two thirds of the files, and no second database is ever made from them.
  await lite.exec('UPDATE pg_database SET datistemplate = false');
  for (const name of ['template0', 'template1']) await lite.exec(`DROP DATABASE ${name}`);
  // So that the log of all this is removed on closing.
  await lite.exec('SELECT pg_switch_wal()');
  await lite.close();
  return pack(folder);
}

const made = [...RECIPE.map((path) => readFileSync(join(ROOT, path), 'utf8')), readMigrations()];
const cached = join(
  ROOT,
  'node_modules/.cache/empty-database',
  createHash('sha256').update(JSON.stringify(made)).digest('hex'),
);
if (!existsSync(cached)) {
  rmSync(dirname(cached), { recursive: true, force: true });
  mkdirSync(dirname(cached), { recursive: true });
  writeFileSync(`${cached}.partial`, await make());
  renameSync(`${cached}.partial`, cached);
}
copyFileSync(cached, READY_MADE);
