// When a turn is mailed, beyond what holds back every alert.
import { HOUR, later, MINUTE, SECOND } from '../../core/clock.ts';
import type { Mailbox } from '../../core/db/generated/client.ts';
import { direct, type Queries } from '../../core/db/queries.ts';
import type { JobResult } from '../../core/jobs/outbox.ts';
import { limit } from '../../core/limits.ts';
import { isWaitingOn, type StoredMatch, seatOf, URGENCY } from '../../matches/stored-match.ts';
import type { Delivery } from '../delivery.ts';
import { kindOf } from '../kinds/all.ts';

/** A push that stops working is noticed within this. */
const LOOK_AGAIN_MS = HOUR;

export type Recipient = Omit<Mailbox, 'confirmedAt' | 'sendingUntil'> & {
  hasWorkingPush: boolean;
  /** Every `anytime` match that is waiting on them, the nearest deadline first. */
  waiting: { id: string; knownAt: string | null; warnedAt: string | null }[];
};

export function findRecipients(queries: Queries, ids: string[]): Promise<Recipient[]> {
  return direct(queries)<Recipient>`
    SELECT player_id AS "playerId", address, origin, turns, refused, mailed_at AS "mailedAt",
      EXISTS (SELECT FROM push_subscriptions WHERE player_id = mailbox.player_id AND NOT failing) AS "hasWorkingPush",
      (SELECT coalesce(json_agg(json_build_object('id', id, 'knownAt', known_at, 'warnedAt', warned_at)
          ORDER BY least(deadline, finish_by), active_at), '[]')
        FROM seats
        JOIN LATERAL (SELECT * FROM matches WHERE id = seats.match_id LIMIT 1) matches ON pace = 'anytime'
        LEFT JOIN LATERAL (SELECT * FROM known_turns
          WHERE player_id = seats.player_id AND match_id = seats.match_id LIMIT 1) known ON true
        WHERE seats.player_id = mailbox.player_id AND urgency = ${URGENCY.waiting}) AS waiting
    FROM unnest((SELECT ${[...new Set(ids)]}::uuid[])) wanted,
      LATERAL (SELECT * FROM mailboxes WHERE player_id = wanted LIMIT 1) mailbox`;
}

export const isWarning = ({ notification }: Delivery): boolean => kindOf(notification).isWarning === true;

/** Whether a round's reminder is the last before the turn is lost: the match's own has come, and the round ends first. */
function isLastForRound({ remindAt, deadline, finishBy }: StoredMatch, warnedAt: string | null, now: Date): boolean {
  const wasJustWarned = warnedAt && later(new Date(warnedAt), limit.turnMailHours * HOUR) > now;
  return !remindAt && !wasJustWarned && !(deadline && finishBy && deadline < finishBy);
}

/** Why not to mail it now, if there is a reason. */
export function holdMail(delivery: Delivery, recipient: Recipient | undefined, now: Date): JobResult | null {
  const { job, notification, reader, match } = delivery;
  if (!recipient?.turns || recipient.refused || reader.externalId !== null) return { result: 'muted' };
  const turn = recipient.waiting.find(({ id }) => id === match?.id);
  const seat = match && seatOf(match, reader.id);
  if (!turn || !seat || !isWaitingOn(match, seat)) return { result: 'stale' };
  const toldAt = isWarning(delivery) ? turn.warnedAt : turn.knownAt;
  if (toldAt && new Date(toldAt) >= job.createdAt) return { result: 'stale' };
  if (notification.kind === 'competition.reminder' && !isLastForRound(match, turn.warnedAt, now))
    return { result: 'stale' };

  const notBefore = [later(job.createdAt, limit.mailGatherSeconds * SECOND)];
  if (isWarning(delivery)) {
    if (notification.deadline && notification.deadline < now.getTime() + 5 * MINUTE) return null;
    // With no time limit, only the last reminder is worth a mail.
    if (notification.kind === 'match.reminder' && !notification.deadline && !notification.isLast)
      return { result: 'stale' };
  } else {
    const dayLater = later(job.createdAt, limit.mailAfterPushHours * HOUR);
    // The match may be in view on a phone that was left on the table, which tells them no more surely than a push.
    const isLooking = reader.watching.includes(match.id);
    if (isLooking && now >= dayLater) return { result: 'stale' };
    if (isLooking || (seat.channels.push && recipient.hasWorkingPush)) notBefore.push(dayLater);
    if (recipient.mailedAt) notBefore.push(later(recipient.mailedAt, limit.turnMailHours * HOUR));
  }
  // The first look comes before the push service has answered, so it decides nothing.
  const dueAt = now < notBefore[0] ? notBefore[0].getTime() : Math.max(...notBefore.map(Number));
  if (dueAt <= now.getTime()) return null;
  return {
    result: 'postponed',
    until: new Date(Math.min(dueAt, now.getTime() + LOOK_AGAIN_MS)),
  };
}
