// Whether to alert a player now. Safari revokes a subscription whose pushes show nothing, so the server decides.
import { HOUR, later, MINUTE, SECOND } from '../core/clock.ts';
import type { JobResult } from '../core/jobs/outbox.ts';
import { limit } from '../core/limits.ts';
import { findSeat, isWaitingOn } from '../matches/stored-match.ts';
import { quietUntil, staysQuiet } from '../players/quiet-hours.ts';
import type { Delivery } from './delivery.ts';
import { kindOf } from './kinds/all.ts';

const LOOK_AGAIN_MS = 5 * SECOND;
/** A warning that came with less time left than this would be of little use. */
const LEAST_WARNING_MS = HOUR;

function isStale({ notification, about: match }: Delivery, ageMs: number): boolean {
  if (!notification.matchId) return false;
  const seat = match && findSeat(match, notification.playerId);
  if (!seat) return true;
  const seq = notification.match?.seq ?? match.seq;
  return kindOf(notification).isStale?.({ match, seat, seq, isWaiting: isWaitingOn(match, seat), ageMs }) ?? false;
}

/** Under a second. It keeps one player's held alerts together, among all those whose quiet hours end at once. */
const placeInQueue = (playerId: string): number => Number.parseInt(playerId.slice(-4), 16) % SECOND;

/** Why not to send now, if there is a reason. */
export function holdBack(delivery: Delivery, now: Date): JobResult | null {
  const { job, notification, reader, matchId } = delivery;
  const { mutedBy, isWarning, isAskedFor } = kindOf(notification);
  if (isAskedFor) return null;
  const ageMs = now.getTime() - job.createdAt.getTime();
  if (!mutedBy || reader.muted.includes(mutedBy)) return { result: 'muted' };
  if (reader.deleted || reader.suspended || isStale(delivery, ageMs)) return { result: 'stale' };

  const quiet = quietUntil(reader, now);
  // A reminder is set to come before quiet hours. One that could not be is still better than a loss without warning.
  const { deadline } = notification;
  const isLastChance = isWarning && deadline && staysQuiet(reader, now, new Date(deadline - LEAST_WARNING_MS));
  if (quiet && !isLastChance) return { result: 'postponed', until: later(quiet, placeInQueue(reader.id)) };
  // Only for a while: the match may be in view on a phone that was left on the table.
  const isLooking = matchId && reader.watching.includes(matchId) && ageMs < limit.pushPostponedMinutes * MINUTE;
  return isLooking ? { result: 'postponed', until: later(now, LOOK_AGAIN_MS) } : null;
}
