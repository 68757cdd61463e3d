import type { Queries } from '../../core/db/queries.ts';
import { queueJobs } from '../../core/jobs/outbox.ts';
import { mayBeClaimed } from '../../matches/clocks.ts';
import { loadMatches } from '../../matches/store.ts';
import { URGENCY } from '../../matches/stored-match.ts';
import type { Notification } from '../kinds/all.ts';
import { turnLane } from './transport.ts';

/**
 * With no time limit, a turn's last reminder is its one warning. Someone whose mail was not yet on when
 * that came is owed it still. If they have it already, the first to be sent makes the other stale.
 */
export async function queueLateWarnings(transaction: Queries, now: Date, playerId: string): Promise<void> {
  const warned = { pace: 'anytime', remindAt: null, claimableAt: { gt: now } } as const;
  const turns = await transaction.seat.findMany({ where: { playerId, urgency: URGENCY.waiting, match: warned } });
  const ids = turns.map(({ matchId }) => matchId);
  const matches = await loadMatches(transaction, ids);
  const jobs = matches.filter(mayBeClaimed).map(({ id: matchId, seq, seats }) => {
    const match = { seq, players: seats.map((seat) => seat.playerId), result: null };
    const payload: Notification = { kind: 'match.reminder', playerId, matchId, match, isLast: true };
    return { kind: 'mail', payload, ...turnLane(playerId) } as const;
  });
  await queueJobs(transaction, jobs, now);
}
