// npm run bench:computer: how well each level plays, and how long it thinks.

import { cpus, loadavg } from 'node:os';
import { Command, InvalidArgumentError, Option } from 'commander';
import { chromiumPath } from '../../../harness/browser.ts';
import { LEVELS } from '../../../shared-sim/computer/levels.ts';
import { TABLE_NAMES } from '../../../shared-sim/engine/physics/table.ts';
import { RULE_SETS } from '../../../shared-sim/engine/rules/offers.ts';
import type { RuleSet, TableName } from '../../../shared-sim/index.ts';
import { quantile } from '../physics/statistics.ts';
import { beats, computer, type Player, playBoard, practiceScore } from './boards.ts';
import { meanWithMargin, shareWithInterval } from './intervals.ts';
import { novice } from './novice.ts';
import { chromiumStopwatch, nodeStopwatch, type Stopwatch, slowedChromiumStopwatch } from './thinking.ts';
import { daysInPar, reviewOverThinking } from './waiting.ts';

type Options = { racks: number; rules: RuleSet; table?: TableName; only?: string };

/** Tune on seeds below this one, so that these racks stay unseen. */
const FIRST_SEED = 1_000_000;
const MAX_RACKS = 10_000;
const NOVICE_AIMS = [1, 2];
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
  const duel = (name: string, first: Player, second: Player): void => {
    const wins = seeds(racks).filter((seed) => beats(first, second, { rules, seed, table })).length;
    printRow(name, shareWithInterval(wins, racks));
  };
  LEVELS.slice(1).forEach((level, below) => {
    duel(`${level} against ${LEVELS[below]}`, computer(level), computer(LEVELS[below]));
  });
  for (const aim of NOVICE_AIMS) duel(`novice (${aim}°) against easy`, novice(aim), computer('easy'));
}

/** Every level is asked about the same positions, in turn. The first answers, before any warming up, count too. */
async function reportThinking({ rules, table }: Options): Promise<void> {
  const positions = seeds(TIMED_BOARDS)
    .flatMap((seed) => playBoard({ rules, seed, table }, [computer('medium'), computer('medium')]))
    .filter(({ result }) => !result);
  const report = async (where: string, stopwatch: Stopwatch): Promise<void> => {
    const times = LEVELS.map((): number[] => []);
    try {
      for (const match of positions) {
        for (const [index, level] of LEVELS.entries()) times[index].push(await stopwatch.time(match, level));
      }
    } finally {
      await stopwatch.close();
    }
    console.log(`\nThinking time in ${where}, over ${positions.length} positions: median, 95th percentile, longest`);
    LEVELS.forEach((level, index) => {
      printRow(level, `${[0.5, 0.95, 1].map((share) => Math.round(quantile(times[index], share))).join(', ')} ms`);
    });
  };
  await report('Node (CPU time)', await nodeStopwatch());
  if (!chromiumPath) return console.log('\nChromium was not found. Install it, or set CHROMIUM_PATH.');
  await report('Chromium (CPU time)', await chromiumStopwatch());
  await report(`Chromium slowed ${SLOWDOWN}× (clock time)`, await slowedChromiumStopwatch(SLOWDOWN));
  console.log(`\nThe machine's load was ${loadavg()[0].toFixed(1)}.`);
}

function reportDaily({ racks }: Options): void {
  console.log(`\nDaily boards cleared in par, of the first ${racks}`);
  for (const level of LEVELS) printRow(level, shareWithInterval(daysInPar(level, racks), racks));
}

function reportReview(): void {
  console.log("\nA best of three's review ÷ Master's thinking in the same positions, in CPU time, by who played it");
  for (const level of LEVELS)
    printRow(
      level,
      seeds(TIMED_BOARDS)
        .map((seed) => reviewOverThinking(level, seed).toFixed(2))
        .join(', '),
    );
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
  review: reportReview,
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
