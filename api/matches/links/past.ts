// A match as it stood after some action, worked out from its record.
import { setImmediate } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { createMatch, type Match, takeStep } from '../../../shared-sim/internal.ts';
import type { Context } from '../../core/context.ts';
import { limit } from '../../core/limits.ts';
import { Problem } from '../../core/problems.ts';
import { addToTally } from '../play.ts';
import { loadMatches, readRecord } from '../store.ts';
import { EMPTY_TALLY, type StoredMatch } from '../stored-match.ts';
import type { Visit } from '../turn-summary.ts';
import { type Moment, readToken, type Use } from './token.ts';

/** `visit` is null before the first action. */
export type Past = { state: Match; visit: Visit | null };

type Source = { context: Pick<Context, 'prisma' | 'nodeId'>; match: StoredMatch; seq: number };

/** A long replay stops this often, so that other players' shots need not wait for it. */
const SLICE_MS = 1;

const keyOf = ({ context, match }: Source, seq: number): string => `${context.nodeId} ${match.id} ${seq}`;

/** The latest earlier turn that is still known, so that each new turn of a match costs only its own shots. */
function startFor(source: Source): Past {
  for (let seq = source.seq - 1; seq > 0; seq--) {
    const known = replayed.peek(keyOf(source, seq));
    if (known) return known;
  }
  const created = createMatch(source.match.state.setup);
  if (!created.ok) throw new Error(created.message);
  return { state: created.match, visit: null };
}

async function replayTo(source: Source): Promise<Past> {
  const { context, match, seq } = source;
  let { state, visit } = startFor(source);
  const { actions } = await readRecord(context.prisma, { ...match, seq }, state.seq);
  let sliceEnds = performance.now() + SLICE_MS;
  for (const { hash, ...action } of actions) {
    const taken = takeStep(state, action);
    if (!taken.ok || taken.step.hash !== hash) {
      // The database may have been put back to an earlier time under a running server.
      replayed.clear();
      throw new Error(`Match ${match.id} does not replay past action ${state.seq}.`);
    }
    // A due that the server placed is part of the shot that led to it.
    const { by, last } =
      match.autoPlace && action.type === 'place' && visit ? visit : { by: action.seat, last: action.type };
    visit = { by, last, tally: addToTally(visit?.by === by ? visit.tally : EMPTY_TALLY, taken.step.outcome) };
    state = taken.step.after;
    if (performance.now() < sliceEnds) continue;
    await setImmediate();
    sliceEnds = performance.now() + SLICE_MS;
  }
  return { state, visit };
}

const replayed: LRUCache<string, Past, Source> = new LRUCache({
  max: limit.pastTurnsKept,
  ignoreFetchAbort: true,
  fetchMethod: (_key, _stale, { context }) => replayTo(context),
});

export function pastOf(context: Source['context'], match: StoredMatch, seq: number): Promise<Past> {
  const source = { context, match, seq };
  return replayed.forceFetch(keyOf(source, seq), { context: source });
}

/** What a token points at, and its match as it now stands. */
export async function findLinked(
  context: Context,
  token: string,
  use?: Use,
): Promise<{ moment: Moment; match: StoredMatch }> {
  const moment = readToken(context, token, use);
  const [match] = moment ? await loadMatches(context.prisma, [moment.matchId]) : [];
  // After a restore, a link may be to a turn that has yet to be played again.
  if (!moment || !match || moment.seq > match.seq) throw new Problem('link_not_found');
  return { moment, match };
}
