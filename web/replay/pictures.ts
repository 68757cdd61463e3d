import { simulate } from '../../shared-sim/index.ts';
import type { Piece, Step } from '../../shared-sim/types.ts';
import type { Stroke } from '../board/types.ts';
import { playbackOf } from '../table/playback.ts';

/** A step's shot with the position that it was played from, or null if it is no shot. */
export function strokeOf(step: Step): Stroke | null {
  const { pieces, side, shot, engine } = playbackOf(step);
  return shot ? { pieces, side, shot, engine } : null;
}

/** Where a step left the pieces. After the last shot of a board the state already holds the next rack, so not that. */
export function piecesAfter(step: Step): Piece[] {
  if (!step.outcome.board) return step.after.pieces;
  const stroke = strokeOf(step);
  const rest = stroke ? simulate(stroke.pieces, stroke.side, stroke.shot, stroke.engine).pieces : step.before.pieces;
  return [...rest, ...step.outcome.returned];
}
