// `npm run bench:live`. docs/internals/figures.md explains the method. Exits 1 if a limit is missed.
import { cpus, loadavg } from 'node:os';
import { Command } from 'commander';
import { createDatabase, startCluster } from '../../../harness/postgres.ts';
import { type ServerProcess, spawnServer } from '../../../harness/process.ts';
import { requirePostgres, wholeNumber } from '../../traffic.ts';
import { quantile } from '../physics/statistics.ts';
import { type Crowd, crowdBare, crowdOurs, type Memory, PROBE, type Weight } from './crowd.ts';
import { Table, type Timing } from './table.ts';

const LARGEST_MEDIAN_RATIO = 1.5;
const WARM_UP_SHOTS = 200;
const SHOTS_PER_MATCH = 100;

const options = new Command()
  .option('--shots <count>', 'timed shots, on one node and again on two', wholeNumber, 2000)
  .option('--sockets <count>', 'idle sockets', wholeNumber, 5000)
  .option('--matches <count>', 'matches in play beside them', wholeNumber, 100)
  .option('--seconds <count>', 'how long those are played', wholeNumber, 24)
  .parse()
  .opts<Crowd & { shots: number }>();

const rounded = (value: number): number => Number(value.toFixed(2));

/** The layouts take turns shot by shot, so that a busy machine slows both alike. Each is its two players' nodes. */
async function timeShots(layouts: string[][], shots: number): Promise<Timing[][]> {
  const timings = layouts.map((): Timing[] => []);
  for (let left = shots; left > 0; left -= SHOTS_PER_MATCH) {
    const tables = await Promise.all(layouts.map(Table.open));
    for (let shot = 0; shot < Math.min(left, SHOTS_PER_MATCH); shot++) {
      for (const [index, table] of tables.entries()) timings[index].push(await table.shoot());
    }
    for (const table of tables) table.close();
  }
  return timings;
}

function summary(timings: Timing[]): Record<string, number> {
  const at = (fraction: number, of: (timing: Timing) => number): number => rounded(quantile(timings.map(of), fraction));
  const ratio = ({ heard, answered }: Timing): number => heard / answered;
  if (at(0.5, ratio) > LARGEST_MEDIAN_RATIO) process.exitCode = 1;
  return {
    shots: timings.length,
    'heard ÷ answered': at(0.5, ratio),
    'its p99': at(0.99, ratio),
    'answered, ms': at(0.5, ({ answered }) => answered),
    'heard, ms': at(0.5, ({ heard }) => heard),
    'heard p99, ms': at(0.99, ({ heard }) => heard),
  };
}

function compare(kind: keyof Memory, { perSocket: ours }: Weight, { perSocket: bare }: Weight): Record<string, number> {
  return { ours: Math.round(ours[kind]), 'bare ws': Math.round(bare[kind]), ratio: rounded(ours[kind] / bare[kind]) };
}

const cluster = await startCluster(requirePostgres(), { fsync: true });
const nodes: ServerProcess[] = [];
try {
  const env = { DATABASE_URL: await createDatabase(cluster.url), SHOT_CLOCK_SECONDS: '600', ...PROBE };
  nodes.push(await spawnServer(env), await spawnServer(env));
  const [first, second] = nodes;
  const layouts = [first, second].map(({ url }) => [first.url, url]);
  await timeShots(layouts, Math.min(WARM_UP_SHOTS, options.shots));
  const [oneNode, twoNodes] = await timeShots(layouts, options.shots);
  await second.kill('SIGTERM');

  const crowded = await crowdOurs(first, options);
  const bare = await crowdBare(options);
  console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.version}, load ${loadavg()[1].toFixed(1)}`);
  console.table({ 'one node': summary(oneNode), 'two nodes': summary(twoNodes), crowded: summary(crowded.timings) });
  console.log(`Bytes for each of ${options.sockets} idle sockets, beside ${options.matches} matches in play:`);
  console.table({ heap: compare('heap', crowded, bare), resident: compare('resident', crowded, bare) });
  console.log(`The whole node was resident in ${Math.round(crowded.total.resident / 1e6)} MB.`);
  if (process.exitCode) console.error(`A median ratio is over ${LARGEST_MEDIAN_RATIO}.`);
} finally {
  await Promise.all(nodes.map((node) => node.kill()));
  await cluster.remove();
}
