import { expect, test } from 'vitest';
import { afterComputerGame, afterPractice, reviveProgress } from './progress.ts';

const fresh = reviveProgress(undefined);

/** Games as letters: W for a win, L for a loss. */
const after = (games, adaptive = true) =>
  [...games].reduce((now, game) => afterComputerGame(now, { won: game === 'W', coinsPotted: 5, adaptive }), fresh);

test.each([
  ['', 'medium'],
  ['W', 'medium'],
  ['WW', 'hard'],
  ['WLWL', 'medium'],
  ['WWW', 'hard'],
  ['WWWW', 'master'],
  ['WWWWWW', 'master'],
  ['WWLL', 'medium'],
  ['LL', 'easy'],
  ['LLLL', 'easy'],
  ['LLLWW', 'medium'],
])('after games %j the computer plays at %s', (games, level) => {
  expect(after(games).level).toBe(level);
});

test('a level picked by hand counts in the record and does not move the adapted level', () => {
  expect(after('WWWLW', false)).toMatchObject({ level: 'medium', wins: 4, losses: 1, bestStreak: 3, coinsPotted: 25 });
});

test('the practice best only ever falls', () => {
  expect([31, 24, 40].reduce(afterPractice, fresh).practiceBest).toBe(24);
});

test('damaged figures are dropped one by one', () => {
  expect(reviveProgress({ wins: 3, losses: -1, level: 'wizard', practiceBest: 'low' })).toEqual({ ...fresh, wins: 3 });
});
