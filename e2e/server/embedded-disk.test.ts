// The embedded database runs in this process, so its calls to the disk can be watched and made to fail.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test, vi } from 'vitest';
import { vacuum } from '../../api/server/clean-up.ts';
import { caller, MISS, shoot, startMatch, viewOf } from '../../harness/players.ts';
import { startServer } from '../../harness/server.ts';
import { listen } from '../../harness/sockets.ts';
import { embeddedStorage } from '../../harness/storage.ts';

let server;
beforeAll(async () => {
  server = await startServer({ ...embeddedStorage(), BACKUP_DIR: 'off' });
});
afterAll(() => server.stop());

function mend() {
  vi.restoreAllMocks();
  syncBuiltinESMExports();
}
afterEach(mend);

function replace(name, make) {
  const real = fs[name];
  vi.spyOn(fs, name).mockImplementation(make(real));
  syncBuiltinESMExports();
}

const failing = (code) => () => () => {
  throw Object.assign(new Error(code), { code });
};
const readiness = async () => (await caller(server.url).get('/readyz')).status;

test('a shot is acknowledged only after the log that holds it has been synced', async () => {
  const { id, asha } = await startMatch(server.url);
  const log = join(server.env.DATA_DIR, 'postgres/pg_wal');
  const logFiles = fs.readdirSync(log).map((name) => fs.statSync(join(log, name)).ino);
  const isLog = (descriptor) => logFiles.includes(fs.fstatSync(descriptor).ino);
  let written = '';
  let synced = '';
  replace('writeSync', (real) => (descriptor, bytes, from, length, ...rest) => {
    if (isLog(descriptor)) written += Buffer.from(bytes.slice(from, from + length)).toString('latin1');
    return real(descriptor, bytes, from, length, ...rest);
  });
  replace('fsyncSync', (real) => (descriptor) => {
    real(descriptor);
    if (isLog(descriptor)) synced = written;
  });
  const { hash } = await shoot(asha, id);
  expect(synced.includes(hash)).toBe(true);
});

test('a full disk gives an error and never a false success, and play goes on once there is room', async () => {
  const { id, asha, ben } = await startMatch(server.url);
  const first = await shoot(asha, id);
  replace('writeSync', failing('ENOSPC'));
  replace('statfsSync', () => () => ({ bavail: 0, bsize: 4096 }));
  for (let tries = 0; tries < 3; tries++) {
    const answer = await ben.post(`/api/matches/${id}/shots`, { seq: 1, ...MISS });
    expect(answer).toMatchObject({ status: 503, headers: { 'retry-after': '2' }, body: { code: 'storage_full' } });
  }
  expect(await readiness()).toBe(503);

  mend();
  await expect.poll(readiness).toBe(200);
  expect(await viewOf(asha, id)).toMatchObject({ hash: first.hash });
  const socket = await listen(ben, id);
  const second = await shoot(ben, id);
  await expect.poll(() => socket.heard('action').at(-1)?.hash).toBe(second.hash);
});

test('it is not ready while the disk is full, though nothing has failed yet', async () => {
  replace('statfsSync', () => () => ({ bavail: 0, bsize: 4096 }));
  expect(await caller(server.url).get('/readyz')).toMatchObject({ status: 503, body: { code: 'storage_full' } });
  mend();
  expect(await readiness()).toBe(200);
});

test('on Windows, which refuses to sync a folder, it syncs only files', async () => {
  const synced = new Set();
  replace('fsyncSync', (real) => (descriptor) => {
    synced.add(fs.fstatSync(descriptor).isDirectory() ? 'folder' : 'file');
    real(descriptor);
  });
  await vacuum(server.context);
  expect([...synced].sort()).toEqual(['file', 'folder']);

  synced.clear();
  await startMatch(server.url);
  vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');
  await vacuum(server.context);
  expect([...synced]).toEqual(['file']);
});

test('a sync that fails is not a success either', async () => {
  const { id, asha } = await startMatch(server.url);
  replace('fsyncSync', failing('EIO'));
  await asha.post(`/api/matches/${id}/shots`, { seq: 0, ...MISS }).expect(503);
  mend();
  await expect.poll(readiness).toBe(200);
});

test('vacuuming gives back the room that dead rows took', async () => {
  const { prisma } = server.context;
  const size = async () => (await prisma.$queryRaw`SELECT pg_relation_size('rate_counters')::int AS bytes`)[0].bytes;
  await prisma.$executeRaw`INSERT INTO rate_counters (key) SELECT generate_series(1, 5000)::text`;
  await prisma.rateCounter.deleteMany();
  expect(await size()).toBeGreaterThan(100_000);
  await vacuum(server.context);
  expect(await size()).toBe(0);
});
