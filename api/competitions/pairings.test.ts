import { expect, test } from 'vitest';
import { limit } from '../core/limits.ts';
import { nextAfter, pairingsOf } from './pairings.ts';

const seeds = (size) => Array.from({ length: size }, (_, seed) => String(seed));
const sizesUpTo = (most) => Array.from({ length: most - 1 }, (_, index) => index + 2);

test('a league of any size has every pair meet once, nobody twice in a round, and the breaks shared evenly', () => {
  for (const size of sizesUpTo(limit.leagueEntrants)) {
    const pairings = pairingsOf('league', seeds(size));
    const pairs = seeds(size).flatMap((a) => seeds(size).flatMap((b) => (a < b ? `${a} ${b}` : [])));
    expect(pairings.map(({ players }) => [...players].sort().join(' ')).sort()).toEqual(pairs.sort());
    expect(pairings.at(-1).round).toBe(size - 1 + (size % 2));
    const appearances = pairings.flatMap(({ round, players }) => players.map((id) => `${round} ${id}`));
    expect(new Set(appearances).size).toBe(appearances.length);
    for (const id of seeds(size)) {
      const breaks = pairings.filter(({ players }) => players[0] === id).length;
      expect(Math.abs(2 * breaks - (size - 1)), `${id} of ${size}`).toBeLessThanOrEqual(1);
    }
  }
});

test('a knock-out of any size gives its byes to the top seeds, and keeps the best apart for longest', () => {
  for (const size of sizesUpTo(limit.knockOutEntrants)) {
    const pairings = pairingsOf('knock-out', seeds(size));
    const rounds = Math.ceil(Math.log2(size));
    const placedIn = (wanted) =>
      pairings
        .flatMap(({ round, players }) => (wanted(round) ? players.filter((id) => id !== null) : []))
        .sort((a, b) => a - b);
    expect(pairings).toHaveLength(size - 1);
    expect(placedIn(() => true)).toEqual(seeds(size));
    expect(placedIn((round) => round > 1)).toEqual(seeds(2 ** rounds - size));

    // If the better seed always wins, each round is played by the best who can be left.
    for (const pairing of pairings) {
      const next = nextAfter(pairing, pairings);
      if (next) next.players[pairing.slot % 2] ??= String(Math.min(...pairing.players));
    }
    for (let later = 2; later <= rounds; later++) {
      expect(placedIn((round) => round === later)).toEqual(seeds(2 ** (rounds - later + 1)));
    }
  }
});
