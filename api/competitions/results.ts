// What the end of a match means for its fixture.
import { teamOf } from '../../shared-sim/internal.ts';
import type { Queries } from '../core/db/queries.ts';
import type { Change, Effects, MatchContext } from '../matches/change.ts';
import { sharedWrite } from '../matches/shared-writes.ts';
import { loadMatch } from '../matches/store.ts';
import { hasEnded, type StoredMatch } from '../matches/stored-match.ts';
import { changeWithin } from './change.ts';
import {
  type Competition,
  type DecidedBy,
  type Draft,
  type Fixture,
  finishByOf,
  isKnockOut,
  isSettled,
} from './competition.ts';
import { isFinal, makeTimeFor, requireCorrectable } from './corrections.ts';
import { type Decision, replayOrDrop, settle, unsettle } from './progress.ts';
import { readWaiting, type Waiting, waitedBy } from './waiting.ts';

const BY_A_MATCH: (DecidedBy | null)[] = ['played', 'resigned', 'time', 'finish-by'];

/** Null if the match gave no result. */
function decisionIn(competition: Competition, fixture: Fixture, match: StoredMatch): Decision | null {
  const { status, state, cancellation, endedAt } = match;
  // Leaving a live match before it begins only cancels it, but the fixture is given up all the same.
  if (cancellation?.reason === 'left' && cancellation.by !== null) {
    return { decidedBy: 'resigned', winner: fixture.players[1 - teamOf(cancellation.by)] };
  }
  if (status !== 'over' || !state.result) return null;
  const { winner, reason } = state.result;
  if (winner === null) return isKnockOut(competition, fixture) ? null : { decidedBy: 'played', winner };
  const isOverdue = Number(endedAt) >= finishByOf(competition, fixture.round);
  const counts = { 'best-of-three': state.boards, 'three-games': state.games }[state.setup.format as string];
  const forfeit = { resigned: 'resigned', left: 'resigned', time: isOverdue ? 'finish-by' : 'time' } as const;
  return {
    decidedBy: forfeit[reason as keyof typeof forfeit] ?? 'played',
    winner: fixture.players[winner],
    consolation: counts?.[1 - winner],
  };
}

export async function takeResult(draft: Draft, transaction: Queries, match: StoredMatch): Promise<void> {
  const { competition, now } = draft;
  const fixture = competition.fixtures.find(({ matchId }) => matchId === match.id);
  if (!fixture || competition.status === 'cancelled') return;
  if (isSettled(fixture)) {
    const isTakenBack = match.ending === 'voided' && BY_A_MATCH.includes(fixture.decidedBy);
    if (isTakenBack && !isFinal(competition, fixture, now)) replayOrDrop(draft, fixture);
    return;
  }

  fixture.waited = waitedBy((await readWaiting(transaction, [match.id])).get(match.id) as Waiting, now);
  const decision = decisionIn(competition, fixture, match);
  if (decision) settle(draft, fixture, decision);
  else replayOrDrop(draft, fixture);
}

/** The result of its match stands again. If that had none, the fixture is played. */
export async function takeBackAward(draft: Draft, transaction: Queries, fixture: Fixture): Promise<void> {
  if (fixture.decidedBy !== 'awarded') return;
  requireCorrectable(draft, fixture);
  const match = fixture.matchId && (await loadMatch(transaction, fixture.matchId));
  const decision = match && decisionIn(draft.competition, fixture, match);
  if (decision) return settle(draft, fixture, decision);
  unsettle(draft, fixture);
  makeTimeFor(draft, fixture);
}

/** A fixture that is settled already has no more to learn from its match, unless that is voided. */
const takeResults = sharedWrite(async (transaction, ended: { match: StoredMatch; context: MatchContext }[]) => {
  const fixtures = await transaction.$queryRaw<{ id: string; matchId: string; isSettled: boolean }[]>`
    SELECT id, match_id AS "matchId", decided_by IS NOT NULL AS "isSettled"
    FROM fixtures JOIN competitions ON id = competition_id
    WHERE match_id = ANY (${ended.map(({ match }) => match.id)}::uuid[]) AND status <> 'cancelled'`;
  for (const { match, context } of ended) {
    const fixture = fixtures.find(({ matchId }) => matchId === match.id);
    if (!fixture || (fixture.isSettled && match.ending !== 'voided')) continue;
    await changeWithin(transaction, context, fixture.id, (draft) => takeResult(draft, transaction, match));
  }
});

/** A shot that does not end its match costs nothing here, and one that does costs one look at an index. */
export function followMatches({ before, match }: Change, context: MatchContext): Effects {
  if (before.status === 'open' || before.status === match.status || !hasEnded(match)) return {};
  return { writes: [takeResults({ match, context })] };
}
