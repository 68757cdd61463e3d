import { type Action, automaticPlacement, type Match, type Step, takeStep } from '../../../shared-sim/internal.ts';

/** What the server stores for a move: the move, and the dues that it then places itself. None if it is illegal. */
export function stepsOfMove(before: Match, move: Action, autoPlace: boolean): Step[] {
  const taken = takeStep(before, move);
  if (!taken.ok) return [];
  const { after } = taken.step;
  const isPlaced = autoPlace && after.expects === 'place' && !after.result;
  return [taken.step, ...(isPlaced ? stepsOfMove(after, automaticPlacement(after), autoPlace) : [])];
}
