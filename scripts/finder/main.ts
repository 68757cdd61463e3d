// npm run finder: three browsers do what people do, and each screen is held against the server.

import { randomInt } from 'node:crypto';
import { Command } from 'commander';
import { launchBrowser } from '../../harness/browser.ts';
import { headlessShell } from '../../harness/programs.ts';
import { buildIfNeeded } from '../setup.mjs';
import { wholeNumber } from '../traffic.ts';
import { describeFinding, describeStep } from './report.ts';
import { find, type Plan } from './run.ts';

const plan = new Command('npm run finder --')
  .option('--seed <n>', 'decides the steps', wholeNumber, randomInt(1_000_000))
  .option('--steps <n>', 'how many to take', wholeNumber, 300)
  .option('--patience <seconds>', 'how long a screen is given to agree', wholeNumber, 20)
  .option('--out <folder>', 'where screenshots go', 'data/finder')
  .parse()
  .opts<Omit<Plan, 'goesOn'>>();

await buildIfNeeded();
console.log(`Seed ${plan.seed}`);
const browser = await launchBrowser([], headlessShell());
try {
  const { findings } = await find(browser, { ...plan, goesOn: true }, ({ steps, findings }) => {
    console.log(describeStep(steps[steps.length - 1], steps.length - 1));
    for (const finding of findings.filter(({ step }) => step === steps.length)) console.log(describeFinding(finding));
  });
  console.log(`\nSeed ${plan.seed}, ${plan.steps} steps. Distinct findings: ${findings.length}`);
  for (const { about, step } of findings) console.log(`  step ${step}: ${about}`);
  if (findings.length > 0) process.exitCode = 1;
} finally {
  await browser.close();
}
