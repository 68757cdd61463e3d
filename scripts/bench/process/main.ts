// npm run bench:process: the time and peak memory of starting, and of the commands that go through a whole site.
import { join } from 'node:path';
import { Command } from 'commander';
import { createDatabase, query, startCluster } from '../../../harness/postgres.ts';
import { spawnServer } from '../../../harness/process.ts';
import { startServer } from '../../../harness/server.ts';
import { type Env, embeddedStorage, scratchFolder } from '../../../harness/storage.ts';
import { type Usage, usageOf, usageOfCommand } from '../../../harness/usage.ts';
import { buildIfNeeded } from '../../setup.mjs';
import { requirePostgres, seededRandom, wholeNumber } from '../../traffic.ts';
import { seed, USUAL } from '../routes/seed.ts';

const { matches, starts } = new Command('npm run bench:process --')
  .option('--matches <n>', 'ended matches in the site', wholeNumber, 20_000)
  .option('--starts <n>', 'how many of each kind to take the median of', wholeNumber, 5)
  .parse()
  .opts();

function show(what: string, ...runs: Usage[]): void {
  const median = (field: keyof Usage): number => runs.map((run) => run[field]).sort((a, b) => a - b)[runs.length >> 1];
  const times = `${median('seconds').toFixed(2)} s, with ${median('cpuSeconds').toFixed(2)} s of CPU`;
  console.log(`  ${what.padEnd(40)}${times.padStart(30)}, and a peak of ${Math.round(median('peakMB'))} MB`);
}

async function serve(env: Env, meanwhile?: () => Promise<void>): Promise<Usage> {
  const startedAt = performance.now();
  const server = await spawnServer(env);
  await meanwhile?.();
  const usage = { ...usageOf(server.pid), seconds: (performance.now() - startedAt) / 1000 };
  await server.kill('SIGTERM');
  return usage;
}

async function benchStarts(newStorage: () => Promise<Env>): Promise<void> {
  const [first, later]: Usage[][] = [[], []];
  while (first.length < starts) {
    const env = await newStorage();
    first.push(await serve(env));
    later.push(await serve(env));
  }
  show('first start', ...first);
  show('later start', ...later);
}

async function benchCommands(storage: Env, backup: string): Promise<void> {
  const env = { ...storage, BACKUP_DIR: 'off' };
  async function runEach(when: string): Promise<void> {
    show(`admin find, ${when}`, await usageOfCommand(['admin', 'find', 'Model'], env));
    show(`backup, ${when}`, await usageOfCommand(['backup', join(scratchFolder(), 'backup.gz')], env));
    show(`audit, ${when}`, await usageOfCommand(['audit'], env));
  }
  show('restore', await usageOfCommand(['restore', backup], env));
  // Only the embedded database is read by the server, if there is one, on a command's behalf.
  if (!storage.DATABASE_URL) await runEach('with no server');
  show('the server, through those three', await serve(env, () => runEach('beside a server')));
}

await buildIfNeeded();
const cluster = await startCluster(requirePostgres(), { fsync: true });
try {
  const onPostgres = async (): Promise<Env> => ({ DATABASE_URL: await createDatabase(cluster.url) });
  const [site, backup] = [await onPostgres(), join(scratchFolder(), 'backup.gz')];
  const seeder = await startServer({ ...site, LOG_LEVEL: 'silent' });
  await seed(seeder, seededRandom(1), { ...USUAL, matches }).finally(seeder.stop);
  await usageOfCommand(['backup', backup], site);
  const [size] = await query(site.DATABASE_URL, 'SELECT count(*) AS matches, sum(seq) AS actions FROM matches');
  console.log(`The site has ${size.matches} matches, with ${size.actions} actions.`);

  for (const [name, newStorage] of Object.entries({
    PostgreSQL: onPostgres,
    Embedded: async () => embeddedStorage(),
  })) {
    console.log(name);
    await benchStarts(newStorage);
    await benchCommands(await newStorage(), backup);
  }
} finally {
  await cluster.remove();
}
