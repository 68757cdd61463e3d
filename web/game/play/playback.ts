import type { Stroke } from '../../../common/board/scene.ts';
import { type Piece, type Step, sideOf, simulateOn, tableOf } from '../../../shared-sim/internal.ts';
import type { Playback } from '../../board/scene/types.ts';

/** What the board should animate for a step. */
export function playbackOf({ before, action, outcome }: Step): Playback {
  return {
    table: tableOf(before.setup),
    pieces: before.pieces,
    side: sideOf(action.seat, before.setup.seats),
    shot: action.type === 'shot' ? action : undefined,
    returned: outcome.returned,
  };
}

/** Where a step left the pieces. Its `after` will not do when it ended a board, since that holds the next rack. */
export function restingPieces(step: Step): Piece[] {
  const { table, pieces, side, shot, returned = [] } = playbackOf(step);
  return [...(shot ? simulateOn(table, pieces, side, shot).pieces : pieces), ...returned];
}

/** A step's shot with the position that it was played from, or null if it is no shot. */
export function strokeOf(step: Step): Stroke | null {
  const { table, pieces, side, shot } = playbackOf(step);
  return shot ? { table, pieces, side, shot } : null;
}
