// Who is told of each event, and which facts they are told. Push and webhooks both start from here.

import { teamOf } from '../../shared-sim/internal.ts';
import { HOUR } from '../core/clock.ts';
import type { Settings } from '../core/settings.ts';
import type { Change } from '../matches/change.ts';
import type { MatchEvent } from '../matches/events.ts';
import type { Question } from '../matches/schemas.ts';
import { isTaken, type StoredSeat, seatOf, sideAgainst } from '../matches/stored-match.ts';
import type { NoticeKind } from '../players/schemas.ts';
import { type AlertQuota, burstQuota, OFFERS } from '../social/alert-quota.ts';
import type { Fact } from './wording.ts';

/** Something that one player should be told. */
export type Notice = { kind: NoticeKind; playerId: string; matchId: string; seq: number; fact: Fact };

type Telling = [to: StoredSeat, kind: NoticeKind, fact: Fact];

/** Null if there is no winner. */
const wonBy = (seat: number, winner: number | null = null): boolean | null =>
  winner === null ? null : winner === teamOf(seat);

function tellingsOf({ match, now }: Change, event: MatchEvent): Telling[] {
  const { seats, state, status, deadline } = match;
  const next = seats[state.turn];
  const host = seats.find((seat) => seat.host) ?? seats[0];
  const opponentsOf = ({ seat }: StoredSeat): string[] => sideAgainst(match, seat).map(({ name }) => name);
  const firstTurn = (): Telling[] => [[next, 'turn', { type: 'started', opponents: opponentsOf(next) }]];
  const who = 'by' in event && event.by !== null ? seats[event.by].name : host.name;

  switch (event.type) {
    case 'created': {
      if (event.origin === 'service' || event.origin === 'arranged') return firstTurn();
      const fact: Fact = { type: 'challenged', who, rematch: event.origin === 'rematch' };
      return seats.filter(({ pending }) => pending).map((seat) => [seat, 'challenge', fact]);
    }
    case 'joined': {
      const missing = seats.filter((seat) => !isTaken(seat)).length;
      return [[host, 'joined', { type: 'joined', who, status, missing, next: next === host ? null : next.name }]];
    }
    case 'started':
      // A host has either started it, or is told who joined.
      return event.by === null || event.by === next.seat || next.host ? [] : firstTurn();
    case 'turn-passed': {
      const { board, ...tally } = event.tally;
      const turn = { ...tally, wonBoard: wonBy(event.by, board?.winner), last: event.last, broke: match.seq === 1 };
      const fact: Fact = { type: 'turn-passed', who, turn, toPlace: state.expects === 'place' };
      return isTaken(next) ? [[next, 'turn', fact]] : [];
    }
    case 'reminder-due': {
      const hoursLeft = deadline && Math.ceil((deadline.getTime() - now.getTime()) / HOUR);
      return [[next, 'reminder', { type: 'reminded', opponents: opponentsOf(next), hoursLeft }]];
    }
    case 'time-given': {
      const hoursLeft = Math.round(((deadline ?? now).getTime() - now.getTime()) / HOUR);
      return [[next, 'time', { type: 'time-given', who, hoursLeft }]];
    }
    case 'awaited':
      return event.to.map((seat) => [seats[seat], 'waiting', { type: 'awaited', who }]);
    case 'said':
      return event.to.map((seat) => [seats[seat], 'message', { type: 'said', who, messageId: event.messageId }]);
    case 'offered':
      return event.to.map((seat) => [seats[seat], 'offer', { type: 'offered', who, kind: event.kind }]);
    case 'cancelled': {
      // What never started is not worth an alert, and nor is a stranger who never came.
      if (event.reason !== 'agreed' && (event.reason !== 'left' || match.rated)) return [];
      const others = seats.filter((seat) => isTaken(seat) && seat.seat !== event.by);
      return others.map((seat) => [seat, 'cancelled', { type: 'called-off', who, agreed: event.reason === 'agreed' }]);
    }
    case 'nudged':
      return [[next, 'nudge', { type: 'nudged', who }]];
    case 'ended':
      return seats.flatMap((seat): Telling[] => {
        const own = seat.seat === event.by;
        if (own && event.byHand) return [];
        const result = { won: wonBy(seat.seat, state.result?.winner), reason: state.result?.reason ?? '' };
        return [[seat, 'ended', { type: 'ended', who: own ? null : who, opponents: opponentsOf(seat), ...result }]];
      });
    case 'asked':
      return sideAgainst(match, event.by).map((loser) => [loser, 'question', { type: 'asked', who }]);
    case 'answered': {
      const { seat, answer } = match.question as Question;
      return [[seats[seat], 'question', { type: 'answered', who, declined: answer?.text === null }]];
    }
    default:
      return [];
  }
}

export function noticesOf(change: Change): Notice[] {
  const { id: matchId, seq } = change.match;
  return change.events
    .flatMap((event) => tellingsOf(change, event))
    .flatMap(([{ playerId, deleted }, kind, fact]) =>
      playerId && !deleted ? { kind, playerId, matchId, seq, fact } : [],
    );
}

/** For a notice that another player could bring about again and again: the quota that its alert draws on. */
export function quotaFor({ match, events }: Change, { kind, playerId, matchId }: Notice): AlertQuota | null {
  // A message to someone who has not accepted a challenge is part of the challenge.
  if (kind === 'message' && !seatOf(match, playerId).pending) return burstQuota(playerId, matchId);
  const isOffer = kind === 'challenge' || kind === 'offer' || kind === 'message';
  // A seat in doubles can be taken and given up any number of times, until the match starts.
  const isRejoinable = kind === 'joined' && match.status === 'open';
  if (!isOffer && !isRejoinable && kind !== 'time' && kind !== 'waiting') return null;
  const [by] = events.flatMap((event) => ('by' in event ? (event.by ?? []) : []));
  const fromId = match.seats.find((seat) => (by === undefined ? seat.host : seat.seat === by))?.playerId as string;
  return { playerId, fromId, topic: isOffer ? OFFERS : `${kind} ${matchId}` };
}

/** Where a notification leads: the host app's own page for the match if it has one, or else ours. */
export function matchUrl({ MATCH_URL }: Settings, matchId: string, origin: string): string {
  return MATCH_URL?.replaceAll('{id}', matchId) ?? `${origin}/m/${matchId}`;
}
