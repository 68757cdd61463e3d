// How long after its commit a "your turn" reaches the push service, or with --mail the mail server, when many turns end at once.

import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { createDatabase, startCluster } from '../../../harness/postgres.ts';
import { need } from '../../../harness/programs.ts';
import { startServer } from '../../../harness/server.ts';
import { type Env, embeddedStorage } from '../../../harness/storage.ts';
import { buildIfNeeded } from '../../setup.mjs';
import { CONTENDERS, topicOf } from './contenders.ts';
import { MAIL_CONTENDERS, swapPushForMail } from './mail.ts';
import { type Sink, startSink } from './sink.ts';
import { layTables } from './tables.ts';

const { values } = parseArgs({
  options: {
    turns: { type: 'string', default: '1000' },
    rounds: { type: 'string', default: '5' },
    mail: { type: 'boolean' },
  },
});
const [turns, rounds] = [values.turns, values.rounds].map(Number);
if (![turns, rounds].every((value) => Number.isInteger(value) && value > 0)) {
  console.error('--turns and --rounds must be whole numbers above zero.');
  process.exit(2);
}

const median = (figures: number[]): number => figures.toSorted((a, b) => a - b)[Math.floor(figures.length / 2)];

/** Every delay in milliseconds, by contender and round. The contenders take turns, so a busy machine slows all alike. */
async function measure(storage: Env, sink: Sink): Promise<Map<string, number[][]>> {
  const server = await startServer({
    ...storage,
    ...(values.mail && sink.mail),
    PUSH_ALLOW_ORIGINS: sink.origin,
    LOG_LEVEL: 'warn',
  });
  try {
    const tables = await layTables(server, sink.origin, turns);
    if (values.mail) await swapPushForMail(server, tables);
    const delays = new Map<string, number[][]>();
    for (let round = 0; round < rounds; round++) {
      for (const [name, contender] of Object.entries(values.mail ? MAIL_CONTENDERS : CONTENDERS)) {
        const [arrivals, began] = await Promise.all([sink.collect(turns), contender(server, tables)]);
        await server.worker.drain();
        delays.set(name, [...(delays.get(name) ?? []), [...began].map(([id, time]) => arrivals[topicOf(id)] - time)]);
      }
    }
    return delays;
  } finally {
    await server.stop();
  }
}

function report(database: string, delays: Map<string, number[][]>): void {
  const lastOf = (byRound: number[][]): number[] => byRound.map((round) => Math.max(...round));
  const direct = lastOf(delays.get('sent directly') ?? []);
  const rows = [...delays].map(([name, byRound]) => {
    const ratios = lastOf(byRound).map((last, round) => Number((last / direct[round]).toFixed(2)));
    const figures = {
      'median ms': median(byRound.map(median)),
      'last ms': median(lastOf(byRound)),
      'last ÷ direct': median(ratios),
      'in the worst round': Math.max(...ratios),
    };
    return [name, figures];
  });
  console.log(`\n${database}`);
  console.table(Object.fromEntries(rows));
}

console.log(
  `${turns} turns, median of ${rounds} rounds. Node ${process.version}, ${cpus().length} × ${cpus()[0].model}`,
);
buildIfNeeded();
const sink = await startSink();
const postgres = need('postgres');
const cluster = postgres ? await startCluster(postgres, { fsync: true }) : undefined;
try {
  if (cluster) report('PostgreSQL', await measure({ DATABASE_URL: await createDatabase(cluster.url) }, sink));
  else console.log('PostgreSQL was not found, so only the embedded database is measured.');
  report('Embedded', await measure(embeddedStorage(), sink));
} finally {
  sink.stop();
  await cluster?.remove();
}
