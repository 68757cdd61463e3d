import { execFile } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { chromiumPath, launchBrowser } from '../../harness/browser.ts';
import { need } from '../../harness/programs.ts';
import { expressionFor } from './bundle.ts';
import type { Job } from './job.ts';

/** A JavaScript engine. `program` is undefined where it is not installed. */
export type Runtime = {
  name: string;
  program: string | undefined;
  evaluate(program: string, expression: string): Promise<string>;
};

const MAX_OUTPUT_BYTES = 64 << 20;

function shell(print: string, ...flags: string[]): Runtime['evaluate'] {
  return async (program, expression) => {
    const folder = await mkdtemp(join(tmpdir(), 'carrom-determinism-'));
    try {
      const script = join(folder, 'jobs.js');
      await writeFile(script, `${print}(${expression});`);
      return (await promisify(execFile)(program, [...flags, script], { maxBuffer: MAX_OUTPUT_BYTES })).stdout;
    } finally {
      await rm(folder, { recursive: true });
    }
  };
}

async function inBrowser(_program: string, expression: string): Promise<string> {
  const browser = await launchBrowser();
  try {
    return await (await browser.newPage()).evaluate<string>(expression);
  } finally {
    await browser.close();
  }
}

export const RUNTIMES: Runtime[] = [
  { name: 'Node', program: process.execPath, evaluate: shell('console.log') },
  { name: 'Node --jitless', program: process.execPath, evaluate: shell('console.log', '--jitless') },
  { name: 'Chromium', program: chromiumPath, evaluate: inBrowser },
  { name: 'JavaScriptCore', program: need('jsc'), evaluate: shell('print') },
  { name: 'SpiderMonkey', program: need('js102'), evaluate: shell('print') },
];

export async function answersOn(
  { name, program, evaluate }: Runtime,
  bundle: string,
  jobs: Job[],
): Promise<string[][]> {
  if (!program) throw new Error(`${name} is not installed.`);
  return JSON.parse(await evaluate(program, expressionFor(bundle, jobs)));
}
