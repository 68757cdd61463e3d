import { retryOnConflict } from '../core/db/errors.ts';
import type { Queries } from '../core/db/queries.ts';
import { queueJobs } from '../core/jobs/outbox.ts';
import { beginChange, type MatchContext, writeChange } from '../matches/change.ts';
import { writeChanges } from '../matches/change-many.ts';
import { fitTurnToPlayer, moveFinishBy } from '../matches/clocks.ts';
import { insertMatches, type Plan } from '../matches/create.ts';
import { strikeOut } from '../matches/seating.ts';
import { loadMatch, loadMatches } from '../matches/store.ts';
import { hasEnded, occupant } from '../matches/stored-match.ts';
import {
  type Competition,
  type Draft,
  entrantOf,
  type Fixture,
  finishByOf,
  isInPlay,
  seatingOf,
} from './competition.ts';
import { dropOverturnedAlerts, jobsFor } from './notifications.ts';
import { withHandicaps } from './organise.ts';
import { advance } from './progress.ts';
import { ruleOnMatches, STOPPED } from './rulings.ts';
import { lockCompetition, saveCompetition } from './store.ts';

export type Decide = (draft: Draft, transaction: Queries) => unknown;

function planFor(competition: Competition, fixture: Fixture): Plan {
  const { matchId, players, round } = fixture;
  const entrants = players.map((id) => entrantOf(competition, id));
  return {
    id: matchId as string,
    origin: 'arranged',
    options: withHandicaps(
      competition.options,
      entrants.map(({ coins }) => coins),
    ),
    seats: seatingOf(competition, fixture).map(({ playerId }, seat) => ({ playerId, host: seat === 0 })),
    metadata: competition.metadata,
    finishBy: new Date(finishByOf(competition, round)),
  };
}

async function voidMatches(transaction: Queries, context: MatchContext, { voids }: Draft): Promise<void> {
  for (const match of voids.length > 0 ? await loadMatches(transaction, voids) : []) {
    const change = beginChange(context, match);
    if (!strikeOut(change)) continue;
    // It is the competition's doing, and not the operator's.
    change.match.cancellation = { reason: STOPPED.reason, by: null };
    await writeChange(context, change, transaction);
  }
}

/** The board and the clock stay as they are. What was the last player's own goes with them. */
async function reseat(transaction: Queries, context: MatchContext, { events }: Draft): Promise<void> {
  for (const event of events) {
    if (event.type !== 'seated' || !isInPlay(event.fixture)) continue;
    const change = beginChange(context, await loadMatch(transaction, event.fixture.matchId as string));
    const player = await transaction.player.findUniqueOrThrow({ where: { id: event.playerId } });
    const fresh = { potted: 0, timeouts: 0, wantsAnytime: false, wantsOff: false, notes: [], cleared: false };
    Object.assign(change.match.seats[event.seat], occupant(player), fresh);
    change.events.push({ type: 'reseated' });
    fitTurnToPlayer(change);
    await writeChange(context, change, transaction);
  }
}

/** Each match in play carries its round's date, so that lists, clocks and reminders need not know of competitions. */
async function moveDates(
  transaction: Queries,
  context: MatchContext,
  before: Competition,
  after: Competition,
): Promise<void> {
  const were = new Map(before.fixtures.map(({ matchId, round }) => [matchId, finishByOf(before, round)]));
  const moved = after.fixtures.filter(
    (fixture) => isInPlay(fixture) && Number(were.get(fixture.matchId)) < finishByOf(after, fixture.round),
  );
  const dates = new Map(moved.map(({ matchId, round }) => [matchId as string, new Date(finishByOf(after, round))]));
  if (moved.length === 0) return;
  // A warning that quiet hours still hold is of the old date. The new date gets its own.
  await transaction.$executeRaw`
    DELETE FROM jobs WHERE kind <> 'webhook' AND payload->>'kind' = 'competition.reminder'
      AND payload->>'matchId' = ANY (${[...dates.keys()]}::text[])`;
  const matches = await loadMatches(transaction, [...dates.keys()]);
  const changes = matches.filter((match) => !hasEnded(match)).map((match) => beginChange(context, match));
  for (const change of changes) moveFinishBy(change, dates.get(change.match.id) as Date);
  await writeChanges(context, changes, transaction);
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
  const draft: Draft = { competition: structuredClone(before), now, events: [], stops: [], voids: [] };
  await decide(draft, transaction);
  advance(draft);

  const plans = draft.events.flatMap((event) =>
    event.type === 'fixture' ? planFor(draft.competition, event.fixture) : [],
  );
  await insertMatches(transaction, context, plans);
  await saveCompetition(transaction, before, draft.competition);
  // After the save, so that the listener finds their fixtures settled already.
  await ruleOnMatches(transaction, context, before, draft);
  await voidMatches(transaction, context, draft);
  await reseat(transaction, context, draft);
  await moveDates(transaction, context, before, draft.competition);
  await dropOverturnedAlerts(transaction, before, draft.competition);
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

/** `admit` refuses anyone who may not make the change. */
type Guarded = { id: string; admit?: Decide };

/** Whoever runs a competition. Their links begin with `origin`, and have keys made from a `secret` that is not stored. */
export type Asker = Guarded & { origin: string; secret: string; playerId?: string };

/** As `changeCompetition`, but it answers with what was decided. */
export async function changeFor<Value>(
  context: MatchContext,
  { id, admit }: Guarded,
  decide: (draft: Draft, transaction: Queries) => Value | Promise<Value>,
): Promise<Value> {
  let value: Value | undefined;
  await changeCompetition(context, id, async (draft, transaction) => {
    await admit?.(draft, transaction);
    value = await decide(draft, transaction);
  });
  return value as Value;
}
