import { otherTeam, teamOf } from '../../shared-sim/internal.ts';
import { changeMatch, type MatchContext } from '../matches/change.ts';
import type { LostTime } from '../matches/lost-time.ts';
import { play } from '../matches/play.ts';
import { close } from '../matches/seating.ts';
import { hasEnded } from '../matches/stored-match.ts';
import { changeCompetition } from './change.ts';
import { type Competition, entrantOf, type Fixture, isSuspended } from './competition.ts';
import { overdueIn } from './progress.ts';
import { takeResult } from './results.ts';
import { STOPPED } from './rulings.ts';
import { toStore } from './store.ts';
import { readWaiting, seatAtFault, type Waiting, waitedBy } from './waiting.ts';

const COMPETITIONS_PER_SWEEP = 50;

/** Ends the match as any other clock would, and the listener settles the fixture. A last shot may still come first. */
async function decideOverdue(context: MatchContext, competition: Competition, fixture: Fixture): Promise<void> {
  const id = fixture.matchId as string;
  const suspended = fixture.players.map((entrant) => isSuspended(entrantOf(competition, entrant)));
  const { match, value: hadEnded } = await changeMatch(context, id, async (change) => {
    if (hasEnded(change.match)) return true;
    const waiting = (await readWaiting(context.prisma, [id])).get(id) as Waiting;
    const seat = seatAtFault(waitedBy(waiting, change.now.getTime()), suspended);
    if (seat === null) close(change, STOPPED);
    else {
      change.match.ruling = { cause: suspended[seat] ? 'walkover' : 'finish-by', winner: otherTeam(teamOf(seat)) };
      play(change, { type: 'forfeit', seat, reason: 'time' }, false);
    }
    return false;
  });
  // However it came to end, the round does not wait on it.
  if (hadEnded) {
    await changeCompetition(context, competition.id, (draft, transaction) => takeResult(draft, transaction, match));
  }
}

async function actOnDate(context: MatchContext, id: string): Promise<void> {
  // Under the lock, so that an extension either came before this or is refused.
  const draft = await changeCompetition(context, id, () => {});
  for (const fixture of overdueIn(draft)) await decideOverdue(context, draft.competition, fixture);
}

/** Acts on the reminders, finish-by dates and expiries that were due by a steady time. */
export async function sweepCompetitions(context: MatchContext, steady: number, lost: LostTime): Promise<void> {
  const due = await context.prisma.competition.findMany({
    where: { dueAt: { lte: toStore(steady + lost.jumped, lost) } },
    select: { id: true },
    orderBy: { dueAt: 'asc' },
    take: COMPETITIONS_PER_SWEEP,
  });
  for (const { id } of due) {
    await actOnDate(context, id).catch((error: unknown) =>
      context.log.error({ err: error, competitionId: id }, "could not act on a competition's date"),
    );
  }
}
