// npm run chaos: matches on three nodes and one PostgreSQL, with faults drawn from a seed.

import { randomInt } from 'node:crypto';
import { Command } from 'commander';
import { buildIfNeeded } from '../setup.mjs';
import { requirePostgres, wholeNumber } from '../traffic.ts';
import { runChecks, tablesOwed } from './checks.ts';
import { checkContests } from './competitions.ts';
import { type Plan, playThroughFaults } from './run.ts';
import { startWorld } from './world.ts';

const plan = new Command('npm run chaos --')
  .option('--seed <n>', 'decides the faults and their order', wholeNumber, randomInt(1_000_000))
  .option('--shots <n>', 'the least number of shots', wholeNumber, 20_000)
  .option('--faults <n>', 'faults of nodes, the database, the push service and the mail server', wholeNumber, 60)
  .option('--at-once <n>', 'matches in play at a time', wholeNumber, 100)
  .parse()
  .opts<Plan>();

await buildIfNeeded();
// So that the nodes, which end when this process exits, are not left running.
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));
console.log(`Seed ${plan.seed}`);
const world = await startWorld(requirePostgres());
try {
  let faults = 0;
  const run = await playThroughFaults(world, plan, ({ shots }) => {
    if (++faults % 5 === 0) console.log(`${faults} faults, ${shots} shots, ${Math.round(process.uptime())} s`);
  });
  const { tables, contests, shots, events, refusals } = run;
  const verdicts = {
    noShotRefused: refusals,
    ...(await runChecks(world, tables)),
    fixturesMadeOnce: await checkContests(world.cluster.url, contests),
  };
  const ended = tables.filter(({ state }) => state.result).length;
  console.log(
    `${shots} shots in ${tables.length} matches: ${ended} ended, ${tablesOwed('push', tables).length} owed a push, ${tablesOwed('mail', tables).length} a mail`,
  );
  console.log(
    `${contests.reduce((sum, { fixtures }) => sum + fixtures, 0)} fixtures in ${contests.length} competitions`,
  );
  console.table(events);
  for (const [name, complaints] of Object.entries(verdicts)) {
    console.log([`${complaints.length === 0 ? 'ok    ' : 'FAILED'} ${name}`, ...complaints].join('\n  '));
  }
  if (Object.values(verdicts).flat().length > 0 || events['answered 500']) process.exitCode = 1;
} finally {
  await world.stop();
}
process.exit();
