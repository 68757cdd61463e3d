import { fork } from 'node:child_process';
import { once } from 'node:events';
import { spawnServer } from '../../../harness/process.ts';
import type { Env } from '../../../harness/storage.ts';
import { quantile } from '../physics/statistics.ts';
import { interleave, openTables, type Sample, shooter, type Table } from './load.ts';

const CLIENTS = 16;
const ROUNDS = 16;
const SHOTS_A_TURN = 8;

const rate = ({ seconds, latencies }: Sample): number => latencies.length / seconds;

/** Matches for a server to shoot into. They are made by another, so that no limit on new players is met. */
async function prepare(storage: Env): Promise<Table[]> {
  const server = await spawnServer(storage);
  const tables = await openTables(server.url, CLIENTS);
  await server.kill('SIGTERM');
  return tables;
}

export async function benchThroughput(newStorage: () => Promise<Env>): Promise<void> {
  const storages = [await newStorage(), await newStorage(), await newStorage()];
  const tables = await Promise.all(storages.map(prepare));
  const bare = fork(new URL('bare-server.ts', import.meta.url), { env: storages[0] });
  const [[port], ...servers] = await Promise.all([
    once(bare, 'message'),
    spawnServer({ ...storages[1], RATE_LIMITS: 'off' }),
    spawnServer({ ...storages[2], RATE_LIMITS: 'on' }),
  ]);
  const urls = [`http://127.0.0.1:${port}`, ...servers.map(({ url }) => url)];
  const samples = await interleave(
    urls.map((url, index) => tables[index].map((table) => shooter(url, table))),
    ROUNDS,
    SHOTS_A_TURN,
  );
  bare.kill();
  await Promise.all(servers.map((server) => server.kill('SIGTERM')));

  for (const [index, name] of ['bare insert', 'shot, rate limits off', 'shot, rate limits on'].entries()) {
    const sample = samples[index];
    const [median, slow] = [0.5, 0.99].map((fraction) => quantile(sample.latencies, fraction).toFixed(1));
    const ratio = (rate(sample) / rate(samples[0])).toFixed(2);
    console.log(
      `  ${name.padEnd(22)} ${rate(sample).toFixed(0)}/s, ${ratio} of bare; median ${median} ms, 99th percentile ${slow} ms`,
    );
  }
}
