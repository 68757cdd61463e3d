import { expect, test } from 'vitest';
import { LESSONS, stepsOf } from '../../solo/learn/lessons.ts';
import { figuresOf } from './figures.ts';

const [miss] = stepsOf(LESSONS.break);
const [queen, cover] = stepsOf(LESSONS.queen);
const [foul] = stepsOf(LESSONS.foul);
const [win] = stepsOf(LESSONS.win);
const theirs = (step) => ({ ...step, action: { ...step.action, seat: 1 } });
const mine = (steps) => figuresOf(steps, (seat) => seat === 0);

test('the queen is a pot but not a coin, and a foul is neither', () => {
  expect(mine([queen, cover, miss, theirs(cover), foul])).toEqual({
    shots: 4,
    pots: 2,
    coins: 1,
    longestRun: 2,
    fouls: 1,
  });
});

test('a coin that drops with a foul does not count', () => {
  expect(mine([{ ...foul, outcome: { ...foul.outcome, own: 1 } }])).toMatchObject({ pots: 0, coins: 0 });
});

test('a run ends with the board', () => {
  expect(mine([cover, win, cover]).longestRun).toBe(2);
});
