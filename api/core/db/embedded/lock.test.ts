import { mkdirSync, readdirSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../../harness/storage.ts';
import { FolderInUse, lockFolder } from './lock.ts';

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

test('what a dead process left is cleared away, and only the owner can reach the socket', async () => {
  const folder = scratchFolder();
  mkdirSync(join(folder, 'run'), { mode: 0o755 });
  writeFileSync(join(folder, 'run/dead'), '');
  const lock = await lockFolder(folder);
  expect(readdirSync(join(folder, 'run'))).not.toContain('dead');
  expect(statSync(join(folder, 'run')).mode & 0o777).toBe(0o700);
  await lock.release();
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
