// Whether a device should be sent a push now. Safari revokes a subscription whose pushes show nothing, so we decide here.

import { HOUR, later, MINUTE, SECOND } from '../../core/clock.ts';
import type { Queries } from '../../core/db/queries.ts';
import { type JobResult, LEASE_MS } from '../../core/jobs/outbox.ts';
import { limit } from '../../core/limits.ts';
import { findSeat, isWaitingOn, type StoredMatch, type StoredSeat, URGENCY } from '../../matches/stored-match.ts';
import { hasUnread } from '../../matches/unread-items.ts';
import { type QuietHours, quietUntil, staysQuiet } from '../../players/quiet-hours.ts';
import { type CompetitionNotice, matchToPlay, SWITCHES } from '../competitions.ts';
import type { Notice } from '../matches.ts';

const LOOK_AGAIN_MS = 5 * SECOND;

/** Nobody waits longer than this at a board. */
const WAITING_MS = 15 * MINUTE;

/** A subscribed device, with what its player wants and is doing at this moment. */
export type Recipient = QuietHours & {
  sessionId: string;
  endpoint: string;
  p256dh: string;
  auth: string;
  origin: string;
  muted: string[];
  locale: string | null;
  /** How many matches are waiting on the player. */
  waiting: number;
  /** The matches that the player has in view, on any device. */
  watching: string[];
};

export function findRecipients(queries: Queries, sessionIds: string[]): Promise<Recipient[]> {
  return queries.$queryRaw<Recipient[]>`
    SELECT session_id AS "sessionId", endpoint, p256dh, auth, origin, muted, locale,
      quiet_from AS "quietFrom", quiet_to AS "quietTo", time_zone AS "timeZone",
      (SELECT count(*)::int FROM seats WHERE player_id = players.id AND urgency = ${URGENCY.waiting}) AS waiting,
      ARRAY (SELECT match_id::text FROM presence WHERE player_id = players.id AND visible) AS watching
    FROM push_subscriptions JOIN players ON players.id = player_id
    WHERE session_id = ANY (${sessionIds}::uuid[]) AND NOT suspended`;
}

type Queued = Omit<Notice, 'fact'> & { queuedAt: Date };

/** Whether the match has moved on so far that the notice would mislead, or replace a newer one on the device. */
function isStale(notice: Queued, match: StoredMatch, seat: StoredSeat, now: Date): boolean {
  const waiting = isWaitingOn(match, seat);
  switch (notice.kind) {
    case 'turn':
      return !waiting || seat.actedSeq > notice.seq || (match.pace === 'live' && match.seq > notice.seq);
    case 'nudge':
      return !waiting || match.seq > notice.seq;
    case 'reminder':
      // A new reminder is set whenever the turn is given more time.
      return !waiting || match.seq > notice.seq || match.remindAt !== null;
    case 'challenge':
      return !waiting || !seat.pending;
    case 'joined':
      return (
        match.status === 'cancelled' ||
        (match.seq > notice.seq && (waiting || seat.actedSeq > notice.seq || match.status === 'over'))
      );
    case 'time':
      return !hasUnread(seat, 'time-given');
    case 'offer':
      return !hasUnread(seat, 'call-off') && !hasUnread(seat, 'stop-clock');
    case 'waiting':
      return !hasUnread(seat, 'awaited') || now > later(notice.queuedAt, WAITING_MS);
    case 'question':
      // To the winner it is news of the answer, and to the loser of the question.
      return (
        match.status !== 'over' || !match.question || (match.question.seat !== seat.seat && !hasUnread(seat, 'asked'))
      );
    case 'ended':
      return match.status !== 'over';
    case 'message':
      return !hasUnread(seat, 'message');
    case 'cancelled':
      return false;
  }
}

/** Why not to send now, if there is a reason. */
export function holdBack(notice: Queued, device: Recipient, match: StoredMatch, now: Date): JobResult | null {
  if (device.muted.includes(notice.kind)) return { result: 'muted' };
  const seat = findSeat(match, notice.playerId);
  if (!seat || isStale(notice, match, seat, now)) return { result: 'stale' };

  const quiet = quietUntil(device, now);
  // A reminder is set to come before quiet hours. One that could not be is still better than a loss without warning.
  const isLastChance = notice.kind === 'reminder' && match.deadline && staysQuiet(device, now, match.deadline);
  if (quiet && !isLastChance) return { result: 'postponed', until: quiet };
  // Only for a while: the match may be in view on a phone that was left on the table.
  const patient = now < later(notice.queuedAt, limit.pushPostponedMinutes * MINUTE);
  return patient && device.watching.includes(notice.matchId)
    ? { result: 'postponed', until: later(now, LOOK_AGAIN_MS) }
    : null;
}

/** The same for a competition's notice, whose reminder also comes through quiet hours that would outlast the round. */
export function holdBackCompetition(
  notice: CompetitionNotice,
  queuedAt: Date,
  device: Recipient,
  match: StoredMatch | undefined,
  now: Date,
): JobResult | null {
  const { fact } = notice;
  if (device.muted.includes(SWITCHES[fact.type])) return { result: 'muted' };
  if (matchToPlay(notice) && match?.status !== 'playing') return { result: 'stale' };
  const quiet = quietUntil(device, now);
  const isLastChance =
    fact.type === 'reminder' && staysQuiet(device, now, later(queuedAt, (fact.hoursLeft - 1) * HOUR));
  return quiet && !isLastChance ? { result: 'postponed', until: quiet } : null;
}

/** Has the player's waiting pushes looked at again now. One that is due as soon as a lease could end may be running. */
export async function releasePushes(queries: Queries, playerId: string, now: Date): Promise<void> {
  await queries.$executeRaw`
    UPDATE jobs SET run_at = ${now} WHERE run_at > ${later(now, LEASE_MS)} AND failures = 0
      AND session_id IN (SELECT session_id FROM push_subscriptions WHERE player_id = ${playerId}::uuid)`;
}
