import type { Contact, Piece, Shot, ShotResult, Side, Trace } from '../types.ts';
import { divRound } from './integer.ts';
import { Play } from './play.ts';
import { Stage } from './stage.ts';
import { TICKS_PER_SECOND, UNIT } from './table.ts';

/**
 * Plays one shot to rest. The pieces are in the board's frame and the shot in the shooter's. A number out of its range
 * throws a RangeError; that no two pieces overlap is the caller's to check.
 */
export function simulate(pieces: Piece[], side: Side, shot: Shot): ShotResult {
  const stage = new Stage(pieces, side, shot);
  const play = new Play(stage.bodies);
  play.run();
  return stage.resultOf(play);
}

/** The same run as `simulate`, with each tick's positions and each contact. */
export function trace(pieces: Piece[], side: Side, shot: Shot): Trace {
  const stage = new Stage(pieces, side, shot);
  const frames: Piece[][] = [];
  const contacts: Contact[] = [];
  const play = new Play(stage.bodies, {
    reach(tick) {
      while (frames.length <= tick) frames.push(stage.piecesAt(frames.length));
    },
    contact(kind, tick, a, b, speed) {
      const involved = a === b ? [a] : a.id > b.id ? [a, b] : [b, a];
      const pieces = involved.map((body) => stage.pieceOf(body));
      contacts.push({ kind, tick, pieces, speed: divRound(speed * TICKS_PER_SECOND, UNIT) });
    },
  });
  play.run();
  return { ...stage.resultOf(play), frames, contacts };
}
