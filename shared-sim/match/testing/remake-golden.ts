// Writes the golden matches: `npx tsx shared-sim/match/testing/remake-golden.ts`.
// They pin engine 1. If a change makes them differ, that change needs a new engine, not new files.
import { writeFileSync } from 'node:fs';
import type { Setup, Step } from '../../types.ts';
import { playWholeMatch, recordOf } from './player.ts';

const SETUPS: Omit<Setup, 'seed'>[] = [
  { rules: 'boards' },
  { rules: 'casual', format: 'best-of-three' },
  { rules: 'club', seats: 4 },
  { rules: 'classic', format: 'to-25' },
  { rules: 'freestyle', format: 'best-of-three' },
  { rules: 'icf', format: 'three-games', seats: 4 },
  { rules: 'practice' },
];
const SEEDS = Array.from({ length: 30 }, (_, i) => i + 1);

function variety(steps: Step[]): number {
  return new Set(
    steps.map(({ action, outcome }) => [action.type, outcome.verdict, outcome.foul, outcome.penalty].join()),
  ).size;
}

for (const setup of SETUPS) {
  const matches = SEEDS.map((seed) => playWholeMatch({ ...setup, seed, engine: 1 }));
  const [richest] = matches.sort((a, b) => variety(b) - variety(a) || a.length - b.length);
  const { actions, ...head } = recordOf(richest);
  const lines = actions.map((action) => JSON.stringify(action)).join(',\n');
  const file = new URL(`../fixtures/golden/${setup.rules}.json`, import.meta.url);
  writeFileSync(file, `${JSON.stringify(head).slice(0, -1)},"actions":[\n${lines}\n]}\n`);
  console.log(`${setup.rules}: ${actions.length} actions, ${variety(richest)} kinds of outcome`);
}
