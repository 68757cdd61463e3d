// A match as it stood after some action, worked out from its record.
import { setImmediate } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { createMatch, type Match, replaySteps } from '../../../shared-sim/index.ts';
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

type Source = { context: Pick<Context, 'prisma'>; match: StoredMatch; seq: number };

/** A long replay stops this often, so that other players' shots need not wait for it. */
const SLICE_MS = 1;

async function replayTo({ context, match, seq }: Source): Promise<Past> {
  const record = await readRecord(context.prisma, { ...match, seq });
  const created = createMatch(record.setup);
  const past: Past = { state: created.ok ? created.match : match.state, visit: null };
  let sliceEnds = performance.now() + SLICE_MS;
  for (const { action, after, outcome } of replaySteps(record)) {
    // A due that the server placed is part of the shot that led to it.
    const { by, last } =
      match.autoPlace && action.type === 'place' && past.visit ? past.visit : { by: action.seat, last: action.type };
    past.visit = { by, last, tally: addToTally(past.visit?.by === by ? past.visit.tally : EMPTY_TALLY, outcome) };
    past.state = after;
    if (performance.now() < sliceEnds) continue;
    await setImmediate();
    sliceEnds = performance.now() + SLICE_MS;
  }
  if (past.state.seq !== seq) throw new Error(`Match ${match.id} does not replay to action ${seq}.`);
  return past;
}

const replayed = new LRUCache<string, Past, Source>({
  max: limit.pastTurnsKept,
  ignoreFetchAbort: true,
  fetchMethod: (_key, _stale, { context }) => replayTo(context),
});

/** The hash is in the key because a restored match may reach the same seq another way. */
export function pastOf(context: Source['context'], match: StoredMatch, seq: number): Promise<Past> {
  return replayed.forceFetch(`${match.id} ${seq} ${match.hash}`, { context: { context, match, seq } });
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
