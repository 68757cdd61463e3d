// Who is told of each thing that happens in a match.
import { endingOf, hasWon, type MatchEnding } from '../../common/ending.ts';
import { queueJobs } from '../core/jobs/outbox.ts';
import type { Change, Effects } from '../matches/change.ts';
import { firstDeadline, mayBeClaimed } from '../matches/clocks.ts';
import type { MatchEvent } from '../matches/events.ts';
import type { Question } from '../matches/schemas.ts';
import { isTaken, type StoredMatch, type StoredSeat, seatOf, sideAgainst } from '../matches/stored-match.ts';
import { summaryOf } from '../matches/turn-summary.ts';
import { type AlertQuota, burstQuota, OFFERS, spendQuota } from '../social/alert-quota.ts';
import type { Content, Notification } from './kinds/all.ts';
import { jobsOf } from './transports.ts';

const hostOf = ({ seats }: StoredMatch): StoredSeat => seats.find((seat) => seat.host) ?? seats[0];

/** It has no default, so that the compiler asks about each new event. */
function recipientsOf(match: StoredMatch, event: MatchEvent): [StoredSeat, Content][] {
  const { seats, state, status } = match;
  const next = seats[state.turn];

  switch (event.type) {
    case 'created': {
      if (event.origin === 'service' || event.origin === 'arranged')
        return [[next, { kind: 'match.turn', after: null }]];
      const rematch = event.origin === 'rematch';
      return seats.filter(({ pending }) => pending).map((seat) => [seat, { kind: 'match.challenge', rematch }]);
    }
    case 'joined': {
      const missing = seats.filter((seat) => !isTaken(seat)).length;
      return [[hostOf(match), { kind: 'match.joined', status, missing, next: next.playerId }]];
    }
    case 'started':
      // A host has either started it, or is told who joined.
      if (event.by === null || event.by === next.seat || next.host) return [];
      return [[next, { kind: 'match.turn', after: null }]];
    case 'turn':
      return isTaken(next) ? [[next, { kind: 'match.turn', after: summaryOf(event, state) }]] : [];
    case 'reminder':
      return [[next, { kind: 'match.reminder', isLast: !match.remindAt && mayBeClaimed(match) }]];
    case 'nudge':
      return [[next, { kind: 'match.nudge' }]];
    case 'time':
      return [[next, { kind: 'match.time' }]];
    case 'waiting':
      return event.to.map((seat) => [seats[seat], { kind: 'match.waiting' }]);
    case 'message':
      return event.to.map((seat) => [seats[seat], { kind: 'match.message', messageId: event.messageId }]);
    case 'offer':
      return event.to.map((seat) => [seats[seat], { kind: 'match.offer', offer: event.kind }]);
    case 'cancelled': {
      // What never started is not worth an alert, and nor is a stranger who never came.
      if (event.reason !== 'agreed' && (event.reason !== 'left' || match.rated)) return [];
      const others = seats.filter((seat) => isTaken(seat) && seat.seat !== event.by);
      const [agreed, ending] = [event.reason === 'agreed', endingOf(match) as MatchEnding];
      return others.map((seat) => [seat, { kind: 'match.cancelled', agreed, won: hasWon(seat.seat, ending) }]);
    }
    case 'ended': {
      const ending = endingOf(match) as MatchEnding;
      const { cause: reason, uncounted } = ending;
      const told = seats.filter(({ seat }) => seat !== event.by || !event.byHand);
      return told.map((seat) => [seat, { kind: 'match.ended', won: hasWon(seat.seat, ending), reason, uncounted }]);
    }
    case 'asked':
      return sideAgainst(match, event.by).map((loser) => [loser, { kind: 'match.question', step: 'asked' }]);
    case 'answered': {
      const { seat, answer } = match.question as Question;
      return [[seats[seat], { kind: 'match.question', step: answer?.text === null ? 'passedOn' : 'answered' }]];
    }
    case 'voided':
      return seats.map((seat) => [seat, { kind: 'match.voided' }]);
    case 'ruled':
    case 'reseated':
    case 'attended':
    case 'missed-call':
    case 'offer-declined':
    case 'offer-accepted':
      return [];
  }
}

function notificationsOf(match: StoredMatch, event: MatchEvent): Notification[] {
  const { id: matchId, seq, seats, metadata } = match;
  const partner = event.type === 'ended' ? endingOf(match)?.by[1] : undefined;
  const envelope = {
    who: ('by' in event && event.by !== null ? seats[event.by] : hostOf(match)).playerId,
    partner: partner === undefined ? undefined : (seats[partner].playerId as string),
    matchId,
    deadline: firstDeadline(match)?.getTime() ?? null,
    metadata,
    match: {
      seq,
      players: seats.map(({ playerId }) => playerId),
      result: event.type === 'voided' ? null : match.state.result,
    },
  };
  return recipientsOf(match, event).flatMap(([{ playerId, deleted }, content]) =>
    playerId && !deleted ? { ...envelope, playerId, ...content } : [],
  );
}

/** For a notification that another player could bring about again and again: the quota that its alert draws on. */
function quotaFor(match: StoredMatch, { kind, playerId, who }: Notification): AlertQuota | null {
  // A message to someone who has not accepted a challenge is part of the challenge.
  if (kind === 'match.message' && !seatOf(match, playerId).pending) return burstQuota(playerId, match.id);
  const isOffer = kind === 'match.challenge' || kind === 'match.offer' || kind === 'match.message';
  // A seat in doubles can be taken and given up any number of times, until the match starts.
  const isRejoinable = kind === 'match.joined' && match.status === 'open';
  if (!isOffer && !isRejoinable && kind !== 'match.time' && kind !== 'match.waiting') return null;
  return { playerId, fromId: who as string, topic: isOffer ? OFFERS : `${kind.slice('match.'.length)} ${match.id}` };
}

export function queueNotifications({ match, events, settings, now }: Change): Effects {
  const effects: Required<Omit<Effects, 'broadcasts'>> = { jobs: [], writes: [] };
  for (const notification of events.flatMap((event) => notificationsOf(match, event))) {
    const quota = quotaFor(match, notification);
    effects.jobs.push(...jobsOf(notification, settings, quota ? 'events' : 'all'));
    if (!quota) continue;
    const marked = quota.topic === OFFERS ? { ...notification, offeredBy: quota.fromId } : notification;
    effects.writes.push(async (transaction) => {
      if (await spendQuota(transaction, quota, now))
        await queueJobs(transaction, jobsOf(marked, settings, 'alerts'), now);
    });
  }
  return effects;
}
