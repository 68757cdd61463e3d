import type { Match, Side } from '../../shared-sim/types.ts';
import type { Playback } from '../board/types.ts';
import type { Step } from '../session/timeline.ts';

export function sideOf(match: Match, seat: number): Side {
  return (match.setup.seats === 4 ? seat : seat * 2) as Side;
}

/** What the board should animate for a step. */
export function playbackOf({ before, action, outcome }: Step): Playback {
  return {
    pieces: before.pieces,
    side: sideOf(before, action.seat),
    engine: before.setup.engine,
    shot: action.type === 'shot' ? action : undefined,
    returned: outcome.returned,
  };
}
