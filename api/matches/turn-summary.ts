// What a seat did in its turn, as a notification and a turn link both tell it.
import { hasWon } from '../../common/ending.ts';
import type { Action, Match } from '../../shared-sim/internal.ts';
import type { notificationText } from '../core/text/notifications.ts';
import type { Tally } from './stored-match.ts';

export type Turn = Omit<Tally, 'board'> & {
  wonBoard: boolean | null;
  last: Action['type'];
  broke: boolean;
  toPlace: boolean;
};

/** All that the seat `by` has done since its turn began. */
export type Visit = { by: number; last: Action['type']; tally: Tally };

/** `name` is fit to go inside a sentence. */
type Speaker = { say: ReturnType<typeof notificationText>; name: string };

export function summaryOf({ by, last, tally: { board, ...tally } }: Visit, after: Match): Turn {
  return {
    ...tally,
    wonBoard: board && hasWon(by, board),
    last,
    // A break that touched nothing is still to be made.
    broke: after.seq === 1 && after.broken,
    toPlace: after.expects === 'place',
  };
}

/** What a seat did in its whole turn, such as "Asha pocketed two and covered the queen." */
export function deeds({ say, name }: Speaker, { potted, queen, foul, wonBoard, last, broke }: Turn): string {
  const values = { name, potted, board: wonBoard === null ? 'open' : wonBoard ? 'won' : 'lost' };
  const pocketed = potted > 0;
  if (queen === 'covered' && foul) return say(pocketed ? 'pocketedCoveredFouled' : 'coveredFouled', values);
  if (queen === 'covered') return say(pocketed ? 'pocketedCovered' : 'covered', values);
  if (foul) return say(pocketed ? 'pocketedFouled' : 'fouled', values);
  if (queen === 'returned') return say(pocketed ? 'pocketedUncovered' : 'uncovered', values);
  if (pocketed) return say('pocketed', values);
  if (wonBoard !== null) return say('endedBoard', values);
  if (last !== 'shot') return say(last === 'place' ? 'placed' : 'passed', values);
  return say(broke ? 'broke' : 'missed', values);
}
