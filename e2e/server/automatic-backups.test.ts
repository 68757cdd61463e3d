import { createReadStream, readdirSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import pg from 'pg';
import { pino } from 'pino';
import { describe, expect, onTestFinished, test } from 'vitest';
import { backUpBeforeUpgrade, backUpIfDue } from '../../api/admin/backup/automatic.ts';
import { dump } from '../../api/admin/backup/dump.ts';
import { listBackups, storeBackup } from '../../api/admin/backup/folder.ts';
import { parseBackup } from '../../api/admin/backup/format.ts';
import { DAY, HOUR } from '../../api/core/clock.ts';
import { countDueMigrations, migrate, readMigrations } from '../../api/core/db/migrate.ts';
import { inLongTransaction } from '../../api/core/db/timeouts.ts';
import { parseSettings } from '../../api/core/settings.ts';
import { checkBackups } from '../../cli/doctor/backups.ts';
import { shoot, signUp, startMatch, via, viewOf } from '../../harness/players.ts';
import { carrom } from '../../harness/process.ts';
import { startServer } from '../../harness/server.ts';
import { clusterUrl, embeddedStorage, emptyStorage, scratchFolder } from '../../harness/storage.ts';
import { connectToBare } from './testing/bare.ts';

const log = pino({ level: 'silent' });
/** Four in the night, wherever this runs. */
const START = new Date(2026, 0, 5, 4).getTime();
const day = (number) => new Date(START + number * DAY);
const daysIn = (folder, wanted = 'daily') =>
  listBackups(folder).flatMap(({ kind, at }) => (kind === wanted ? (at - START) / DAY : []));

async function serve(settings) {
  const server = await startServer(settings);
  onTestFinished(() => server.stop());
  return server;
}

/** A site with a player, whose daily backups are taken only when the test says what day it is. */
async function siteIn(BACKUP_DIR, env = {}) {
  const server = await serve({ ...env, BACKUP_DIR: 'off' });
  const settings = { ...server.context.settings, BACKUP_DIR };
  const on = (number, signal) => backUpIfDue(server.database, { settings, log, clock: () => day(number) }, signal);
  return { ...server, on, player: await signUp(server.url, 'Asha') };
}

test('with no settings the embedded database is backed up, and what is listed restores', async () => {
  const storage = embeddedStorage();
  const first = await startServer({ ...storage, BACKUP_DIR: 'off' });
  const { id, asha } = await startMatch(first.url);
  const { hash } = await shoot(asha, id);
  await first.stop();

  const server = await serve(storage);
  await expect.poll(() => server.logs.join()).toContain('backed up');
  const { stdout } = await carrom(['restore', '--list'], storage);
  const [, path] = /^\d{4}-\d\d-\d\d \d\d:\d\d UTC +daily +site \w{8} +\d+ kB +(\S+)\n$/.exec(stdout);
  const folder = join(storage.DATA_DIR, 'backups');
  expect([folder, path].map((each) => statSync(each).mode & 0o777)).toEqual([0o700, 0o600]);
  expect((await carrom(['doctor'], storage)).stdout).toContain(
    `Backups: The last was taken less than an hour ago: ${path}`,
  );

  const elsewhere = await emptyStorage();
  expect(await carrom(['restore', path], elsewhere)).toMatchObject({ code: 0 });
  expect(await viewOf(via(asha, (await serve(elsewhere)).url), id)).toMatchObject({ hash });

  expect((await carrom(['backup'], storage)).stdout).toContain(folder);
  expect(listBackups(folder).map(({ kind }) => kind)).toEqual(['manual', 'daily']);
});

test('one is taken a day and seven are kept, so a deleted player is in none after a week', async () => {
  const folder = scratchFolder();
  const site = await siteIn(folder);
  await site.player.patch('/api/me', { name: 'Forget Me' }).expect(200);
  await signUp(site.url, 'Ben');
  await site.on(0);
  await site.on(0.9);
  for (const [kind, kept] of Object.entries({ upgrade: 3, manual: 3, restore: 4 })) {
    for (const at of [1, 2, 3, 4]) await storeBackup(folder, { kind, at: day(at / 8) }, dump(site.database));
    expect(daysIn(folder, kind)).toEqual([4 / 8, 3 / 8, 2 / 8, 1 / 8].slice(0, kept));
  }
  expect(daysIn(folder)).toEqual([0]);
  await site.player.delete('/api/me').expect(204);

  const named = async () => JSON.stringify(await Promise.all(listBackups(folder).map(({ path }) => read(path))));
  for (let number = 1; number <= 6; number++) await site.on(number);
  expect(await named()).toContain('Forget Me');
  await site.on(7);
  expect(daysIn(folder)).toEqual([7, 6, 5, 4, 3, 2, 1]);
  expect(await named()).not.toContain('Forget Me');
});

test('whenever the first was taken, the next comes at three in the night', async () => {
  const folder = scratchFolder();
  const site = await siteIn(folder);
  // At 16:00, 02:30, 03:15 and 16:00.
  for (const number of [16, 30, 31, 48]) await site.on(number / 32);
  expect(daysIn(folder)).toEqual([31 / 32, 16 / 32]);
});

test('a wrong clock costs one backup, and stops none', async () => {
  const folder = scratchFolder();
  const site = await siteIn(folder);
  for (const number of [1, 2, 3, 4, 5, 6, 7, 3650]) await site.on(number);
  expect(daysIn(folder)).toEqual([3650, 7, 6, 5, 4, 3, 2]);
  await site.on(8);
  expect(daysIn(folder)).toEqual([8, 7, 6, 5, 4, 3, 2]);
});

test("another site, empty or not, removes none of a site's backups, and nobody removes other files", async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'carrom.backup.gz'), 'mine');
  const [real, other, empty] = [await siteIn(folder), await siteIn(folder), await siteIn(folder)];
  await empty.database.pool.query('TRUNCATE players CASCADE');
  await real.on(0);
  const before = readdirSync(folder);
  for (let number = 0; number < 9; number++) await Promise.all([other.on(number), empty.on(number)]);
  expect(readdirSync(folder)).toEqual(expect.arrayContaining(before));
  expect(listBackups(folder).filter(({ site }) => other.player.id.startsWith(site))).toHaveLength(7);
});

test('one that fails or is stopped removes nothing, and what a kill left goes with the next', async () => {
  const folder = scratchFolder();
  const site = await siteIn(folder);
  for (let number = 0; number < 7; number++) await site.on(number);
  const before = readdirSync(folder);
  await expect(site.on(7, AbortSignal.abort())).rejects.toThrow('aborted');
  async function* breaksOff() {
    for await (const part of dump(site.database)) {
      if (part.table === 'matches') throw new Error('gone away');
      yield part;
    }
  }
  await expect(storeBackup(folder, { kind: 'daily', at: day(7) }, breaksOff())).rejects.toThrow('gone away');
  expect(readdirSync(folder)).toEqual(before);

  writeFileSync(join(folder, `${before[0]}.${process.pid}-ab.partial`), 'half');
  await site.on(7);
  expect(readdirSync(folder)).toHaveLength(7);
});

test.skipIf(!clusterUrl)('on PostgreSQL, nodes that are due together take one between them', async () => {
  const [folder, storage] = [scratchFolder(), await emptyStorage()];
  const nodes = [await siteIn(folder, storage), await siteIn(folder, storage), await siteIn(folder, storage)];
  await Promise.all(nodes.map((node, index) => node.on(index / 8)));
  expect(readdirSync(folder)).toHaveLength(1);

  const BACKUP_DIR = scratchFolder();
  await serve({ ...storage, BACKUP_DIR });
  await expect.poll(() => listBackups(BACKUP_DIR)).toHaveLength(1);
});

test('doctor says how old the last is, and finds fault when it is overdue or the next cannot be taken', () => {
  const BACKUP_DIR = scratchFolder();
  const said = (env = { BACKUP_DIR }) => checkBackups(parseSettings(env)).map(({ level, text }) => `${level} ${text}`);
  const takenAgo = (age) => {
    const time = new Date(Date.now() - age).toISOString().replaceAll(':', '-');
    const path = join(BACKUP_DIR, `carrom-${time}-0123abcd-daily.backup.gz`);
    writeFileSync(path, '');
    return path;
  };
  expect(said({ DATABASE_URL: 'postgres://127.0.0.1/carrom' })).toEqual([
    expect.stringMatching(/^note .*Set BACKUP_DIR/),
  ]);
  expect(said()).toEqual([expect.stringMatching(/^note There is none yet/)]);
  takenAgo(3.5 * DAY);
  expect(said()).toEqual([expect.stringMatching(/^fault The last was taken 3 days ago/)]);
  const file = takenAgo(5.5 * HOUR);
  expect(said()).toEqual([`ok The last was taken 5 hours ago: ${file}.`]);
  expect(said({ BACKUP_DIR: file }).at(-1)).toMatch(/^fault The next cannot be taken/);
});

/** All that a release's restore reads from a file. */
async function read(path) {
  const { header, batches } = await parseBackup(createReadStream(path));
  const tables = {};
  for await (const { table, columns, rows } of batches) {
    const records = rows.map((row) => Object.fromEntries(columns.map((column, index) => [column, row[index]])));
    tables[table] = [...(tables[table] ?? []), ...records];
  }
  return { format: header.format, version: header.version, migrations: header.migrations, lost: header.lost, tables };
}

const connect = (storage) => connectToBare(storage, log);

/** Fills a database as a release would from its backup, with none of today's restore. It fails on a row out of order. */
async function loadAsReleased({ pool }, { migrations, tables, lost }) {
  await inLongTransaction(pool, (client) => migrate(client, readMigrations().slice(0, migrations.length)));
  for (const [table, records] of Object.entries(tables)) {
    for (const record of records) {
      const columns = Object.keys(record).map(pg.escapeIdentifier);
      const places = columns.map((_, index) => `$${index + 1}`);
      await pool.query(`INSERT INTO ${table} (${columns}) VALUES (${places})`, Object.values(record));
    }
  }
  if (lost) await pool.query('INSERT INTO uptime (id, seen_at, lost) VALUES (1, now(), $1)', [lost]);
}

const released = (release) => read(new URL(`fixtures/release-${release}.backup.gz`, import.meta.url));

describe('the backup before an upgrade', () => {
  test.for(['1.0', '1.1'])('is the one that release %s itself wrote of the same database', async (release) => {
    const [theirs, folder, old] = [await released(release), scratchFolder(), await connect(await emptyStorage())];
    onTestFinished(() => old.close());
    await loadAsReleased(old, theirs);
    const known = [...readMigrations(), { name: '9999_later', sql: 'ALTER TABLE players DROP name', checksum: '' }];
    await inLongTransaction(old.pool, (client) =>
      migrate(client, known, () => backUpBeforeUpgrade(client, folder, log)),
    );
    const ours = await read(listBackups(folder)[0].path);
    expect(ours).toEqual(theirs);

    const back = await connect(await emptyStorage());
    onTestFinished(() => back.close());
    await loadAsReleased(back, ours);
  });

  test('is taken by default, and nothing is upgraded if it cannot be', async () => {
    const [theirs, storage] = [await released('1.0'), embeddedStorage()];
    const old = await connect(storage);
    await loadAsReleased(old, theirs);
    await old.close();

    const BACKUP_DIR = join(scratchFolder(), 'a-file');
    writeFileSync(BACKUP_DIR, '');
    await expect(startServer({ ...storage, BACKUP_DIR })).rejects.toThrow(
      /not upgraded, because it could not be backed up/,
    );
    expect(await carrom(['backup', BACKUP_DIR], storage)).toMatchObject({ code: 0 });
    expect(await read(BACKUP_DIR)).toEqual(theirs);

    const server = await serve(storage);
    expect(await countDueMigrations(server.database.pool)).toBe(0);
    const [{ path }] = listBackups(join(storage.DATA_DIR, 'backups')).filter(({ kind }) => kind === 'upgrade');
    expect(await read(path)).toEqual(theirs);
    expect(server.logs.join()).toContain(basename(path));
  });

  test.skipIf(!clusterUrl)('is taken once by nodes that start together', async () => {
    const storage = { ...(await emptyStorage()), BACKUP_DIR: scratchFolder() };
    const old = await connect(storage);
    await loadAsReleased(old, await released('1.0'));
    await old.close();
    await Promise.all([1, 2, 3].map(() => serve(storage)));
    expect(daysIn(storage.BACKUP_DIR, 'upgrade')).toHaveLength(1);
  });
});
