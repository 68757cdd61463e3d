// npm run bench: times every route, socket message and command on the built server, while a bystander shoots.
import { cpus, loadavg } from 'node:os';
import { Command } from 'commander';
import { createDatabase, startCluster } from '../../../harness/postgres.ts';
import { type Env, embeddedStorage } from '../../../harness/storage.ts';
import { buildIfNeeded } from '../../setup.mjs';
import { requirePostgres, wholeNumber } from '../../traffic.ts';
import { startBystander } from './bystander.ts';
import { commandTrials } from './commands.ts';
import { JOURNEYS } from './journeys.ts';
import { timeLoad } from './load.ts';
import { LOADS } from './loads.ts';
import { HEADING, lineOf, type Row, worstFirst } from './report.ts';
import { routeTrials } from './routes.ts';
import { USUAL } from './seed.ts';
import { socketTrials } from './sockets.ts';
import { type Site, type Trial, timeTrial } from './trial.ts';
import { openWorld } from './world.ts';

const command = new Command('npm run bench --')
  .argument('[names...]', 'only what has one of these in its name, such as "GET /", carrom, socket or load')
  .option('--embedded', 'on the embedded database, in place of PostgreSQL')
  .option('--seed <n>', 'for the inputs; by default a new one', wholeNumber, Date.now() % 100_000)
  .option('--matches <n>', "other people's matches, at the usual size", wholeNumber, USUAL.matches)
  .parse();
const { embedded, seed, matches } = command.opts();

const isWanted = ({ name }: { name: string }): boolean =>
  command.args.length === 0 || command.args.some((part) => name.toLowerCase().includes(part.toLowerCase()));

const rows: Row[] = [];

async function measure(name: string, time: () => Promise<Omit<Row, 'name'>>): Promise<void> {
  try {
    rows.push({ name, ...(await time()) });
    console.error(lineOf(rows[rows.length - 1]));
  } catch (error) {
    console.error(`FAILED ${name}: ${(error as Error).message}`);
    process.exitCode = 1;
  }
}

async function runTrials(trials: Trial[], newStorage: () => Promise<Env>): Promise<void> {
  const sites: Site[] = [];
  for (const size of [1, 10]) {
    const world = await openWorld(await newStorage(), size, seed, { ...USUAL, matches });
    const bystander = await startBystander(world.server.url);
    // Until a shot's code has been compiled.
    for (let shot = 0; shot < 200; shot++) await bystander.beside(async () => {});
    sites.push({ world, bystander });
  }
  for (const trial of trials) {
    await measure(trial.name, () => timeTrial(trial, sites).then(([usual, large]) => ({ usual, large })));
  }
  for (const { world, bystander } of sites) {
    bystander.stop();
    await world.stop();
  }
}

await buildIfNeeded();
// So that the servers, which end when this process exits, are not left running.
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));
const cluster = embedded ? null : await startCluster(requirePostgres(), { fsync: true });
const newStorage = async (): Promise<Env> =>
  cluster ? { DATABASE_URL: await createDatabase(cluster.url) } : embeddedStorage();
try {
  const trials = [...routeTrials(), ...(await commandTrials(newStorage)), ...socketTrials(), ...JOURNEYS].filter(
    isWanted,
  );
  const loads = LOADS.filter(isWanted);
  if (trials.length + loads.length === 0) throw new Error('Nothing has such a name.');
  // Each line goes to standard error as it is measured, and the ranking to standard output.
  console.error(HEADING);
  if (trials.length > 0) await runTrials(trials, newStorage);
  for (const load of loads) await measure(load.name, async () => ({ large: await timeLoad(load, await newStorage()) }));
  console.log(
    `\nSeed ${seed}, ${cpus().length} × ${cpus()[0].model}, load ${loadavg()[1].toFixed(1)}. The worst first:`,
  );
  console.log([HEADING, ...worstFirst(rows).map(lineOf)].join('\n'));
} finally {
  await cluster?.remove();
}
process.exit();
