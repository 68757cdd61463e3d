import { quantile } from '../physics/statistics.ts';
import type { Bystander } from './bystander.ts';
import { watchMemory } from './memory.ts';
import type { World } from './world.ts';

/** Gets a world ready for a run, counted from 0. It must leave real work to do, and not a harmless repeat. */
export type Prepare<Ready> = ((world: World, run: number) => Ready | Promise<Ready>) & { runs?: number };

/** What `prepare` gives is timed, and throws unless it succeeds. */
export type Trial = { name: string; runs?: number; prepare: Prepare<() => Promise<unknown>> };

/** For a case that uses up what was seeded for it. */
export const onlyOnce = <Ready>(prepare: Prepare<Ready>): Prepare<Ready> => Object.assign(prepare, { runs: 1 });

/** Times are in milliseconds. `bystander` is its median shot beside the work ÷ its median with none. */
export type Result = { time: number; bystander: number; worstShot: number; refused: number; megabytes: number };

export type Site = { world: World; bystander: Bystander };

const RUNS = 5;
/** No further run is begun after this long. */
const BUDGET_MS = 1500;

/** The sites take turns, and each is given its best run, since a busy machine only ever adds time. */
export async function timeTrial({ prepare, runs = RUNS }: Trial, sites: Site[]): Promise<Result[]> {
  const seen = sites.map(() => ({
    times: [] as number[],
    idle: [] as number[],
    beside: [] as number[],
    refused: 0,
    megabytes: 0,
  }));
  for (let run = 0, spent = 0; run < runs && spent < BUDGET_MS; run++) {
    for (const [index, { world, bystander }] of sites.entries()) {
      const own = seen[index];
      const work = await prepare(world, run);
      while (own.idle.length < 3 + run) own.idle.push((await bystander.beside(async () => {})).times[0]);
      const grown = watchMemory(world.server.pid);
      const { times, refused } = await bystander.beside(async () => {
        const startedAt = performance.now();
        await work();
        own.times.push(performance.now() - startedAt);
      });
      spent += own.times[run];
      own.beside.push(...times);
      own.refused += refused;
      own.megabytes = Math.max(own.megabytes, grown());
    }
  }
  return seen.map(({ times, idle, beside, refused, megabytes }) => ({
    time: Math.min(...times),
    bystander: quantile(beside, 0.5) / quantile(idle, 0.5),
    worstShot: quantile(beside, 1),
    refused,
    megabytes,
  }));
}
