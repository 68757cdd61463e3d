// Who meets whom, and in which round. Entrants are given by seed, the best first.
import type { Fixture, Kind, Pair, Pairing } from './competition.ts';

/**
 * The circle method. An odd number of players sit in a ring, and each round pairs those at the same distance on either
 * side of one of them, who rests or meets the player left over. Everyone is once on each side at each distance, so the
 * breaks come out even.
 */
export function roundRobin(players: string[], group: number | null = null): Pairing[] {
  const ring = players.length % 2 === 1 ? players : players.slice(0, -1);
  const leftOver = players[ring.length];
  const inOrder = (turned: boolean, [a, b]: Pair<string>): Pair<string> => (turned ? [b, a] : [a, b]);

  return ring.flatMap((pivot, at) => {
    const pairs = leftOver === undefined ? [] : [inOrder(at % 2 === 1, [pivot, leftOver])];
    for (let distance = 1; distance < ring.length / 2; distance++) {
      const sides: Pair<string> = [ring[(at + distance) % ring.length], ring.at(at - distance) as string];
      pairs.push(inOrder(distance % 2 === 1, sides));
    }
    return pairs.map((pair, slot) => ({ round: at + 1, slot, group, players: pair }));
  });
}

/** Seeds from 0, down a bracket of this size, so that the best meet as late as they can. */
function bracketOrder(size: number): number[] {
  return size === 1 ? [0] : bracketOrder(size / 2).flatMap((seed) => [seed, size - 1 - seed]);
}

/** Where a seed stands in that order. */
function slotOf(seed: number, size: number): number {
  if (size === 1) return 0;
  return seed < size / 2 ? 2 * slotOf(seed, size / 2) : 2 * slotOf(size - 1 - seed, size / 2) + 1;
}

/** The bracket is filled up with nobody. Whoever is drawn against nobody begins in the second round. */
function bracket(players: string[]): Pairing[] {
  const rounds = Math.ceil(Math.log2(players.length));
  let places = bracketOrder(2 ** rounds).map((seed): string | null | undefined => players[seed]);
  const pairings: Pairing[] = [];
  for (let round = 1; round <= rounds; round++) {
    places = Array.from({ length: places.length / 2 }, (_, slot) => {
      const [upper = null, lower] = places.slice(2 * slot, 2 * slot + 2);
      if (lower === undefined) return upper;
      pairings.push({ round, slot, group: null, players: [upper, lower] });
      return null;
    });
  }
  return pairings;
}

/** As many groups of three to six as there can be, in a power of two, so that the knock-out has no byes. */
export const groupCount = (entrants: number): number => 2 ** Math.max(0, Math.floor(Math.log2(entrants / 3)));

/** Seeds are dealt to the groups and back again, which evens their strength. Two from each go through. */
function groupsThenBracket(players: string[]): Pairing[] {
  const count = groupCount(players.length);
  const groupOf = (seed: number): number => Math.min(seed % (2 * count), 2 * count - 1 - (seed % (2 * count)));
  const inGroups = Array.from({ length: count }, (_, group) =>
    roundRobin(
      players.filter((_, seed) => groupOf(seed) === group),
      group,
    ),
  ).flat();
  const groupRounds = Math.max(...inGroups.map(({ round }) => round));
  const knockOut = bracket(Array(2 * count).fill('')).map(
    (pairing): Pairing => ({ ...pairing, round: groupRounds + pairing.round, players: [null, null] }),
  );
  return [...inRounds(inGroups), ...knockOut];
}

/** In order, with each round's slots numbered afresh. Not for a knock-out, whose slots have a meaning. */
export function inRounds<Each extends Pairing>(pairings: Each[]): Each[] {
  pairings.sort((a, b) => a.round - b.round || (a.group ?? 0) - (b.group ?? 0) || a.slot - b.slot);
  for (const [index, pairing] of pairings.entries()) {
    const previous = pairings[index - 1];
    pairing.slot = previous?.round === pairing.round ? previous.slot + 1 : 0;
  }
  return pairings;
}

export function pairingsOf(kind: Kind, players: string[]): Pairing[] {
  return { league: roundRobin, 'knock-out': bracket, groups: groupsThenBracket }[kind](players);
}

/**
 * Where a group's winner goes, as the first side, and its runner-up, as the second. Winners are seeded by their group.
 * Each meets the runner-up of a group whose winner is in the other half, so two of one group meet again only in the final.
 */
export function placesAfter<Each extends Pairing>(group: number, pairings: Each[]): Each[] {
  const knockOut = pairings.filter((each) => each.group === null);
  const size = (knockOut.length + 1) / 2;
  return [group, size > 1 ? group ^ 1 : group].map((each) => knockOut[slotOf(each, size)]);
}

/** In a knock-out, the pairing that this one's winner goes on to. The final has none. */
export function nextAfter<Each extends Pairing>({ round, slot }: Pairing, pairings: Each[]): Each | undefined {
  return pairings.find((each) => each.round === round + 1 && each.slot === Math.floor(slot / 2));
}

/** A fixture before anything has happened in it. */
export const UNPLAYED: Omit<Fixture, keyof Pairing | 'number'> = {
  ...{ matchId: null, matchesMade: 0, hasShots: false, decidedBy: null, winner: null },
  ...{ score: [0, 0], waited: [0, 0], reason: null, awardedBy: null, byWithdrawal: false },
};
