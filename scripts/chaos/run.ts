import { setTimeout as sleep } from 'node:timers/promises';
import { seededRandom } from '../traffic.ts';
import { type Contest, EVERY_KIND, playCompetition } from './competitions.ts';
import { planFaults } from './faults.ts';
import { turnOnMail } from './mail.ts';
import { unreliableFetch } from './network.ts';
import { openTable, type Table, takeShot, turnOnNotifications } from './table.ts';
import type { World } from './world.ts';

export type Plan = { seed: number; shots: number; faults: number; atOnce: number };
export type Run = {
  tables: Table[];
  contests: Contest[];
  shots: number;
  events: Record<string, number>;
  refusals: string[];
};

/** Each match is left after a number of shots up to this, so that many are waiting on someone at the end. */
const LONGEST_SITTING = 150;
/** Only the last few are pushed: a push costs several shots' time, and it is the last that is checked. */
const LONGEST_NOTIFIED_SITTING = 10;

/** Plays until both the shots and the faults are done. The seed fixes the faults and their order, not the timing. */
export async function playThroughFaults(world: World, plan: Plan, onFault = (_run: Run): void => {}): Promise<Run> {
  const run: Run = { tables: [], contests: [], shots: 0, events: {}, refusals: [] };
  const count = (event: string): void => {
    run.events[event] = (run.events[event] ?? 0) + 1;
  };
  const fetch = unreliableFetch(
    world.nodes.map(({ url }) => url),
    seededRandom(plan.seed),
    count,
  );
  let faultsLeft = plan.faults;
  const playing = (): boolean => run.refusals.length === 0 && (run.shots < plan.shots || faultsLeft > 0);

  async function playMatches(lane: number): Promise<void> {
    const random = seededRandom(plan.seed + lane + 1);
    async function sit(table: Table, shots: number, goOn: () => boolean): Promise<void> {
      for (let left = shots; left > 0 && !table.state.result && goOn(); left--) {
        const refusal = await takeShot(table, random);
        if (refusal) run.refusals.push(refusal);
        else run.shots++;
      }
    }
    while (playing()) {
      const table = await openTable(fetch, world.pushService);
      const isByMail = run.tables.push(table) % 2 === 0;
      await sit(table, random(LONGEST_SITTING), playing);
      if (isByMail) await turnOnMail(table, world.smtp);
      if (!table.byMail) await turnOnNotifications(table);
      await sit(table, 1 + random(LONGEST_NOTIFIED_SITTING), () => run.refusals.length === 0);
    }
  }

  /** Two lanes share the kinds between them, and go on until each has had its turn. */
  async function playCompetitions(lane: number): Promise<void> {
    const random = seededRandom(plan.seed - lane - 1);
    for (let turn = lane; playing() || turn < EVERY_KIND.length; turn += 2) {
      run.contests.push(await playCompetition(fetch, world.pushService, EVERY_KIND[turn % EVERY_KIND.length], random));
    }
  }

  async function causeFaults(): Promise<void> {
    for (const [index, fault] of planFaults(plan.faults, seededRandom(plan.seed)).entries()) {
      while (playing() && run.shots < (plan.shots * (index + 1)) / (plan.faults + 1)) await sleep(10);
      if (!playing()) return;
      await fault.run(world);
      count(fault.name);
      faultsLeft--;
      onFault(run);
    }
  }

  await Promise.all([
    causeFaults(),
    playCompetitions(0),
    playCompetitions(1),
    ...Array.from({ length: plan.atOnce }, (_, lane) => playMatches(lane)),
  ]);
  return run;
}
