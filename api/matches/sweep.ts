import { limit } from '../core/limits.ts';
import { type Change, changeMatch, type MatchContext, timeFor } from './change.ts';
import { fitTurnToPlayer, isClockRunning, setLastReminder } from './clocks.ts';
import { deadlineToStore, type LostTime } from './lost-time.ts';
import { play } from './play.ts';
import { close } from './seating.ts';

const MATCHES_PER_SWEEP = 500;
const AT_ONCE = 4;

function runOutOfTime(change: Change): void {
  const { match } = change;
  const seat = match.seats[match.state.turn];
  const onlyLosesTurn = match.pace === 'live' && ++seat.timeouts < limit.timeoutsInARow;
  play(change, { seat: seat.seat, ...(onlyLosesTurn ? { type: 'pass' } : { type: 'forfeit', reason: 'time' }) }, false);
}

/** Looks again at the match as it is now: another node's sweep, or a shot, may have come first. */
function actOnTime(change: Change, steady: number): void {
  const { match } = change;
  const now = timeFor(match, steady);
  // In case the request that began an absence was cut short before it reached this match.
  fitTurnToPlayer(change);
  if (match.deadline && match.deadline <= now) {
    if (isClockRunning(match)) runOutOfTime(change);
    else close(change, { type: 'cancelled', reason: match.status === 'open' ? 'expired' : 'no-show', by: null });
  } else if (match.remindAt && match.remindAt <= now) {
    setLastReminder(change);
    change.events.push({ type: 'reminder' });
  }
}

/** Acts on the deadlines and reminders that were due by a steady time. */
export async function sweepMatches(context: MatchContext, steady: number, lost: LostTime): Promise<void> {
  const now = new Date(steady + lost.jumped);
  const due = await context.prisma.$queryRaw<{ id: string }[]>`
    (SELECT id FROM matches WHERE pace = 'live' AND deadline <= ${deadlineToStore(now, 'live', lost)}
      ORDER BY deadline LIMIT ${MATCHES_PER_SWEEP})
    UNION ALL
    (SELECT id FROM matches WHERE pace = 'anytime' AND deadline <= ${deadlineToStore(now, 'anytime', lost)}
      ORDER BY deadline LIMIT ${MATCHES_PER_SWEEP})
    UNION ALL
    (SELECT id FROM matches WHERE remind_at <= ${new Date(steady)} ORDER BY remind_at LIMIT ${MATCHES_PER_SWEEP})`;

  const queue = new Set(due.map(({ id }) => id)).values();
  async function work(): Promise<void> {
    for (const id of queue) {
      await changeMatch(context, id, (change) => actOnTime(change, steady)).catch((error: unknown) =>
        context.log.error({ err: error, matchId: id }, 'could not act on a deadline'),
      );
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, work));
}
