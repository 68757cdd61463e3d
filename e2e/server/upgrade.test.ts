import { createReadStream, readFileSync } from 'node:fs';
import { pino } from 'pino';
import { beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { parseBackup } from '../../api/admin/backup/format.ts';
import { restore } from '../../api/admin/backup/restore.ts';
import { readStats } from '../../api/admin/stats.ts';
import { HOUR, MINUTE } from '../../api/core/clock.ts';
import { openDatabase } from '../../api/core/db/database.ts';
import { migrate, readMigrations } from '../../api/core/db/migrate.ts';
import { inLongTransaction } from '../../api/core/db/timeouts.ts';
import { auditMatches } from '../../api/matches/audit.ts';
import { shoot, via, viewOf } from '../../harness/players.ts';
import { startPushService } from '../../harness/push-service.ts';
import { startServer } from '../../harness/server.ts';
import { clusterUrl, embeddedStorage, emptyStorage } from '../../harness/storage.ts';
import { startReceiver, WEBHOOK_SECRET } from '../../harness/webhook-receiver.ts';
import { missingSql, SCHEMA_PATH } from '../../scripts/schema-drift.ts';
import { connectToBare } from './testing/bare.ts';
import { everything } from './testing/sample-data.ts';

// Made by the first release, and never to be made again: a pg_dump taken while its push service and webhook receiver were
// away, with what its API showed then, and what it delivered once they were back.
const fixture = (name) => new URL(`fixtures/release-1.0.${name}`, import.meta.url);
const DUMP = readFileSync(fixture('database.sql'), 'utf8');
const RELEASED = JSON.parse(readFileSync(fixture('database.json'), 'utf8'));

const log = pino({ level: 'silent' });
const migration = (name, sql) => ({ name, sql, checksum: '' });
const upgrade = ({ pool }, known) => inLongTransaction(pool, (client) => migrate(client, known));
const column = async ({ pool }, text) => (await pool.query({ text, rowMode: 'array' })).rows.flat();
const wordsOf = ({ notification }) => `${notification.title} ${notification.body} ${notification.tag}`;
const inAnyOrder = (messages) => messages.toSorted((a, b) => wordsOf(a).localeCompare(wordsOf(b)));

/** The events that a release sent, by id. A match's now link to its turn, and have a picture. */
function withTodaysLinks(events) {
  const links = { url: expect.stringMatching(/\/t\/[\w-]+$/), pictureUrl: expect.stringMatching(/\.jpg$/) };
  const today = (event) => (event.type.startsWith('match.') ? { ...event, data: { ...event.data, ...links } } : event);
  return Object.fromEntries(events.map(([id, event]) => [id, today(event)]));
}

/** Opened with no migration, so that it is just as the release left it. */
async function releasedDatabase(storage) {
  const connection = await connectToBare(storage, log);
  await connection.pool.query(DUMP);
  // On a machine whose date is before the dump's, that would be a jump of the clock.
  await connection.pool.query('UPDATE uptime SET seen_at = least(seen_at, now())');
  return connection;
}

async function open(storage) {
  const database = await openDatabase(storage, log);
  onTestFinished(() => database.close());
  return database;
}

async function deliverAll(storage, push, receiver) {
  const hook = { WEBHOOK_URL: receiver.url, WEBHOOK_SECRET };
  const server = await startServer({
    ...storage,
    ...hook,
    PUBLIC_URL: 'https://carrom.example',
    PUSH_ALLOW_ORIGINS: push.origin,
  });
  onTestFinished(() => server.stop());
  await server.advance(0);
  return server;
}

/** Ours, then one from `npm run migration` that gives two enums a value each, then one that uses a new value. */
let later;
beforeAll(async () => {
  const schema = readFileSync(SCHEMA_PATH, 'utf8').replace(/^enum (MatchStatus|JobKind) \{$/gm, '$&\n  lost');
  const sql = await missingSql(`${schema}\nmodel Extra {\n  kind JobKind @id @default(lost)\n}\n`);
  expect(sql).toMatch(/^BEGIN;.*"public"\..*^COMMIT;/ms);
  const use = "UPDATE matches SET status = 'lost' WHERE status = 'over'";
  later = [...readMigrations(), migration('9001_enums', sql), migration('9002_use', use)];
});

const STORAGES = [['the embedded database', embeddedStorage], ...(clusterUrl ? [['PostgreSQL', emptyStorage]] : [])];

describe.for(STORAGES)('as the first release left %s', ([, makeStorage]) => {
  test('its matches are as they were and play on, and its jobs are delivered as it would have', async () => {
    vi.useFakeTimers({ toFake: ['Date'], now: Date.parse(RELEASED.madeAt) + 2 * HOUR });
    onTestFinished(() => void vi.useRealTimers());
    const [push, receiver, storage] = await Promise.all([startPushService(), startReceiver(), makeStorage()]);
    onTestFinished(() => Promise.all([push.stop(), receiver.stop()]));

    const old = await releasedDatabase(storage);
    const inboxes = RELEASED.players.map(() => push.subscribe());
    for (const [index, { subscription }] of inboxes.entries()) {
      const values = [
        subscription.endpoint,
        subscription.keys.p256dh,
        subscription.keys.auth,
        RELEASED.players[index].id,
      ];
      await old.pool.query(
        'UPDATE push_subscriptions SET (endpoint, p256dh, auth) = ($1, $2, $3) WHERE player_id = $4',
        values,
      );
    }
    await old.close();

    const server = await deliverAll(storage, push, receiver);
    const pushes = inboxes.map(({ received }) => inAnyOrder(received.map(({ message }) => message)));
    expect(pushes).toMatchObject(RELEASED.pushes.map(inAnyOrder));
    const events = receiver.deliveries.map(({ id, event }) => [id, event]);
    const released = Object.entries(RELEASED.webhooks).map(([id, body]) => [id, JSON.parse(body)]);
    expect(Object.fromEntries(events)).toEqual(withTodaysLinks(released));
    expect(await server.context.prisma.job.count()).toBe(0);

    const [asha, ben] = RELEASED.players.map((player) => via(player, server.url));
    const views = await Promise.all(RELEASED.views.map(({ id }) => viewOf(asha, id)));
    expect(views).toMatchObject(RELEASED.views);
    expect(views.map(({ status }) => status)).toEqual(['playing', 'over', 'open', 'open', 'cancelled']);
    expect(await readStats(server.context, 1)).toMatchObject({ finished: 1, cancelled: 1, unfinished: 3 });
    await shoot(ben, views[0].id);
    await ben.get(`/api/invites/${views[2].inviteToken}`).expect(200);
    await ben.post(`/api/invites/${views[2].code}/accept`).expect(200);
    await ben.post(`/api/matches/${views[3].id}/acceptance`).expect(200);
    const findings = [];
    for await (const finding of auditMatches(server.context.prisma, false)) findings.push(finding);
    expect(findings).toEqual(views.map(() => null));
  });
});

test('a turn with no time limit that had had its only reminder is given the last one', async () => {
  const storage = await emptyStorage();
  const old = await releasedDatabase(storage);
  await old.pool.query(
    "UPDATE matches SET turn_days = NULL, deadline = NULL, remind_at = NULL WHERE status = 'playing'",
  );
  await old.pool.query('UPDATE actions SET at = now()');
  await old.close();
  const warnings = 'SELECT (claimable_at - remind_at)::text FROM matches WHERE claimable_at IS NOT NULL';
  expect(await column(await open(storage), warnings)).toEqual(['3 days']);
});

test('a result and an answer that the first release had yet to announce are unread', async () => {
  const storage = await emptyStorage();
  const old = await releasedDatabase(storage);
  await old.pool.query(
    `INSERT INTO jobs (kind, lane, session_id, payload, run_at, created_at)
     SELECT kind, lane, session_id, payload || $1, run_at, created_at FROM jobs WHERE payload->>'kind' = 'ended'`,
    [{ kind: 'question', title: 'بن answered your question' }],
  );
  await old.close();
  const unread = `SELECT concat_ws(' ', seat, item->>'type', item->>'by') FROM seats, jsonb_array_elements(notes) item ORDER BY 1`;
  expect(await column(await open(storage), unread)).toEqual(['0 answered 1', '0 ended 1', '1 asked 0']);
});

test('every sentence that the first release could queue is sent as it stood, whatever the names', async () => {
  const name = 'Jo passed, joined';
  const turns = [
    ...['broke', 'missed', 'passed', 'placed a coin', 'fouled', 'won the board', 'covered the queen', 'pocketed 12'],
    ...['pocketed nine and lost the board', 'pocketed one and did not cover the queen', 'covered the queen and fouled'],
    'pocketed two, covered the queen, fouled and won the board',
  ];
  const joined = ['They can watch how you won.', 'Waiting for two more.', 'Everyone is here. Set the teams.'];
  const sentences = [
    ...turns.map((deeds) => ['turn', 'Your turn', `${name} ${deeds}.`]),
    ['turn', 'Your turn', `${name} fouled. You have a coin to place.`],
    ['turn', 'Your turn', `Your match against ${name} has started.`],
    ...[...joined, `${name} is next to shoot.`].map((body) => ['joined', `${name} joined`, body]),
    ['challenge', `${name} wants a rematch`, 'Open the match to accept.'],
    ['reminder', 'Still your turn', `Your match against ${name} is waiting.`],
    ...['an hour', '5 hours', '3 days'].map((left) => [
      'reminder',
      'Time is running out',
      `You have less than ${left} for your turn against ${name}.`,
    ]),
    ['ended', 'You lost', 'You ran out of time.'],
    ['ended', 'You won', `${name} left.`],
    ['ended', 'The match is over', `Your match against ${name} has ended.`],
    ...['answered', 'passed on'].map((did) => ['question', `${name} ${did} your question`, 'Open the match to see.']),
  ];
  const [receiver, storage] = await Promise.all([startReceiver(), emptyStorage()]);
  onTestFinished(() => receiver.stop());
  const old = await releasedDatabase(storage);
  const [asha, ben] = RELEASED.players;
  // So that the matches' own clocks add no events.
  await old.pool.query('DELETE FROM jobs; UPDATE matches SET deadline = NULL, remind_at = NULL');
  await old.pool.query('UPDATE players SET name = $1 WHERE id = $2', [name, ben.id]);
  for (const [seq, [kind, title, body]] of sentences.entries()) {
    const player = { id: asha.id, name: asha.name, externalId: null, seat: 0 };
    const data = { matchId: RELEASED.views[0].id, seq, player, result: null, title, body, url: null };
    await old.pool.query(
      "INSERT INTO jobs (kind, lane, payload, run_at, created_at) VALUES ('webhook', 'webhook', $1, now(), now())",
      [{ type: `match.${kind}`, data }],
    );
  }
  await old.close();

  const server = await startServer({ ...storage, WEBHOOK_URL: receiver.url, WEBHOOK_SECRET });
  onTestFinished(() => server.stop());
  await server.advance(0);
  const events = receiver.deliveries.map(({ event }) => event).sort((a, b) => a.data.seq - b.data.seq);
  expect(events.map(({ type, data }) => [type.slice('match.'.length), data.title, data.body])).toEqual(sentences);
});

test('waiting jobs of every kind, in a backup from the second release, keep no name and are sent as it would have', async () => {
  // Made by that release with its worker stopped, and then what it delivered once it was started again.
  const made = (name) => new URL(`fixtures/release-1.1.jobs.${name}`, import.meta.url);
  const { madeAt, players, pushes, webhooks } = JSON.parse(readFileSync(made('json'), 'utf8'));
  vi.useFakeTimers({ toFake: ['Date'], now: Date.parse(madeAt) + MINUTE });
  onTestFinished(() => void vi.useRealTimers());
  const [push, receiver, storage] = await Promise.all([startPushService(), startReceiver(), emptyStorage()]);
  onTestFinished(() => Promise.all([push.stop(), receiver.stop()]));

  const database = await openDatabase(storage, log);
  await restore(database.pool, await parseBackup(createReadStream(made('backup.gz'))), () => {});
  // The database's clock is not faked, and would count all the time since the backup as an outage.
  await database.pool.query('UPDATE uptime SET seen_at = now()');
  const payloads = await column(database, 'SELECT payload::text FROM jobs');
  expect(payloads).toHaveLength(129);
  expect(payloads.join()).not.toMatch(/asha|"ben"|بن|chitra|dev| cup/i);
  const inboxes = players.map(() => push.subscribe());
  for (const [index, { subscription }] of inboxes.entries()) {
    const data = { endpoint: subscription.endpoint, ...subscription.keys };
    await database.prisma.pushSubscription.updateMany({ where: { playerId: players[index].id }, data });
  }
  await database.close();

  await deliverAll(storage, push, receiver);
  expect(Object.fromEntries(receiver.deliveries.map(({ id, event }) => [id, event]))).toEqual(
    withTodaysLinks(Object.entries(webhooks)),
  );
  const received = inboxes.map((inbox) => inAnyOrder(inbox.received.map(({ message }) => message)));
  expect(received).toMatchObject(pushes.map(inAnyOrder));
});

test('an upgrade that changes an enum happens whole or not at all', async () => {
  const storage = await emptyStorage();
  const old = await releasedDatabase(storage);
  for (const [sql, message] of [
    ['SELECT 1 / 0', 'division by zero'],
    ['commit work', 'transaction commands'],
  ]) {
    await expect(upgrade(old, [...later, migration('9003_bad', sql)])).rejects.toThrow(message);
    expect(await column(old, 'SELECT migration_name FROM _prisma_migrations')).toEqual(['0001_initial']);
    expect(await column(old, 'SELECT enum_range(NULL::job_kind)::text')).toEqual(['{push,webhook}']);
  }
  await old.close();

  const database = await open(storage);
  const before = await everything(database.prisma);
  await upgrade(database, later);
  const matches = before.matches.map((row) => row.replace('"status":"over"', '"status":"lost"'));
  expect(matches).not.toEqual(before.matches);
  expect(await everything(database.prisma)).toEqual({ ...before, matches });
});

test('the backup from the first release restores into a schema whose enums have changed', async () => {
  const database = await open(await emptyStorage());
  await upgrade(database, later);
  await restore(database.pool, await parseBackup(createReadStream(fixture('backup.gz'))), () => {}, later);
  expect((await column(database, 'SELECT status::text FROM matches')).sort()).toEqual(['lost', 'open', 'playing']);
});
