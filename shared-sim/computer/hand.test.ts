import { expect, test } from 'vitest';
import { at } from '../match/testing/scenes.ts';
import { attemptShot } from './choose.ts';
import { MOST_REHEARSALS, rehearsal, stroke } from './hand.ts';
import { SKILLS } from './levels.ts';
import { Random } from './random.ts';
import { board } from './testing/scenes.ts';

const MEANT = { placement: 500, angle: 0, power: 5000 };
const rootMeanSquare = (values) => Math.sqrt(values.reduce((sum, value) => sum + value ** 2, 0) / values.length);

test.each([
  ['easy', 3.5],
  ['medium', 1.4],
  ['hard', 0.45],
  ['master', 0.005],
])("%s's aim is off by %f° as a standard deviation, and never wildly", (level, degrees) => {
  const random = new Random(1);
  const errors = Array.from({ length: 4000 }, () => stroke(MEANT, SKILLS[level], random).angle / 1000 / degrees);
  expect(rootMeanSquare(errors)).toBeCloseTo(1, 1);
  expect(Math.max(...errors.map(Math.abs))).toBeLessThan(3.6);
});

test('the search does not know the error to come: the chosen shots suffer all of it', () => {
  const match = board('practice', [at(1, 200, 100)]);
  const skill = { ...SKILLS.easy, budget: 20 };
  const errors = Array.from({ length: 200 }, (_, seed) => {
    const { meant, played } = attemptShot(match, skill, new Random(seed));
    return Math.asin(Math.sin(((played.angle - meant.angle) * Math.PI) / 180_000)) * (180 / Math.PI);
  });
  expect(Math.abs(rootMeanSquare(errors) - 3.5)).toBeLessThan(0.4);
});

test('rehearsals start with the shot as meant, and then err as much to one side as to the other', () => {
  const shots = Array.from({ length: MOST_REHEARSALS }, (_, index) => rehearsal(MEANT, SKILLS.easy, index));
  expect(shots[0]).toEqual(MEANT);
  for (const taken of [3, 7, 15, 31]) expect(shots.slice(0, taken).reduce((sum, { angle }) => sum + angle, 0)).toBe(0);
  expect(new Set(shots.map(({ power }) => power)).size).toBe(MOST_REHEARSALS);
});

test('an error past straight back comes round on the other side', () => {
  expect(rehearsal({ ...MEANT, angle: 180_000 }, SKILLS.easy, 1).angle).toBe(-180_000 + 2345);
});
