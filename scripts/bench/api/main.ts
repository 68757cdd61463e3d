// npm run bench:api: what a shot costs the built server, with fsync on in both databases.
import { cpus, loadavg } from 'node:os';
import { Argument, Command } from 'commander';
import { createDatabase, startCluster } from '../../../harness/postgres.ts';
import { type Env, embeddedStorage } from '../../../harness/storage.ts';
import { buildIfNeeded } from '../../setup.mjs';
import { requirePostgres, wholeNumber } from '../../traffic.ts';
import { benchByMatches, benchBySeq, benchBySize, benchOpponents } from './growth.ts';
import { benchOutage } from './outage.ts';
import { benchPair } from './pair.ts';
import { benchStartUp, watchMemory } from './process.ts';
import { statementsPerShot } from './statements.ts';
import { benchThroughput } from './throughput.ts';

const onPostgres = async (): Promise<Env> => ({ DATABASE_URL: await createDatabase(cluster.url) });
const embedded = async (): Promise<Env> => embeddedStorage();

const PARTS: Record<string, () => Promise<void>> = {
  postgres: () => benchThroughput(onPostgres),
  embedded: () => benchThroughput(embedded),
  async statements() {
    for (const RATE_LIMITS of ['off', 'on']) {
      console.log(
        `  rate limits ${RATE_LIMITS}: ${await statementsPerShot({ ...(await onPostgres()), RATE_LIMITS })} a shot`,
      );
    }
  },
  seq: () => benchBySeq(cluster.url),
  matches: () => benchByMatches(cluster.url),
  opponents: () => benchOpponents(cluster.url),
  pair: () => benchPair(cluster.url),
  size: () => benchBySize(cluster.url),
  outage: () => benchOutage(onPostgres, [1000, 1_000_000]),
  'outage-embedded': () => benchOutage(embedded, [1000, 100_000]),
  async start() {
    for (const [name, newStorage] of Object.entries({ PostgreSQL: onPostgres, embedded })) {
      console.log(` ${name}`);
      await benchStartUp(await newStorage());
    }
  },
  async memory() {
    const readings = await Promise.all(
      [onPostgres, embedded].map(async (newStorage) => watchMemory(await newStorage(), command.opts().minutes)),
    );
    console.log(`  PostgreSQL: ${readings[0]}\n  embedded: ${readings[1]}`);
  },
};

const command = new Command('npm run bench:api --')
  .addArgument(new Argument('[parts...]', 'which to run; by default all but memory').choices(Object.keys(PARTS)))
  .option('--minutes <n>', 'how long to watch memory', wholeNumber, 10)
  .parse();

buildIfNeeded();
// So that the servers, which end when this process exits, are not left running.
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));
console.log(`${cpus().length} x ${cpus()[0].model}, Node ${process.version}`);
const cluster = await startCluster(requirePostgres(), { fsync: true });
try {
  for (const part of command.args.length > 0 ? command.args : Object.keys(PARTS).filter((name) => name !== 'memory')) {
    console.log(`${part} (load average ${loadavg()[0].toFixed(1)})`);
    await PARTS[part]();
  }
} finally {
  await cluster.remove();
}
process.exit();
