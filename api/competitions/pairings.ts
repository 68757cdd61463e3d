// Who meets whom, and in which round. Players are given by seed, the best first.
import type { Fixture, Kind, Pair, Pairing } from './competition.ts';

/**
 * The circle method. An odd number of players sit in a ring, and each round pairs those at the same distance on either
 * side of one of them, who rests or meets the player left over. Everyone is once on each side at each distance, so the
 * breaks come out even.
 */
function roundRobin(players: string[]): Pairing[] {
  const ring = players.length % 2 === 1 ? players : players.slice(0, -1);
  const leftOver = players[ring.length];
  const inOrder = (turned: boolean, [a, b]: Pair<string>): Pair<string> => (turned ? [b, a] : [a, b]);

  return ring.flatMap((pivot, at) => {
    const pairs = leftOver === undefined ? [] : [inOrder(at % 2 === 1, [pivot, leftOver])];
    for (let distance = 1; distance < ring.length / 2; distance++) {
      const sides: Pair<string> = [ring[(at + distance) % ring.length], ring.at(at - distance) as string];
      pairs.push(inOrder(distance % 2 === 1, sides));
    }
    return pairs.map((pair, slot) => ({ round: at + 1, slot, players: pair }));
  });
}

/** Seeds from 0, down a bracket of this size, so that the best meet as late as they can. */
function bracketOrder(size: number): number[] {
  return size === 1 ? [0] : bracketOrder(size / 2).flatMap((seed) => [seed, size - 1 - seed]);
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
      pairings.push({ round, slot, players: [upper, lower] });
      return null;
    });
  }
  return pairings;
}

export function pairingsOf(kind: Kind, players: string[]): Pairing[] {
  return kind === 'league' ? roundRobin(players) : bracket(players);
}

/** In a knock-out, the pairing that this one's winner goes on to. The final has none. */
export function nextAfter<Each extends Pairing>({ round, slot }: Pairing, pairings: Each[]): Each | undefined {
  return pairings.find((each) => each.round === round + 1 && each.slot === Math.floor(slot / 2));
}

/** A fixture before anything has happened in it. */
export const UNPLAYED: Omit<Fixture, keyof Pairing | 'number'> = {
  ...{ matchId: null, matchesMade: 0, hasShots: false, decidedBy: null, winner: null },
  ...{ score: [0, 0], waited: [0, 0], reason: null, awardedBy: null },
};
