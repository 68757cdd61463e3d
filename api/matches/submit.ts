import { isDeepStrictEqual } from 'node:util';
import type { Action, Shot } from '../../shared-sim/index.ts';
import type { Context } from '../context.ts';
import { Problem } from '../http/problems.ts';
import { changeMatch } from './change.ts';
import { play } from './play.ts';
import { toAction } from './record.ts';
import type { Played, Stored } from './schemas.ts';
import { mayActEarly, requirePlaying, seatOf } from './stored-match.ts';

export type Move = ({ type: 'shot' } & Shot) | { type: 'place'; x: number; y: number } | { type: 'pass' };
export type Submission = { matchId: string; playerId: string; seq: number; hash?: string; move: Move };
export type Answer = { status: 201; body: Played } | { status: 200; body: Stored };

/** The stored action that this one repeats, if it does. */
async function findRepeat({ prisma }: Context, matchId: string, seq: number, action: Action): Promise<Stored | null> {
  const row = await prisma.action.findUnique({ where: { matchId_seq: { matchId, seq: seq + 1 } } });
  // Through JSON, where -0 is 0.
  const same = row && isDeepStrictEqual(toAction(row), JSON.parse(JSON.stringify(action)));
  return same ? { seq: row.seq, hash: row.hash } : null;
}

/** A player's move. It may be sent any number of times, and is stored once. */
export async function submit(context: Context, { matchId, playerId, seq, hash, move }: Submission): Promise<Answer> {
  const { value } = await changeMatch(context, matchId, async (change): Promise<Answer> => {
    const { match } = change;
    const seat = seatOf(match, playerId);
    const action = { ...move, seat: seat.seat };

    const repeat = seq < match.seq ? await findRepeat(context, match.id, seq, action) : null;
    if (repeat) return { status: 200, body: repeat };

    if (!mayActEarly(match, seat)) requirePlaying(match);
    if (seq !== match.seq) throw new Problem('stale');
    if (hash !== undefined && hash !== match.hash) throw new Problem('stale', "Your board differs from the server's.");
    if (match.state.turn !== seat.seat) throw new Problem('out_of_turn');
    return { status: 201, body: play(change, action) };
  });
  return value;
}
