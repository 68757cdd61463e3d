// On a small file system of its own, which only root can mount.
import { spawnSync } from 'node:child_process';
import { closeSync, openSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { listBackups } from '../../api/admin/backup/folder.ts';
import { DAY } from '../../api/core/clock.ts';
import { freeBytes, MEGABYTE } from '../../api/core/db/disk-space.ts';
import { packageFile } from '../../api/core/package.ts';
import { caller, codeOf, MISS, shoot, startMatch, via, viewOf } from '../../harness/players.ts';
import { carrom } from '../../harness/process.ts';
import { startServer } from '../../harness/server.ts';
import { emptyStorage, scratchFolder } from '../../harness/storage.ts';

function smallDisk(megabytes, skip) {
  const folder = scratchFolder();
  const { status } = spawnSync('mount', ['-t', 'tmpfs', '-o', `size=${megabytes}m`, 'tmpfs', folder]);
  if (status !== 0) skip('a file system cannot be mounted here');
  onTestFinished(() => void spawnSync('umount', ['--lazy', folder]));
  const filler = join(folder, 'filler');
  return {
    folder,
    fill: (leave = 0) => writeFileSync(filler, Buffer.alloc(freeBytes(folder) - leave), { flag: 'a' }),
    free: () => rmSync(filler),
  };
}

test('with the disk full, reads and a backup to another disk work, across a crash and a restart', async ({ skip }) => {
  const disk = smallDisk(200, skip);
  const env = { DATA_DIR: disk.folder, BACKUP_DIR: 'off', RATE_LIMITS: 'on' };
  let server = await startServer(env);
  onTestFinished(() => server.stop());
  const { id, asha, ben } = await startMatch(server.url);
  const { hash } = await shoot(asha, id);
  const { watchToken } = (await asha.put(`/api/matches/${id}/watch-link`).expect(200)).body;
  const sql = (text) => server.database.pool.query(text);
  // More than is set aside in memory, and a session that is due to be renewed.
  await sql('INSERT INTO secrets SELECT n, to_jsonb(repeat(md5(n::text), 30)) FROM generate_series(1, 6000) n');
  await server.context.prisma.session.updateMany({ data: { lastSeenAt: new Date(Date.now() - DAY) } });

  async function expectOnlyReads() {
    const isReadOnly = () =>
      sql('SHOW transaction_read_only').then(({ rows }) => rows[0].transaction_read_only, String);
    await expect.poll(isReadOnly).toBe('on');
    const player = via(ben, server.url);
    expect(await codeOf(player.post(`/api/matches/${id}/shots`, { seq: 1, ...MISS }))).toBe('503 storage_full');
    expect(await codeOf(player.post('/api/matches'))).toBe('503 storage_full');
    expect(await codeOf(player.get('/readyz'))).toBe('503 storage_full');
    expect(await viewOf(player, id)).toMatchObject({ hash });
    for (const path of [
      'me',
      'me/export',
      'matches',
      `matches/${id}/record`,
      `matches/${id}/messages`,
      'top-players',
    ]) {
      await player.get(`/api/${path}`).expect(200);
    }
    await caller(server.url).get(`/api/watch/${watchToken}`).expect(200);
  }
  const file = join(scratchFolder(), 'backup.gz');
  const backUp = async () => expect(await carrom(['backup', file], env)).toMatchObject({ code: 0, stderr: '' });

  disk.fill();
  await expectOnlyReads();
  await backUp();

  // As when the disk fills in the middle of a write, and the log needs a new segment.
  await expect(
    sql("SELECT pg_switch_wal(), pg_logical_emit_message(false, 'a', repeat('b', 20000000), true)"),
  ).rejects.toThrow('disk is full');
  await expectOnlyReads();

  await server.stop();
  disk.fill();
  await backUp();
  disk.fill();
  server = await startServer(env);
  await expectOnlyReads();

  disk.free();
  await expect.poll(async () => (await caller(server.url).get('/readyz')).status).toBe(200);
  await shoot(via(ben, server.url), id);

  const elsewhere = await emptyStorage();
  expect(await carrom(['restore', file], elsewhere)).toMatchObject({ code: 0 });
  const restored = await startServer(elsewhere);
  onTestFinished(() => restored.stop());
  expect(await viewOf(via(ben, restored.url), id)).toMatchObject({ hash });
});

test('a backup stops before it fills its disk, and leaves the earlier ones', async ({ skip }) => {
  const disk = smallDisk(70, skip);
  const server = await startServer({ BACKUP_DIR: 'off' });
  onTestFinished(() => server.stop());
  await startMatch(server.url);
  const env = { ...server.env, BACKUP_DIR: disk.folder };
  expect(await carrom(['backup'], env)).toMatchObject({ code: 0 });
  const before = listBackups(disk.folder);

  await server.database.pool.query(
    'INSERT INTO secrets SELECT n, (SELECT jsonb_agg(md5(n || m::text)) FROM generate_series(1, 30) m) FROM generate_series(1, 6000) n',
  );
  disk.fill(65 * MEGABYTE);
  expect(await carrom(['backup'], env)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('less than 64 MB free'),
  });
  expect(listBackups(disk.folder)).toEqual(before);
  expect(readdirSync(disk.folder)).toHaveLength(2);
});

test('a log on a full disk stops nothing, and goes on when there is room', ({ skip }) => {
  const disk = smallDisk(1, skip);
  const path = join(disk.folder, 'log');
  const log = openSync(path, 'a');
  onTestFinished(() => closeSync(log));
  disk.fill();
  const script = `import('${packageFile('dist/api/server/log.js')}').then(async ({ createLog }) => {
    const log = createLog({});
    log.error('while full');
    await timers.promises.setTimeout(50);
    fs.rmSync('${join(disk.folder, 'filler')}');
    log.error('with room');
  })`;
  const { status } = spawnSync(process.execPath, ['-e', script], { stdio: ['ignore', 'ignore', log], timeout: 60_000 });
  expect(status).toBe(0);
  expect(readFileSync(path, 'utf8')).toContain('with room');
});
