// Memory, unlike time, hardly moves with what else the machine is doing. Each bound is well above today's figure.

import { pino } from 'pino';
import { expect, onTestFinished, test } from 'vitest';
import { openDatabase } from '../../api/core/db/database.ts';
import { bothShoot, startMatch } from '../../harness/players.ts';
import { spawnServer } from '../../harness/process.ts';
import { clusterUrl, embeddedStorage, emptyStorage } from '../../harness/storage.ts';
import { usageOf, usageOfCommand } from '../../harness/usage.ts';

const isLinux = process.platform === 'linux';

async function peakOfPlay(storage) {
  const server = await spawnServer(storage);
  onTestFinished(() => server.kill());
  await bothShoot(await startMatch(server.url));
  return usageOf(server.pid).peakMB;
}

test.runIf(isLinux)(
  'a first start on the embedded database peaks under 300 MB, and a command beside it under 100',
  async () => {
    const storage = embeddedStorage();
    expect(await peakOfPlay(storage)).toBeLessThan(300);
    expect((await usageOfCommand(['admin', 'stats'], storage)).peakMB).toBeLessThan(100);
  },
);

test.runIf(isLinux && clusterUrl)('a server on PostgreSQL starts and plays in under 170 MB', async () => {
  expect(await peakOfPlay(await emptyStorage())).toBeLessThan(170);
});

test('the ready-made database has no rows, so no two sites share a secret', async () => {
  const { pool, isNew, close } = await openDatabase(embeddedStorage(), pino({ level: 'silent' }));
  onTestFinished(close);
  expect(isNew).toBe(true);
  const { rows } = await pool.query("SELECT tablename FROM pg_tables WHERE schemaname = 'public'");
  const filled = [];
  for (const { tablename } of rows)
    if ((await pool.query(`SELECT FROM ${tablename}`)).rowCount > 0) filled.push(tablename);
  expect(rows).toContainEqual({ tablename: 'secrets' });
  expect(filled).toEqual(['_prisma_migrations']);
});
