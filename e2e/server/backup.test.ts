import { spawnSync } from 'node:child_process';
import { copyFileSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { dump, siteOf } from '../../api/admin/backup/dump.ts';
import { KEPT_TABLES, PASSING_TABLES } from '../../api/admin/backup/tables.ts';
import { openDatabase } from '../../api/core/db/database.ts';
import { packageFile } from '../../api/core/package.ts';
import { runTask } from '../../api/server/control.ts';
import { stepForPairs } from '../../api/social/pairs/replaying.ts';
import { caller, shoot, signUp, startMatch, via } from '../../harness/players.ts';
import { carrom } from '../../harness/process.ts';
import { startPushService } from '../../harness/push-service.ts';
import { startServer } from '../../harness/server.ts';
import { clusterUrl, embeddedStorage, emptyStorage, scratchFolder } from '../../harness/storage.ts';
import { everything, fillEveryTable } from './testing/sample-data.ts';

let pushService;
let embedded;
let sample;
beforeAll(async () => {
  pushService = await startPushService();
  embedded = await startServer({ ...embeddedStorage(), BACKUP_DIR: 'off', PUSH_ALLOW_ORIGINS: pushService.origin });
  sample = await fillEveryTable(embedded, pushService);
  // Or it would be done in the background, between two looks at the tables.
  while (await stepForPairs(embedded.context));
});
afterAll(async () => {
  await embedded.stop();
  await pushService.stop();
});

const scratchFile = () => join(scratchFolder(), 'backup.gz');

async function serve(settings = {}) {
  const server = await startServer({ ...settings, PUSH_ALLOW_ORIGINS: pushService.origin });
  onTestFinished(() => server.stop());
  return server;
}

test('every table is either backed up or listed as passing, and none has a counter that a restore would leave behind', async () => {
  const { prisma } = embedded.context;
  const relations = await prisma.$queryRaw`
    SELECT relname::text FROM pg_class WHERE relnamespace = 'public'::regnamespace AND relkind <> 'i'`;
  expect(relations.map(({ relname }) => relname).sort()).toEqual(
    [...KEPT_TABLES, ...PASSING_TABLES, '_prisma_migrations'].sort(),
  );
});

test('moving from a running embedded server to PostgreSQL and back keeps every column, and signs nobody out', async () => {
  const before = await everything(embedded.context.prisma);
  expect(KEPT_TABLES.filter((table) => before[table].length === 0)).toEqual([]);
  const file = scratchFile();
  expect(await carrom(['backup', file], embedded.env)).toMatchObject({ code: 0, stderr: '' });
  expect(statSync(file).mode & 0o777).toBe(0o600);

  const storage = await emptyStorage();
  expect(await carrom(['restore', file], storage)).toMatchObject({ code: 0, stderr: '' });
  const moved = await serve(storage);
  expect(await everything(moved.context.prisma)).toEqual(before);

  expect(await carrom(['backup', file], storage)).toMatchObject({ code: 0 });
  const home = embeddedStorage();
  expect(await carrom(['restore', '-'], home, readFileSync(file))).toMatchObject({ code: 0 });
  const back = await openDatabase(home, moved.context.log);
  expect(await everything(back.prisma)).toEqual(before);
  await back.close();

  await shoot(via(sample.ben, moved.url), sample.id);
  const { publicKey } = (await caller(embedded.url).get('/api/push/key')).body;
  const turn = () => sample.inbox.received.find(({ message }) => message.notification.tag === sample.id);
  await expect.poll(() => turn()?.vapid.key).toBe(publicKey);
});

describe('a backup is of one instant, and play goes on while its reader dawdles', () => {
  async function check(server, parts) {
    const { id, asha } = await startMatch(server.url);
    const { value: header } = await parts.next();
    await shoot(asha, id);
    const batches = [];
    for await (const batch of parts) batches.push(batch);
    expect(batches.flatMap(({ rows }) => rows)).toHaveLength(header.rows);
    const about = (name) =>
      batches.filter(({ table }) => table === name).flatMap(({ rows }) => rows.filter(([key]) => key === id));
    expect(about('actions')).toEqual([]);
    expect(about('matches').map((row) => JSON.parse(row[2]).seq)).toEqual([0]);
  }

  test('embedded', async () => {
    await check(embedded, dump(embedded.database));
    expect(await embedded.context.prisma.$queryRaw`SELECT name FROM pg_cursors WHERE is_holdable`).toEqual([]);
  });

  test.skipIf(!clusterUrl)('PostgreSQL', async () => {
    const server = await serve();
    await check(server, runTask(server.context.settings, server.context.log, 'backup'));
  });
});

test('audit works through a running embedded server, and finds what is wrong there', async () => {
  const { id } = await startMatch(embedded.url);
  await embedded.context.prisma.match.update({ where: { id }, data: { hash: 'wrong' } });
  expect(await carrom(['audit'], embedded.env)).toMatchObject({ code: 1, stdout: expect.stringContaining(id) });
  expect(await carrom(['audit', '--repair'], embedded.env)).toMatchObject({ code: 0 });
});

test.for([['audit'], ['backup', 'file.gz']])('%s refuses a DATA_DIR with no database, and makes none', async (args) => {
  const DATA_DIR = join(scratchFolder(), 'mistyped');
  expect(await carrom(args, { DATA_DIR })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Found no database'),
  });
  expect(existsSync(DATA_DIR)).toBe(false);
});

test('a backup that fails leaves no file, and the last one as it was', async () => {
  const folder = scratchFolder();
  const file = join(folder, 'backup.gz');
  await carrom(['backup', file], embedded.env);
  const last = readFileSync(file);
  await embedded.context.prisma.$executeRaw`ALTER TABLE jobs RENAME TO jobs_away`;
  const failed = await carrom(['backup', file], embedded.env);
  await embedded.context.prisma.$executeRaw`ALTER TABLE jobs_away RENAME TO jobs`;
  expect(failed).toMatchObject({ code: 1, stderr: expect.stringContaining('"jobs" does not exist') });
  expect(readdirSync(folder)).toEqual(['backup.gz']);
  expect(readFileSync(file)).toEqual(last);
});

test('a partial file is removed after a crash, and by the next backup after a kill', async () => {
  const folder = scratchFolder();
  const file = join(folder, 'backup.gz');
  const writeUntil = (end) => {
    const script = `import('${packageFile('dist/api/admin/backup/write-whole.js')}').then((module) =>
      module.writeWhole('${file}', () => new Promise(() => setImmediate(() => { ${end} }))))`;
    spawnSync(process.execPath, ['-e', script]);
    return readdirSync(folder);
  };
  expect(writeUntil('throw new Error()')).toEqual([]);
  expect(writeUntil('')).toEqual([]);
  expect(writeUntil('process.kill(process.pid, 9)')).toEqual([expect.stringMatching(/partial$/)]);
  expect(await carrom(['backup', file], embedded.env)).toMatchObject({ code: 0 });
  expect(readdirSync(folder)).toEqual(['backup.gz']);
});

test('a file that is not a backup is not written over', async () => {
  const file = scratchFile();
  writeFileSync(file, 'PORT=80');
  expect(await carrom(['backup', file], embedded.env)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('is not a backup'),
  });
  expect(readFileSync(file, 'utf8')).toBe('PORT=80');
});

test("a backup replaces an earlier one of its site, but not another site's, a later one or a released one", async () => {
  const [file, earlier, other] = [scratchFile(), await emptyStorage(), await serve()];
  await carrom(['backup', file], embedded.env);
  await carrom(['restore', file], earlier);
  await signUp(embedded.url, 'Latecomer');
  expect(await carrom(['backup', file], embedded.env)).toMatchObject({ code: 0 });

  async function expectRefusal(env) {
    const before = readFileSync(file);
    expect(await carrom(['backup', file], env)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('left as it is'),
    });
    expect(readFileSync(file)).toEqual(before);
    expect(readdirSync(dirname(file))).toEqual(['backup.gz']);
  }
  await expectRefusal(other.env);
  await signUp(other.url, 'Stranger');
  await expectRefusal(other.env);
  await expectRefusal(earlier);
  copyFileSync(new URL('fixtures/release-1.1.backup.gz', import.meta.url), file);
  await expectRefusal(embedded.env);
});

test('a player who deletes themselves does not make it another site', async () => {
  const [server, file] = [await serve({ BACKUP_DIR: 'off' }), scratchFile()];
  const first = await signUp(server.url, 'Asha');
  await signUp(server.url, 'Ben');
  await carrom(['backup', file], server.env);
  await first.delete('/api/me').expect(204);
  expect(await carrom(['backup', file], server.env)).toMatchObject({ code: 0 });
  expect(await siteOf(server.database.pool)).toBe(first.id.slice(0, 8));
});

test.skipIf(!existsSync(packageFile('.git')))("git ignores backups, but not the releases' fixtures", () => {
  const ignored = ['carrom.backup.gz', 'docs/old.gz', 'carrom.backup.gz.1-ab.partial', 'backups/any', '.env.old'];
  const paths = [...ignored, 'e2e/server/fixtures/release-9.backup.gz', '.env.example'];
  const { stdout } = spawnSync('git', ['check-ignore', '--no-index', ...paths], { cwd: packageFile('.') });
  expect(String(stdout).trim().split('\n')).toEqual(ignored);
});
