import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import * as sim from './index.ts';
import { must } from './match/testing/scenes.ts';

const manual = readFileSync(new URL('../docs/build/sim.md', import.meta.url), 'utf8');

test("the manual's sample record replays", () => {
  const [, json] = manual.match(/```json\n(.*?)```/s);
  expect(must(sim.replay(must(sim.parseRecord(json)).record)).match.result).toEqual({ winner: 0, reason: 'resigned' });
});

test('the manual names every export, verdict, foul and failure code', () => {
  const types = readFileSync(new URL('types.ts', import.meta.url), 'utf8').replace(/\/\*\*.*?\*\//gs, '');
  const unions = types.match(/type (Verdict|Foul|FailureCode|ResultReason) =[^;]*/g).join();
  const names = [...Object.keys(sim), ...unions.match(/(?<=')[a-z_]+(?=')/g)];
  expect(names.filter((name) => !new RegExp(`\`${name}[\`(]`).test(manual))).toEqual([]);
});
