// Thought is counted in simulations and never in time, so a slow phone and a fast server make the same choice.
import type { Match } from '../types.ts';
import type { Skill } from './levels.ts';

const ALL_PIECES = 19;
/** A simulation takes about as long as its pieces, plus this many. */
const OVERHEAD = 6;
/** A shot into the rack takes about this many times as long as one among scattered pieces. */
const BREAK_COST = 3;

/** The most simulations for one shot. It is larger where they are quicker, so that shots take about equally long. */
export function budgetFor({ broken, pieces }: Match, { budget }: Skill): number {
  return Math.floor(broken ? (budget * (ALL_PIECES + OVERHEAD)) / (pieces.length + OVERHEAD) : budget / BREAK_COST);
}
