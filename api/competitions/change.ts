import { retryOnConflict } from '../core/db/errors.ts';
import type { Queries } from '../core/db/queries.ts';
import { queueJobs } from '../core/jobs/outbox.ts';
import { beginChange, type MatchContext, writeChange } from '../matches/change.ts';
import { insertMatch, type Plan } from '../matches/create.ts';
import { play } from '../matches/play.ts';
import { close } from '../matches/seating.ts';
import { loadMatches } from '../matches/store.ts';
import { hasEnded, seatOf } from '../matches/stored-match.ts';
import { type Competition, type Draft, entrantOf, type Fixture } from './competition.ts';
import { jobsFor } from './notifications.ts';
import { withHandicaps } from './organise.ts';
import { advance } from './progress.ts';
import { lockCompetition, saveCompetition } from './store.ts';

export type Decide = (draft: Draft, transaction: Queries) => unknown;

export const STOPPED = { type: 'cancelled', reason: 'stopped', by: null } as const;

function planFor(competition: Competition, { matchId, players }: Fixture): Plan {
  const entrants = players.map((id) => entrantOf(competition, id));
  return {
    id: matchId as string,
    origin: 'arranged',
    options: withHandicaps(
      competition.options,
      entrants.map(({ coins }) => coins),
    ),
    seats: entrants.map(({ playerId }, seat) => ({ playerId, host: seat === 0 })),
    metadata: competition.metadata,
  };
}

async function stopMatches(transaction: Queries, context: MatchContext, { stops }: Draft): Promise<void> {
  const leavers = new Map(stops.map(({ matchId, leaver }) => [matchId, leaver]));
  for (const match of leavers.size > 0 ? await loadMatches(transaction, [...leavers.keys()]) : []) {
    if (hasEnded(match)) continue;
    const change = beginChange(context, match);
    const leaver = leavers.get(match.id);
    if (leaver) play(change, { type: 'forfeit', seat: seatOf(match, leaver).seat, reason: 'left' });
    else close(change, STOPPED);
    await writeChange(context, change, transaction);
  }
}

/**
 * The one way that a competition changes: lock it, decide, move it on, and write it with its new matches and its jobs.
 * All of that is in the one transaction, so no crash can leave a result without the fixtures that follow from it.
 */
export async function changeWithin(
  transaction: Queries,
  context: MatchContext,
  id: string,
  decide: Decide,
): Promise<Draft> {
  const before = await lockCompetition(transaction, id);
  const now = context.steadyTime() + before.lost.jumped;
  const draft: Draft = { competition: structuredClone(before), now, events: [], stops: [] };
  await decide(draft, transaction);
  advance(draft);

  for (const event of draft.events) {
    if (event.type === 'fixture') await insertMatch(transaction, context, planFor(draft.competition, event.fixture));
  }
  await saveCompetition(transaction, before, draft.competition);
  // After the save, so that the listener finds their fixtures settled already.
  await stopMatches(transaction, context, draft);
  await queueJobs(transaction, jobsFor(draft, context), new Date(now));
  return draft;
}

/** In a transaction of its own. `decide` may run several times, and refuses by throwing. */
export async function changeCompetition(context: MatchContext, id: string, decide: Decide): Promise<Draft> {
  const draft = await retryOnConflict(() =>
    context.prisma.$transaction((transaction) => changeWithin(transaction, context, id, decide)),
  );
  if (draft.events.length > 0) context.wakeWorker();
  return draft;
}
