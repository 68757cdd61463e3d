import { isDeepStrictEqual } from 'node:util';
import { COINS_A_COLOUR, chooseAction, coinsOf, computerSeed, replay, replaySteps } from '../../shared-sim/internal.ts';
import type { ComputerWin } from './schemas.ts';

const COMPUTER_SEAT = 1;

/** Why a record is not a win against the computer at that level, or null if it is one. */
export function faultInWin({ level, computer = 1, record }: ComputerWin): string | null {
  const played = replay(record);
  if (!played.ok) return played.message;
  const { setup, result } = played.match;
  if (setup.seats !== 2 || setup.position) return 'Only a two-seat match from a fresh rack counts.';
  if (coinsOf(setup).some((count) => count < COINS_A_COLOUR)) return 'Only a match with all the coins counts.';
  if (result?.winner !== 0) return 'The player at seat 0 did not win this match.';

  // Last, since it costs as much as the computer's thinking did.
  for (const { before, action } of replaySteps(record)) {
    if (action.seat !== COMPUTER_SEAT) continue;
    if (!isDeepStrictEqual(action, chooseAction(before, level, computerSeed(before), computer))) {
      return `Action ${before.seq + 1} is not what the computer plays at this level.`;
    }
  }
  return null;
}
