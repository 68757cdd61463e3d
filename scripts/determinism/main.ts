// npm run determinism: the golden shots and matches, then fresh shots, on every JavaScript engine that is installed.
import { randomInt } from 'node:crypto';
import { Command, InvalidArgumentError } from 'commander';
import { missingPrograms } from '../../harness/programs.ts';
import { bundleJobs } from './bundle.ts';
import { EVERY_PHYSICS, everythingGolden, type Golden, nameOf, writeGoldenShots } from './golden.ts';
import { answer, type Job, mixedScenes } from './job.ts';
import { answersOn, RUNTIMES } from './runtimes.ts';

const BATCH = 20_000;
const MAX_NUMBER = 1_000_000_000;
const installed = RUNTIMES.filter(({ program }) => program);

function wholeNumber(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= MAX_NUMBER) return Number(text);
  throw new InvalidArgumentError(`It must be a whole number up to ${MAX_NUMBER}.`);
}

function describeItem(job: Job, index: number): string {
  if (job.kind === 'matches') return JSON.stringify(job.records[index].setup);
  return JSON.stringify((job.kind === 'shots' ? job.scenes : mixedScenes(index + 1, job.seed, job.table))[index]);
}

/** Prints a line for each runtime, and says whether all gave the expected hashes. */
async function check(bundle: string, { name, job, hashes }: Golden): Promise<boolean> {
  console.log(name);
  let agreed = true;
  for (const runtime of installed) {
    const [given] = await answersOn(runtime, bundle, [job]);
    const wrong = hashes.flatMap((hash, i) => (given[i] === hash ? [] : [i]));
    console.log(`  ${runtime.name.padEnd(15)} ${hashes.length - wrong.length} of ${hashes.length} agree`);
    if (wrong.length === 0) continue;
    const [first] = wrong;
    console.log(`    first: ${describeItem(job, first)}\n    expected: ${hashes[first]}\n    got: ${given[first]}`);
    agreed = false;
  }
  return agreed;
}

async function checkEverything(shots: number, seed: number): Promise<boolean> {
  const bundle = await bundleJobs();
  const verdicts: boolean[] = [];
  for (const golden of everythingGolden()) verdicts.push(await check(bundle, golden));
  // Engine 2 on the standard table is engine 1 again.
  for (const physics of EVERY_PHYSICS.filter(({ table }) => table !== 'standard')) {
    for (let done = 0; done < shots; done += BATCH) {
      const job: Job = { kind: 'fresh', ...physics, seed: seed + done, count: Math.min(BATCH, shots - done) };
      const name = `${nameOf(physics)}: fresh shots ${done + 1} to ${done + job.count} of ${shots}, with --seed ${seed}`;
      verdicts.push(await check(bundle, { name, job, hashes: answer(job) }));
    }
  }
  const agreed = verdicts.every(Boolean);
  console.log(agreed ? `All agree on ${installed.length} of ${RUNTIMES.length} runtimes.` : 'The results DIFFER.');
  if (installed.length < RUNTIMES.length) console.log(missingPrograms().join('\n'));
  return agreed;
}

function recordNewCorpora(): boolean {
  let written = false;
  for (const physics of EVERY_PHYSICS) {
    try {
      writeGoldenShots(physics);
      console.log(`Wrote the golden shots of ${nameOf(physics)}.`);
      written = true;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    }
  }
  if (!written) console.error('Every table already has its golden shots. A change to any result needs a new engine.');
  return written;
}

const { shots, seed, record } = new Command('npm run determinism --')
  .option('--shots <count>', 'how many fresh shots to play on each table', wholeNumber, 100_000)
  .option('--seed <number>', 'repeats an earlier run; random by default', wholeNumber)
  .option('--record', "writes a new engine's golden shots, and checks nothing")
  .parse()
  .opts<{ shots: number; seed?: number; record?: boolean }>();

const succeeded = record ? recordNewCorpora() : await checkEverything(shots, seed ?? randomInt(MAX_NUMBER));
process.exitCode = succeeded ? 0 : 1;
