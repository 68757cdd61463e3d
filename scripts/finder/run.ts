// Takes steps drawn from a seed, and after each holds the screens and the notifications against the server.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser } from 'playwright-core';
import { seededRandom } from '../traffic.ts';
import { type Fault, settle } from './look.ts';
import { readPost } from './post.ts';
import { remember } from './remember.ts';
import { chooseStep } from './steps/choose.ts';
import type { Step } from './steps/step.ts';
import { readTruth } from './truth.ts';
import { startWorld, type World } from './world.ts';

export type Plan = {
  seed: number;
  steps: number;
  /** Seconds that a screen is given to agree. */
  patience: number;
  /** The folder for screenshots. */
  out: string;
  /** Whether to go on after a finding. Each kind is then reported once. */
  goesOn: boolean;
};

export type Finding = Omit<Fault, 'device'> & { step: number; where: string; screenshot?: string };
export type Run = { seed: number; steps: { kind: string; text: string }[]; findings: Finding[] };

async function attempt({ take, device, kind }: Step & { kind: string }): Promise<Fault[]> {
  try {
    await take();
    return [];
  } catch (error) {
    return [{ about: `a step that cannot be taken: ${kind}`, expected: 'it can', shown: `${error}`, device }];
  }
}

function crashesIn({ devices, server }: World): Fault[] {
  const crash = (shown: string): Fault => ({ about: `an error: ${shown.slice(0, 80)}`, expected: 'none', shown });
  return [
    ...devices.flatMap((device) => device.problems.splice(0).map((problem) => ({ ...crash(problem), device }))),
    ...server.logs.splice(0).map(crash),
  ];
}

async function record({ seed, out }: Plan, run: Run, { device, ...fault }: Fault): Promise<void> {
  const step = run.steps.length;
  const screenshot = device && join(out, `seed-${seed}-step-${step}-${run.findings.length + 1}.png`);
  if (screenshot) mkdirSync(out, { recursive: true });
  await device?.page.screenshot({ path: screenshot });
  run.findings.push({ ...fault, step, screenshot, where: device?.label ?? 'the server' });
}

export async function find(browser: Browser, plan: Plan, onStep = (_run: Run): void => {}): Promise<Run> {
  const run: Run = { seed: plan.seed, steps: [], findings: [] };
  const random = seededRandom(plan.seed);
  const known = new Set<string>();
  async function report(faults: Fault[]): Promise<void> {
    for (const fault of faults) {
      if (!known.has(fault.about)) await record(plan, run, fault);
      known.add(fault.about);
    }
  }

  const world = await startWorld(browser);
  try {
    for (const { context } of world.devices) context.setDefaultTimeout(plan.patience * 1000);
    let before = await readTruth(world);
    while (run.steps.length < plan.steps && (plan.goesOn || known.size === 0)) {
      const step = chooseStep(
        world,
        before,
        random,
        run.steps.map(({ kind }) => kind),
      );
      run.steps.push({ kind: step.kind, text: step.text });
      const failures = await attempt(step);
      await report(failures);
      const effect = failures.length === 0 ? step.effect : undefined;
      const { truth, sights, faults } = await settle(world, { ...step, effect }, plan.patience * 1000, known);
      await report([...faults, ...(await readPost(world, before, truth)), ...crashesIn(world)]);
      for (const sight of sights) remember(sight);
      before = truth;
      onStep(run);
    }
    return run;
  } finally {
    await world.stop();
  }
}
