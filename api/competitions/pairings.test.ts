import { expect, test } from 'vitest';
import { limit } from '../core/limits.ts';
import { nextAfter, pairingsOf, placesAfter } from './pairings.ts';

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

test('groups of any size are even and short, and two of one group can meet again only in the final', () => {
  for (const size of sizesUpTo(limit.knockOutEntrants)) {
    const pairings = pairingsOf('groups', seeds(size));
    const groups = [];
    for (const { group, players } of pairings.filter((each) => each.group !== null)) {
      groups[group] = new Set([...(groups[group] ?? []), ...players]);
    }
    const sizes = groups.map((group) => group.size);
    expect(groups.flatMap((group) => [...group]).sort()).toEqual(seeds(size).sort());
    expect(Math.max(...sizes) - Math.min(...sizes)).toBeLessThanOrEqual(1);
    expect(sizes.every((each) => each >= Math.min(3, size) && each <= 6)).toBe(true);
    expect(groups.map((group) => Math.min(...group))).toEqual([...groups.keys()]);
    expect(pairings).toHaveLength(sizes.reduce((sum, each) => sum + (each * (each - 1)) / 2 + 2, -1));
    expect(new Set(pairings.map(({ round, slot }) => `${round} ${slot}`)).size).toBe(pairings.length);
    expect(pairings.at(-1).round).toBeLessThanOrEqual(size < 64 ? 10 : 11);

    const places = groups.map((_, group) => placesAfter(group, pairings));
    for (const side of [0, 1]) expect(new Set(places.map((each) => each[side])).size).toBe(groups.length);
    const meeting = (a, b) => (a === b ? a : meeting(nextAfter(a, pairings), nextAfter(b, pairings)));
    for (const [winner, runnerUp] of places) expect(meeting(winner, runnerUp)).toBe(pairings.at(-1));
    if (groups.length > 1) expect(meeting(places[0][0], places[1][0])).toBe(pairings.at(-1));
  }
});
