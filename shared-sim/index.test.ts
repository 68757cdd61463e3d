import { expect, test } from 'vitest';
import * as sim from './index.ts';
import { TABLE_NAMES } from './internal.ts';
import { racked } from './match/testing/scenes.ts';

const { pieces } = racked({ rules: 'boards' });
const shot = { placement: 0, angle: 0, power: 9000 };

test('the package exports these names and no others', () => {
  expect(Object.keys(sim).sort().join(' ')).toBe(
    'ENGINE UNIT applyAction checkPlacement chooseAction createMatch hashMatch makeRecord parseRecord replay replaySteps simulate trace',
  );
});

test('a setup or a record that names no engine means engine 1, whose hashes are its own', () => {
  const setup = { rules: 'boards', seed: 1 };
  const actions = [{ type: 'shot', seat: 0, ...shot }];
  const hashesOf = (named) => [
    sim.hashMatch(sim.createMatch({ ...setup, ...named }).match),
    sim.hashMatch(sim.replay({ version: 1, setup: { ...setup, ...named }, actions }).match),
  ];
  expect(hashesOf({})).toEqual(hashesOf({ engine: 1 }));
  expect(new Set([...hashesOf({}), ...hashesOf({ engine: 2 })]).size).toBe(4);
});

test("simulate and trace use engine 1's table unless told another", () => {
  // A shot at a far pocket, which ends differently on each table.
  const toCorner = [[], 0, { placement: 0, angle: 26_750, power: 6000 }];
  const byTable = TABLE_NAMES.map((table) => JSON.stringify(sim.simulate(...toCorner, 2, table)));
  expect(new Set(byTable).size).toBe(TABLE_NAMES.length);
  expect(sim.simulate(...toCorner)).toEqual(sim.simulate(...toCorner, 1));
  expect(sim.trace(...toCorner)).toEqual(sim.trace(...toCorner, 1));
});

test('an engine that does not exist is never stood in for', () => {
  const match = racked({ rules: 'boards' });
  const newer = { ...match, setup: { ...match.setup, engine: sim.ENGINE + 1 } };
  expect(() => sim.simulate(pieces, 0, shot, sim.ENGINE + 1)).toThrow(RangeError);
  expect(() => sim.trace(pieces, 0, shot, 0)).toThrow(RangeError);
  expect(() => sim.hashMatch(newer)).toThrow(RangeError);
  expect(sim.applyAction(newer, { seat: 0, type: 'pass' })).toMatchObject({ code: 'unknown_engine' });
});
