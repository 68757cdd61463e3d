// What the chaos run and the benchmarks need in order to play a great many shots.
import { InvalidArgumentError } from 'commander';
import { need } from '../harness/programs.ts';
import { checkPlacement, type Match, type Shot } from '../shared-sim/index.ts';

/** A whole number from 0 up to, but not including, `below`. */
export type Random = (below: number) => number;

export function seededRandom(seed: number): Random {
  let state = Math.imul(seed + 1, 0x9e3779b1) || 1;
  return (below) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return Math.floor(((state >>> 0) / 2 ** 32) * below);
  };
}

/** A legal, firm shot up the board, chosen without looking. */
export function blindShot(state: Match, random: Random): Shot {
  for (;;) {
    const placement = random(2 * 21_910 + 1) - 21_910;
    if (checkPlacement(state, placement).ok)
      return { placement, angle: random(120_001) - 60_000, power: 3000 + random(7001) };
  }
}

export function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(text);
}

export function requirePostgres(): string {
  const path = need('postgres');
  if (!path) throw new Error('This needs PostgreSQL. Install it, or set POSTGRES_PATH to its "postgres" program.');
  return path;
}
