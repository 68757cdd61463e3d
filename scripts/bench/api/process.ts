// What the server's process takes: time to start, and memory as it runs.
import { setTimeout as sleep } from 'node:timers/promises';
import { type ServerProcess, spawnServer } from '../../../harness/process.ts';
import type { Env } from '../../../harness/storage.ts';
import { openTables, shooter } from './load.ts';

const METRICS_TOKEN = 'for-the-benchmark-only-'.repeat(2);
const SHOTS_A_SECOND = 5;

async function readMetric({ url }: ServerProcess, name: string): Promise<number> {
  const response = await fetch(`${url}/metrics`, { headers: { Authorization: `Bearer ${METRICS_TOKEN}` } });
  return Number(new RegExp(`^${name} (.*)`, 'm').exec(await response.text())?.[1]);
}

export async function benchStartUp(storage: Env): Promise<void> {
  for (const which of ['first start', 'later start']) {
    const startedAt = performance.now();
    const server = await spawnServer({ ...storage, METRICS_TOKEN });
    const seconds = (performance.now() - startedAt) / 1000;
    const cpu = await readMetric(server, 'process_cpu_seconds_total');
    console.log(`  ${which}: ${seconds.toFixed(1)} s, with ${cpu.toFixed(1)} s of CPU`);
    await server.kill('SIGTERM');
  }
}

/** Resident megabytes at the end of each minute of steady play, and how many shots that was. */
export async function watchMemory(storage: Env, minutes: number): Promise<string> {
  const server = await spawnServer({ ...storage, METRICS_TOKEN });
  const steps = (await openTables(server.url, SHOTS_A_SECOND)).map((table) => shooter(server.url, table));
  const megabytes: number[] = [];
  let shots = 0;
  while (megabytes.length < minutes) {
    for (const until = performance.now() + 60_000; performance.now() < until; ) {
      const [, ...taken] = await Promise.all([sleep(1000), ...steps.map((step) => step())]);
      shots += taken.filter(Boolean).length;
    }
    megabytes.push(Math.round((await readMetric(server, 'process_resident_memory_bytes')) / 2 ** 20));
  }
  await server.kill('SIGTERM');
  return `${megabytes.join(', ')} MB, over ${shots} shots`;
}
