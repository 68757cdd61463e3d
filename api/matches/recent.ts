// A move is decided on the match as this node last saw it, which spares it a read. Its write checks that it still is so.
import { LRUCache } from 'lru-cache';
import { isUnavailable } from '../core/db/errors.ts';
import type { Caller } from '../core/http/route.ts';
import { beginChange, type Changed, changeMatch, type Decide, type MatchContext, tryChange } from './change.ts';
import type { StoredMatch } from './stored-match.ts';

const recent = new LRUCache<string, StoredMatch>({ max: 500 });

/** For a match that has just been read or written, and that nobody edits afterwards. */
export function rememberMatch(match: StoredMatch): void {
  // A session that is recalled may be from before its player was suspended.
  if (match.status === 'playing' && !match.seats.some((seat) => seat.suspended)) recent.set(match.id, match);
}

function tryFromMemory<Value>(
  context: MatchContext,
  known: StoredMatch,
  { sessionId, recalled }: Caller,
  decide: Decide<Value>,
): Promise<Changed<Value> | undefined> {
  const playerIds = known.seats.map(({ playerId }) => playerId);
  const assumed = {
    readHash: known.hash,
    playerIds,
    matchStamp: known.stamp,
    sessionId,
    sessionStamp: recalled?.stamp,
  };
  return tryChange(context, beginChange(context, known, assumed), decide).catch((error: unknown) => {
    if (isUnavailable(error)) throw error;
    return undefined;
  });
}

/** Like `changeMatch`, for a move aimed at `seq`. Whatever is refused or outraced from memory is decided again from the database. */
export async function changeByMove<Value>(
  context: MatchContext,
  { id, seq, caller }: { id: string; seq: number; caller: Caller },
  decide: Decide<Value>,
): Promise<Value> {
  const known = recent.get(id);
  recent.delete(id);
  let changed = known?.seq === seq && (await tryFromMemory(context, known, caller, decide));
  if (!changed) {
    await caller.recalled?.check();
    changed = await changeMatch(context, id, decide);
  }
  rememberMatch(changed.match);
  return changed.value;
}
