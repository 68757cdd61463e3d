import { setTimeout as sleep } from 'node:timers/promises';
import { type ServerProcess, spawnServer } from '../../../harness/process.ts';
import type { Env } from '../../../harness/storage.ts';
import { quantile } from '../physics/statistics.ts';
import { startBystander } from './bystander.ts';
import { watchMemory } from './memory.ts';
import type { Result } from './trial.ts';

/** The most that one caller can do within the limits. Each has a new server, with its rate limits on. */
export type Load = {
  name: string;
  settings?: Env;
  /** Stores, before the server starts, what would take hours to send within the rates. */
  seed?(storage: Env): Promise<void>;
  /** Makes what it needs, and gives the part that is timed, which throws if it is not answered as it should be. */
  prepare(server: ServerProcess): Promise<() => Promise<unknown>>;
};

export async function timeLoad({ settings, seed, prepare }: Load, storage: Env): Promise<Result> {
  await seed?.(storage);
  const server = await spawnServer({ ...storage, RATE_LIMITS: 'on', ...settings });
  const bystander = await startBystander(server.url);
  try {
    const work = await prepare(server);
    // The first warms the server up.
    await bystander.beside(() => sleep(1000));
    const idle = await bystander.beside(() => sleep(1000));
    const grown = watchMemory(server.pid);
    const startedAt = performance.now();
    const { times, refused } = await bystander.beside(work);
    return {
      time: performance.now() - startedAt,
      bystander: quantile(times, 0.5) / quantile(idle.times, 0.5),
      worstShot: quantile(times, 1),
      refused,
      megabytes: grown(),
    };
  } finally {
    bystander.stop();
    await server.kill();
  }
}
