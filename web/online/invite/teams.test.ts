import { expect, test } from 'vitest';
import { arrangeTeams } from './teams.ts';

const PLAYERS = ['a', 'b', 'c', 'd'];

test('any partner sits opposite the host, and anyone can break', () => {
  for (const partner of ['b', 'c', 'd']) {
    for (const breaker of PLAYERS) {
      const seats = arrangeTeams(PLAYERS, 'a', partner, breaker);
      expect([...seats].sort()).toEqual(PLAYERS);
      expect(seats[0]).toBe(breaker);
      expect(Math.abs(seats.indexOf('a') - seats.indexOf(partner))).toBe(2);
    }
  }
});

test('left as they are, nobody moves', () => {
  expect(arrangeTeams(PLAYERS, 'a', 'c', 'a')).toEqual(PLAYERS);
});
