import type { Match } from '../../../shared-sim/index.ts';

type ScoreUnit = 'boards' | 'points' | 'games';

/** Which of a match's counts says who is winning it. */
export function decidedBy({ setup }: Match): ScoreUnit {
  if (setup.format === 'three-games') return 'games';
  const isOneFreestyleBoard = setup.rules === 'freestyle' && setup.format === 'one-board';
  return setup.format === 'to-25' || isOneFreestyleBoard ? 'points' : 'boards';
}
