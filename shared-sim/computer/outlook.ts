// What lies ahead of each side in a position, going by where its coins are.
import { sideOf, teamOf } from '../match/seats.ts';
import { QUEEN } from '../physics/table.ts';
import type { Match, Piece, Team } from '../types.ts';
import { type DifficultyMap, shotsToPocket } from './difficulty.ts';
import { isTarget } from './view.ts';

/** The map is of lone coins. Among others a coin is often moved, or drops, by the way, so its place counts for less. */
const PLACE_WEIGHT = 0.5;

/** The work in a coin at the centre, where returned ones go. */
export function typicalWork(map: DifficultyMap): number {
  return workOf(shotsToPocket(map, { x: 0, y: 0 }, 0));
}

/** About how many shots a team needs for its coins and its dues. The queen counts only for a player who is alone. */
export function workLeft(map: DifficultyMap, match: Match, team: Team): number {
  const { seats } = match.setup;
  let work = match.dues[team] * typicalWork(map);
  for (const piece of match.pieces) {
    if (seats > 1 && !isCoinFor(match, team, piece)) continue;
    // In doubles a coin is left to the partner who has the better of it.
    let fewest = Number.POSITIVE_INFINITY;
    for (let seat = team; seat < seats; seat += 2) {
      fewest = Math.min(fewest, shotsToPocket(map, piece, sideOf(seat, seats)));
    }
    work += workOf(fewest);
  }
  return work;
}

/** The coin that a seat would find easiest, and about how likely it is to pocket it with its next shot. */
export function bestChance(map: DifficultyMap, match: Match, seat: number): { coin: Piece | null; chance: number } {
  const side = sideOf(seat, match.setup.seats);
  let coin: Piece | null = null;
  let fewest = Number.POSITIVE_INFINITY;
  for (const piece of match.pieces) {
    if (!isCoinFor(match, teamOf(seat), piece)) continue;
    const shots = shotsToPocket(map, piece, side);
    if (shots < fewest) [coin, fewest] = [piece, shots];
  }
  return { coin, chance: 1 / fewest };
}

function isCoinFor(match: Match, team: Team, piece: Piece): boolean {
  return piece.id !== QUEEN && isTarget(match, team, piece);
}

function workOf(shots: number): number {
  return 1 + PLACE_WEIGHT * (shots - 1);
}
