import { spawnSync } from 'node:child_process';
import fs, { chmodSync, mkdirSync, readdirSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { scratchFolder } from '../../../../harness/storage.ts';
import { FolderInUse, lockFolder } from './lock.ts';

function leaveDeadSocket(folder, name) {
  const script = `net.createServer().listen('${name}', () => process.kill(process.pid, 9))`;
  spawnSync(process.execPath, ['-e', script], { cwd: folder });
}

test('of many that claim a folder at once, never more than one gets it', async () => {
  const folder = scratchFolder();
  const claims = await Promise.allSettled(Array.from({ length: 8 }, () => lockFolder(folder)));
  const won = claims.filter(({ status }) => status === 'fulfilled');
  expect(won.length).toBeLessThanOrEqual(1);
  for (const { reason } of claims.filter(({ status }) => status === 'rejected'))
    expect(reason).toBeInstanceOf(FolderInUse);
  await won[0]?.value.release();
  await (await lockFolder(folder)).release();
});

test('the lock is in the folder, so it holds under any other name, however long', async () => {
  const folder = join(scratchFolder(), 'deep'.repeat(40));
  mkdirSync(folder);
  const alias = join(scratchFolder(), 'alias');
  symlinkSync(folder, alias);
  const lock = await lockFolder(folder);
  expect(readdirSync(join(folder, 'run'))).toHaveLength(1);
  await expect(lockFolder(alias)).rejects.toThrow('already in use');
  await lock.release();
  expect(readdirSync(join(folder, 'run'))).toEqual([]);
});

test('the socket that a killed process left is cleared away, and nothing else in the folder is touched', async () => {
  const folder = scratchFolder();
  const run = join(folder, 'run');
  mkdirSync(join(run, 'notes'), { recursive: true });
  chmodSync(run, 0o755);
  for (const file of ['app.pid', 'abcdef012345']) writeFileSync(join(run, file), 'theirs');
  for (const socket of ['0123456789ab', 'dead.sock']) leaveDeadSocket(run, socket);
  const theirs = createServer().listen(join(run, 'live.sock'));
  onTestFinished(() => void theirs.close());
  const before = readdirSync(run);
  expect(before).toContain('0123456789ab');

  const lock = await lockFolder(folder);
  const [ours] = readdirSync(run).filter((name) => !before.includes(name));
  expect(statSync(join(run, ours)).mode & 0o777).toBe(0o600);
  await lock.release();
  expect(readdirSync(run).sort()).toEqual(['abcdef012345', 'app.pid', 'dead.sock', 'live.sock', 'notes']);
  expect(statSync(run).mode & 0o777).toBe(0o755);
});

test('those who are refused together each reach the holder, and not one another', async () => {
  const folder = scratchFolder();
  const lock = await lockFolder(folder);
  lock.answerWith((socket) => socket.end('holder'));
  const ask = async () => {
    const refusal = await lockFolder(folder).catch((error) => error);
    return (await (await refusal.connectToHolder()).toArray()).join('');
  };
  expect(await Promise.all(Array.from({ length: 20 }, ask))).toEqual(Array(20).fill('holder'));
  await lock.release();
});

test("on a network share, another machine's silent socket is not taken for a dead one", async () => {
  vi.spyOn(fs, 'statfsSync').mockReturnValue({ type: 0x6969 });
  syncBuiltinESMExports();
  onTestFinished(() => {
    vi.restoreAllMocks();
    syncBuiltinESMExports();
  });
  const folder = scratchFolder();
  const run = join(folder, 'run');
  const lock = await lockFolder(folder);
  const [ours] = readdirSync(run);
  await lock.release();
  leaveDeadSocket(run, ours);
  await (await lockFolder(folder)).release();

  const theirs = (ours[0] === '0' ? '1' : '0') + ours.slice(1);
  leaveDeadSocket(run, theirs);
  await expect(lockFolder(folder)).rejects.toThrow('another machine may be using it');
  expect(readdirSync(run)).toEqual([theirs]);
});
