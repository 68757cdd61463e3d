import { expect, test } from 'vitest';
import { DRILLS, judgeAttempt } from './drills.ts';
import { LESSONS, stepsOf } from './lessons.ts';

test.each([
  ['break', ['missed']],
  ['pot', ['pocketed']],
  ['queen', ['queen_pending', 'queen_covered']],
  ['foul', ['foul']],
  ['win', ['board_won']],
])('the %s lesson shows what it says', (name, verdicts) => {
  expect(stepsOf(LESSONS[name]).map(({ outcome }) => outcome.verdict)).toEqual(verdicts);
});

test('the foul lesson brings a coin back', () => {
  expect(stepsOf(LESSONS.foul)[0].outcome.returned).toHaveLength(1);
});

test.each(Object.keys(DRILLS))('the %s drill can be done, even a little off line', (name) => {
  const { solution } = DRILLS[name];
  const attempts = [-400, 0, 400].map((off) =>
    judgeAttempt(DRILLS[name], { ...solution, angle: solution.angle + off }),
  );
  expect(attempts).toEqual(['potted', 'potted', 'potted']);
});

test('a failed attempt says how it failed', () => {
  const { straight } = DRILLS;
  expect(judgeAttempt(straight, { ...straight.solution, power: 0 })).toBe('missed');
  expect(judgeAttempt(straight, { ...straight.solution, angle: 33000 })).toBe('wide');
  expect(judgeAttempt(straight, { ...straight.solution, angle: -30070 })).toBe('foul');
  expect(judgeAttempt({ ...straight, needsCushion: true }, straight.solution)).toBe('direct');
});

test('the soft pot comes out at full power, as it would not on the standard table', () => {
  const hard = { ...DRILLS.soft.solution, power: 10_000 };
  expect(judgeAttempt(DRILLS.soft, hard)).toBe('hard');
  expect(judgeAttempt({ ...DRILLS.soft, table: DRILLS.straight.table }, hard)).toBe('potted');
});

test.each([
  ['throw', -9300],
  ['bank', -62_500],
])('the aim that suits the standard table misses the %s drill', (name, angle) => {
  const shot = { ...DRILLS[name].solution, angle, power: 6000 };
  expect(judgeAttempt({ ...DRILLS[name], table: DRILLS.straight.table }, shot)).toBe('potted');
  expect(judgeAttempt(DRILLS[name], shot)).not.toBe('potted');
});
