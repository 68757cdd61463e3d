import { expect, test } from 'vitest';
import { at, HANGING, LAST_COIN, POT, STRIKER_FOUL, start, stepOf } from '../../testing/positions.ts';
import { teamScoreOf, teamScores } from './team-scores.ts';

test.each([
  ['boards', 'best-of-three', 'boards', undefined],
  ['classic', 'one-board', 'coins', undefined],
  ['club', 'to-25', 'points', undefined],
  ['icf', 'three-games', 'points', 'games'],
  ['freestyle', 'best-of-three', 'points', 'boards'],
  ['practice', 'one-board', 'shots', undefined],
] as const)('%s, %s is scored in %s', (rules, format, unit, larger) => {
  const { score, won } = teamScoreOf(start({ rules, format }), 0);
  expect([score.unit, won?.unit]).toEqual([unit, larger]);
});

test("in doubles the viewer's team comes first, with partners together", () => {
  expect(teamScores(start({ seats: 4 }), 3)).toMatchObject([
    { seats: [1, 3], colour: 'black' },
    { seats: [0, 2], colour: 'white' },
  ]);
});

test('coins down and dues are counted for each team', () => {
  expect(teamScores(start({ position: LAST_COIN }), 0).map(({ down }) => down.length)).toEqual([8, 7]);
  expect(teamScores(stepOf(start({ rules: 'club' }), STRIKER_FOUL).after, 0).map(({ owes }) => owes)).toEqual([1, 0]);
});

test('in freestyle a team has the coins that it pocketed, of either colour', () => {
  const pieces = [at(0, 0, 0), at(1, -100, 60), at(10, HANGING.x, HANGING.y)];
  const { after } = stepOf(start({ rules: 'freestyle', position: { pieces, turn: 0, queen: { state: 'open' } } }), POT);
  expect(teamScoreOf(after, 0)).toMatchObject({ colour: null, down: ['black'], score: { value: 10 } });
});

test('practice on a set board starts with no coin down', () => {
  const pieces = [at(0, 0, 0), at(1, -100, 60), at(10, HANGING.x, HANGING.y)];
  const match = start({ rules: 'practice', position: { pieces, turn: 0, queen: { state: 'open' } } });
  expect([match, stepOf(match, POT).after].map((each) => teamScoreOf(each, 0).down)).toEqual([[], ['black']]);
});
