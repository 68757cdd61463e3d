// Whether coming back after an outage costs more as more turns are running.
import { setTimeout as sleep } from 'node:timers/promises';
import { pino } from 'pino';
import { openDatabase } from '../../../api/core/db/database.ts';
import { inLongTransaction } from '../../../api/core/db/timeouts.ts';
import { parseSettings } from '../../../api/core/settings.ts';
import { spawnServer } from '../../../harness/process.ts';
import type { Env } from '../../../harness/storage.ts';
import { quantile } from '../physics/statistics.ts';
import { openTable } from './load.ts';

const RESTARTS = 3;
const WATCH_MS = 2500;

async function run(storage: Env, sql: string): Promise<{ rev?: string }[]> {
  const database = await openDatabase(parseSettings(storage), pino({ level: 'silent' }));
  const { rows } = await inLongTransaction(database.pool, (client) => client.query(sql));
  await database.close();
  return rows;
}

/** One-day turns with 2 to 22 hours left. */
async function fill(storage: Env, count: number): Promise<Env> {
  const server = await spawnServer(storage);
  await openTable(server.url, { turnDays: 1 });
  await server.kill('SIGTERM');
  await run(
    storage,
    `INSERT INTO matches SELECT copy.* FROM matches, generate_series(2, ${count}) n, json_populate_record(matches,
       json_build_object('id', lpad(to_hex(n), 32, '0'), 'code', NULL, 'invite_token', NULL, 'deadline', deadline - (2 + 20.0 * n / ${count}) * interval '1 hour')) copy;
     ANALYZE matches; CHECKPOINT`,
  );
  return storage;
}

async function secondsToComeBack(storage: Env): Promise<number> {
  await run(storage, "UPDATE uptime SET seen_at = seen_at - interval '1 hour'");
  const startedAt = performance.now();
  const server = await spawnServer(storage);
  if (!(await fetch(`${server.url}/readyz`)).ok) throw new Error('The server is not ready.');
  const seconds = (performance.now() - startedAt) / 1000;
  await sleep(WATCH_MS);
  await server.kill('SIGTERM');
  return seconds;
}

export async function benchOutage(newStorage: () => Promise<Env>, counts: [number, number]): Promise<void> {
  const storages = [await fill(await newStorage(), counts[0]), await fill(await newStorage(), counts[1])];
  const revs = async (): Promise<number> =>
    Number((await run(storages[1], 'SELECT sum(rev) AS rev FROM matches'))[0].rev);
  const revsBefore = await revs();
  const times: number[][] = [[], []];
  for (let round = 0; round < RESTARTS; round++) {
    for (const [index, storage] of storages.entries()) times[index].push(await secondsToComeBack(storage));
  }
  const [few, many] = times.map((each) => quantile(each, 0.5));
  console.log(
    `  ready with ${counts[1]} turns running against ${counts[0]}: ${(many / few).toFixed(2)}x ` +
      `(${many.toFixed(1)} s against ${few.toFixed(1)} s); matches rewritten: ${(await revs()) - revsBefore}`,
  );
}
