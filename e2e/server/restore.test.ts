import { readFileSync } from 'node:fs';
import { Readable } from 'node:stream';
import { gunzipSync, gzipSync } from 'node:zlib';
import { pino } from 'pino';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { parseBackup } from '../../api/admin/backup/format.ts';
import { restore } from '../../api/admin/backup/restore.ts';
import { openDatabase } from '../../api/core/db/database.ts';
import { migrate, readMigrations } from '../../api/core/db/migrate.ts';
import { inLongTransaction } from '../../api/core/db/timeouts.ts';
import { auditMatches } from '../../api/matches/audit.ts';
import { caller, shoot, via, viewOf } from '../../harness/players.ts';
import { startServer } from '../../harness/server.ts';
import { emptyStorage } from '../../harness/storage.ts';
import { everything } from './testing/sample-data.ts';

// Made by the first release, and never to be made again: every later release must restore it.
const RELEASED = readFileSync(new URL('fixtures/release-1.0.backup.gz', import.meta.url));
const FACTS = JSON.parse(readFileSync(new URL('fixtures/release-1.0.json', import.meta.url), 'utf8'));
const TEXT = gunzipSync(RELEASED).toString();

const log = pino({ level: 'silent' });
const load = async ({ pool }, bytes, known) =>
  restore(pool, await parseBackup(Readable.from([Buffer.from(bytes)])), () => {}, known);

async function emptyDatabase() {
  const storage = await emptyStorage();
  return { storage, ...(await openDatabase(storage, log)) };
}

test('the backup from the first release restores, and its match plays on', async () => {
  const database = await emptyDatabase();
  await load(database, RELEASED);
  await database.close();
  const server = await startServer(database.storage);
  onTestFinished(() => server.stop());

  const players = FACTS.players.map((player) => via(player, server.url));
  const view = await viewOf(players[0], FACTS.matchId);
  expect(view).toMatchObject({ hash: FACTS.hash, players: [{ name: 'आशा "\\N" 🎯' }, { name: 'Ben' }] });
  await shoot(players[view.state.turn], FACTS.matchId);
  await caller(server.url).get('/api/push/key').expect(200, { publicKey: FACTS.publicKey });
  const findings = [];
  for await (const finding of auditMatches(server.context.prisma, false)) findings.push(finding);
  expect(findings).toEqual([null, null, null]);
});

test('a later schema migrates the rows of an older backup, and its database is then refused by this release', async () => {
  const database = await emptyDatabase();
  const sql = `ALTER TABLE players RENAME name TO nickname; ALTER TABLE actions ADD strong boolean;
               UPDATE actions SET strong = coalesce(power, 0) > 5000; ALTER TABLE actions ALTER strong SET NOT NULL`;
  const later = [...readMigrations(), { name: '9999_later', sql, checksum: '' }];
  await inLongTransaction(database.pool, (client) => migrate(client, later));
  await load(database, RELEASED, later);
  const { rows } = await database.pool.query(
    'SELECT nickname, strong FROM actions JOIN seats USING (match_id, seat) JOIN players ON id = player_id WHERE power > 0',
  );
  expect(rows).toEqual([{ nickname: 'आशा "\\N" 🎯', strong: true }]);
  await database.close();
  await expect(startServer(database.storage)).rejects.toThrow('This database is from a newer release');
});

describe('a restore that is refused changes nothing', () => {
  let database;
  beforeAll(async () => {
    database = await emptyDatabase();
    await database.prisma.secret.create({ data: { name: 'vapid', value: 'from a first start' } });
  });
  afterAll(() => database.close());

  async function refuse(bytes, message) {
    const before = await everything(database.prisma);
    await expect(load(database, bytes)).rejects.toThrow(message);
    expect(await everything(database.prisma)).toEqual(before);
  }
  const flipped = Buffer.from(RELEASED).fill(0, RELEASED.length - 8, RELEASED.length - 4);

  test.for([
    ['an empty file', '', 'not a backup'],
    ['another kind of file', gzipSync('{"version":1,"actions":[]}'), 'not a backup'],
    ['half a file', RELEASED.subarray(0, RELEASED.length / 2), 'cut short'],
    ['all but the last byte', RELEASED.subarray(0, -1), 'cut short'],
    ['all but the last line', TEXT.replace(/.*\n$/, ''), 'cut short'],
    ['damaged bytes', flipped, 'damaged'],
    ['an edited row', TEXT.replace('"Ben"', '"Bob"'), 'checksum'],
    ['a missing row', TEXT.replace(/\["vapid".*\n/, ''), 'checksum'],
    ['a value of the wrong type', TEXT.replace('"9000"', '"hard"'), 'in actions, invalid input'],
    ['an unknown table', TEXT.replace('"table":"blocks"', '"table":"pg_class; --"'), 'has no column'],
    ['two backups in one file', TEXT + TEXT, 'more after its end'],
    ['a newer format', TEXT.replace('"version":1', '"version":2'), 'newer release'],
    ['a newer schema', TEXT.replace('"0001_initial"', '"0001_initial","9999_later"'), 'newer release'],
  ])('%s', ([, bytes, message]) => refuse(bytes, message));

  test('a database with a server running on it', async () => {
    await database.prisma.node.create({ data: { id: FACTS.matchId, seenAt: new Date() } });
    await refuse(RELEASED, 'A server is running');
    await database.prisma.node.deleteMany();
  });

  test('a database that has data', async () => {
    await load(database, `\ufeff${TEXT.replaceAll('\n', '\r\n')}`);
    await refuse(RELEASED, 'already has players');
  });
});
