// npm run bench: times the built server, with fsync on, while a bystander shoots.
import { Command } from 'commander';
import { createDatabase, startCluster } from '../../../harness/postgres.ts';
import { type Env, embeddedStorage } from '../../../harness/storage.ts';
import { buildIfNeeded } from '../../setup.mjs';
import { requirePostgres } from '../../traffic.ts';
import { timeLoad } from './load.ts';
import { LOADS } from './loads.ts';

const command = new Command('npm run bench --')
  .argument('[names...]', 'only what has one of these in its name')
  .option('--embedded', 'on the embedded database, in place of PostgreSQL')
  .parse();

const isWanted = ({ name }: { name: string }): boolean =>
  command.args.length === 0 || command.args.some((part) => name.toLowerCase().includes(part.toLowerCase()));

buildIfNeeded();
// So that the servers, which end when this process exits, are not left running.
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));
const cluster = command.opts().embedded ? null : await startCluster(requirePostgres(), { fsync: true });
const newStorage = async (): Promise<Env> =>
  cluster ? { DATABASE_URL: await createDatabase(cluster.url) } : embeddedStorage();
try {
  for (const load of LOADS.filter(isWanted)) {
    const { time, bystander, worstShot, refused, megabytes } = await timeLoad(load, await newStorage());
    console.log(
      `${load.name}: ${time.toFixed(0)} ms, ${megabytes.toFixed(0)} MB more; the bystander ${bystander.toFixed(1)}x, ` +
        `at worst ${worstShot.toFixed(0)} ms, ${refused} refused`,
    );
  }
} finally {
  await cluster?.remove();
}
process.exit();
