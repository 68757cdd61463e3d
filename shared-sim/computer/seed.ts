import { MAX_SEED } from '../match/limits.ts';
import { draw } from '../match/mix.ts';
import type { Match } from '../types.ts';

/** Keeps these draws apart from the ones that the rack takes from the same seed. */
const FIRST_DRAW = 0x40000000;

/**
 * The seed that the app's computer uses in this state. It follows from the record alone, so the server can
 * check that a claimed win was played against the computer's real choices.
 */
export function computerSeed(match: Match): number {
  return draw(match.setup.seed, FIRST_DRAW + match.seq, MAX_SEED + 1);
}
