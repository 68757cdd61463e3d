// npm run bench:computer: how well each level plays, and how long it thinks.

import { cpus } from 'node:os';
import { Command, InvalidArgumentError, Option } from 'commander';
import { LEVELS } from '../../../shared-sim/computer/levels.ts';
import { TABLE_NAMES } from '../../../shared-sim/engine/physics/table.ts';
import { RULE_SETS } from '../../../shared-sim/engine/rules/offers.ts';
import type { RuleSet, TableName } from '../../../shared-sim/index.ts';
import { dailyBoard } from '../../../shared-sim/internal.ts';
import { quantile } from '../physics/statistics.ts';
import { beats, computer, playBoard, practiceScore } from './boards.ts';
import { meanWithMargin, shareWithInterval } from './intervals.ts';
import { thinkingTimes } from './thinking.ts';

type Options = { racks: number; rules: RuleSet; table?: TableName; only?: string };

/** Tune on seeds below this one, so that these racks stay unseen. */
const FIRST_SEED = 1_000_000;
const MAX_RACKS = 10_000;
const TIMED_BOARDS = 2;
const SLOWDOWN = 4;

function seeds(count: number): number[] {
  return Array.from({ length: count }, (_, index) => FIRST_SEED + index);
}

function printRow(name: string, figures: string): void {
  console.log(`  ${name.padEnd(26)}${figures}`);
}

function reportPractice({ racks, table }: Options): void {
  console.log(`\nMean practice score over ${racks} racks, with its 95% interval`);
  for (const level of LEVELS) {
    printRow(level, meanWithMargin(seeds(racks).map((seed) => practiceScore(computer(level), { seed, table }))));
  }
}

function reportDuels({ racks, rules, table }: Options): void {
  console.log(`\nBoards won of ${racks}, under the rules '${rules}' and breaking in turn, with the 95% interval`);
  LEVELS.slice(1).forEach((level, below) => {
    const won = seeds(racks).filter((seed) => beats(computer(level), computer(LEVELS[below]), { rules, seed, table }));
    printRow(`${level} against ${LEVELS[below]}`, shareWithInterval(won.length, racks));
  });
}

async function reportThinking({ rules, table }: Options): Promise<void> {
  const positions = seeds(TIMED_BOARDS)
    .flatMap((seed) => playBoard({ rules, seed, table }, [computer('medium'), computer('medium')]))
    .filter(({ result }) => !result);
  const times = await thinkingTimes(positions, SLOWDOWN);
  console.log(`\nThinking in Chromium slowed ${SLOWDOWN}×, over ${positions.length} positions: median, longest`);
  LEVELS.forEach((level, index) => {
    printRow(level, `${[0.5, 1].map((share) => Math.round(quantile(times[index], share))).join(', ')} ms`);
  });
}

function reportDaily({ racks }: Options): void {
  console.log(`\nDaily boards cleared in par, of the first ${racks}`);
  const boards = Array.from({ length: racks }, (_, day) => dailyBoard(day));
  for (const level of LEVELS) {
    const inPar = boards.filter(({ setup, par }) => practiceScore(computer(level), setup) <= par);
    printRow(level, shareWithInterval(inPar.length, racks));
  }
}

function rackCount(text: string): number {
  if (/^\d+$/.test(text) && Number(text) >= 2 && Number(text) <= MAX_RACKS) return Number(text);
  throw new InvalidArgumentError(`It must be a whole number from 2 to ${MAX_RACKS}.`);
}

const PARTS = {
  practice: reportPractice,
  duels: reportDuels,
  thinking: reportThinking,
  daily: reportDaily,
};
const DUEL_RULES = RULE_SETS.filter((rules) => rules !== 'practice');

const options = new Command('npm run bench:computer --')
  .option('--racks <count>', 'how many racks each figure is taken from', rackCount, 100)
  .addOption(new Option('--rules <set>', 'the rules of the duels').choices(DUEL_RULES).default('boards'))
  .addOption(new Option('--table <name>', 'plays on this table, in engine 2').choices(TABLE_NAMES))
  .addOption(new Option('--only <part>', 'runs one part').choices(Object.keys(PARTS)))
  .parse()
  .opts<Options>();

console.log(`${cpus()[0]?.model}, ${cpus().length} cores, Node ${process.versions.node}`);
for (const [name, report] of Object.entries(PARTS)) {
  if ((options.only ?? name) === name) await report(options);
}
