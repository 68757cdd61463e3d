// What a competition does to its matches: it stops them, and tells each how its fixture was decided.
import { isDeepStrictEqual } from 'node:util';
import type { Ruling } from '../../common/ending.ts';
import type { Team } from '../../shared-sim/internal.ts';
import type { Queries } from '../core/db/queries.ts';
import { Problem } from '../core/problems.ts';
import { because } from '../core/refusals.ts';
import { beginChange, type Change, type MatchContext } from '../matches/change.ts';
import { writeChanges } from '../matches/change-many.ts';
import { play } from '../matches/play.ts';
import { close, rule } from '../matches/seating.ts';
import { loadMatches } from '../matches/store.ts';
import { hasEnded } from '../matches/stored-match.ts';
import type { Competition, DecidedBy, Draft, Fixture } from './competition.ts';

export const STOPPED = { type: 'cancelled', reason: 'stopped', by: null } as const;

const NOT_BY_THE_BOARD: (DecidedBy | null)[] = ['awarded', 'walkover', 'finish-by', 'resigned'];

/** By match. */
function ruledIn({ fixtures }: Competition): Map<string, Fixture> {
  const ruled = fixtures.filter(({ matchId, decidedBy }) => matchId && NOT_BY_THE_BOARD.includes(decidedBy));
  return new Map(ruled.map((fixture) => [fixture.matchId as string, fixture]));
}

function rulingOf(fixture: Fixture | undefined, isStopped: boolean): Ruling | null {
  if (!fixture) return null;
  const { decidedBy, byWithdrawal, players } = fixture;
  const winner = players.indexOf(fixture.winner) as Team;
  if (decidedBy === 'resigned') return isStopped ? { cause: 'left-early', winner } : null;
  // Whoever withdraws gives their match up. Whoever is removed has it stopped.
  if (byWithdrawal) return { cause: isStopped ? 'removed' : 'withdrew', winner };
  return { cause: decidedBy as Ruling['cause'], winner };
}

export async function ruleOnMatches(
  transaction: Queries,
  context: MatchContext,
  before: Competition,
  draft: Draft,
): Promise<void> {
  const [were, are] = [ruledIn(before), ruledIn(draft.competition)];
  const stops = new Map(draft.stops.map((stop) => [stop.matchId, stop]));
  const differs = (id: string): boolean =>
    !isDeepStrictEqual(rulingOf(were.get(id), true), rulingOf(are.get(id), true));
  const ids = [...stops.keys(), ...[...were.keys(), ...are.keys()].filter(differs)];
  const changes: Change[] = [];
  for (const match of ids.length > 0 ? await loadMatches(transaction, ids) : []) {
    const { leaver = null, onlyIfUnplayed } = stops.get(match.id) ?? {};
    if (onlyIfUnplayed && match.seats.some(({ hasShot }) => hasShot)) {
      throw new Problem('too_late', because('nextRoundBegun'));
    }
    const change = beginChange(context, match);
    const isStopped = hasEnded(match) ? match.status === 'cancelled' : leaver === null;
    const ruling = rulingOf(are.get(match.id), isStopped);
    // The sweep has ruled on a match that it ended at the round's date.
    const isKnown = ruling?.cause === 'finish-by' && match.ruling?.cause === 'walkover';
    if (hasEnded(match) && (isKnown || isDeepStrictEqual(ruling, match.ruling))) continue;
    if (hasEnded(match)) rule(change, ruling);
    else {
      change.match.ruling = ruling;
      if (leaver === null) close(change, STOPPED);
      else play(change, { type: 'forfeit', seat: leaver, reason: 'left' });
    }
    changes.push(change);
  }
  await writeChanges(context, changes, transaction);
}
