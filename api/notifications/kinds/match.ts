// Each kind of notification about a match: its switch, its words, and when it is no longer worth an alert.
import type { MatchEnding } from '../../../common/ending.ts';
import { type Told, wordEnding } from '../../../common/ending-text.ts';
import { teamOf } from '../../../shared-sim/internal.ts';
import { MINUTE } from '../../core/clock.ts';
import { endingText } from '../../core/text/ending.ts';
import { listed, named } from '../../core/text/messages.ts';
import { endsAtDeadline } from '../../matches/clocks.ts';
import type { OfferKind } from '../../matches/schemas.ts';
import type { StoredMatch } from '../../matches/stored-match.ts';
import { deeds, type Turn } from '../../matches/turn-summary.ts';
import { hasUnread } from '../../matches/unread-items.ts';
import { defineKind, type Envelope, type Parts, type Words } from './define.ts';

/** Nobody waits longer than this at a board. */
const WAITING_MS = 15 * MINUTE;

function against({ nameOf, language }: Parts, { playerId, match }: Envelope): { rivals: number; names: string } {
  const players = match?.players ?? [];
  const opponents = players.filter((_, seat) => teamOf(seat) !== teamOf(players.indexOf(playerId)));
  const names = opponents.map((id) => named(nameOf(id), language));
  return { rivals: names.length, names: listed(names, language) };
}

function span(hours: number, round: (days: number) => number): { unit: string; amount: number } {
  return hours > 48 ? { unit: 'day', amount: round(hours / 24) } : { unit: 'hour', amount: Math.max(1, hours) };
}

function endedWords(parts: Parts, envelope: Envelope, told: Told): Words {
  const { say, name, language } = parts;
  const who = [envelope.who, envelope.partner].includes(envelope.playerId) ? 'you' : 'other';
  const { title, detail } = wordEnding(endingText(language), told, { who, name });
  return { title, body: detail || say('ended', against(parts, envelope)) };
}

export const MATCH_KINDS = {
  /** `after` is the turn that has just ended, and null at the start. */
  'match.turn': defineKind<{ after: Turn | null }>({
    mutedBy: 'turn',
    words(parts, { after, ...envelope }) {
      const { say } = parts;
      const done = after ? deeds(parts, after) : say('started', against(parts, envelope));
      return { title: say('yourTurn'), body: after?.toPlace ? `${done} ${say('toPlace')}` : done };
    },
    isStale: ({ match, seat, seq, isWaiting }) =>
      !isWaiting || seat.actedSeq > seq || (match.pace === 'live' && match.seq > seq),
  }),

  'match.joined': defineKind<{ status: StoredMatch['status']; missing: number; next: string | null }>({
    mutedBy: 'joined',
    words({ say, name, nameOf, language }, { playerId, status, missing, next }) {
      const title = say('joined', { name });
      if (status === 'over') return { title, body: say('joinedLate') };
      if (status !== 'playing') return { title, body: missing > 0 ? say('seatsFree', { missing }) : say('setTeams') };
      if (next === playerId) return { title, body: say('isYourTurn') };
      return { title, body: say('isNext', { name: named(nameOf(next), language) }) };
    },
    isStale: ({ match, seat, seq, isWaiting }) =>
      match.status === 'cancelled' ||
      (match.seq > seq && (isWaiting || seat.actedSeq > seq || match.status === 'over')),
  }),

  'match.challenge': defineKind<{ rematch: boolean }>({
    mutedBy: 'challenge',
    words: ({ say, name }, { rematch }) => ({
      title: say(rematch ? 'wantsRematch' : 'challenges', { name }),
      body: say('openToAccept'),
    }),
    isStale: ({ seat, isWaiting }) => !isWaiting || !seat.pending,
  }),

  /** With no time limit, the one that `isLast` comes shortly before the other side may end the match. */
  'match.reminder': defineKind<{ isLast?: boolean }>({
    mutedBy: 'reminder',
    isWarning: true,
    words(parts, envelope) {
      const { say, hoursLeft } = parts;
      const rivals = against(parts, envelope);
      if (envelope.isLast) return { title: say('runningOut'), body: say('mayBeEnded', rivals) };
      if (!envelope.deadline) return { title: say('stillYourTurn'), body: say('matchWaits', rivals) };
      return {
        title: say('runningOut'),
        body: say('lessThan', { ...span(Math.ceil(hoursLeft), Math.ceil), ...rivals }),
      };
    },
    // A new reminder is set whenever the turn is given more time.
    isStale: ({ match, seq, isWaiting }) =>
      !isWaiting || match.seq > seq || (match.remindAt !== null && endsAtDeadline(match)),
  }),

  'match.nudge': defineKind({
    mutedBy: 'nudge',
    words: ({ say, name }) => ({ title: say('nudged', { name }), body: say('isYourTurn') }),
    isStale: ({ match, seq, isWaiting }) => !isWaiting || match.seq > seq,
  }),

  'match.time': defineKind({
    mutedBy: 'time',
    words: ({ say, name, hoursLeft }) => ({
      title: say('gaveTime', { name }),
      body: say('timeNow', span(Math.round(hoursLeft), Math.floor)),
    }),
    isStale: ({ seat }) => !hasUnread(seat, 'time-given'),
  }),

  'match.waiting': defineKind({
    mutedBy: 'waiting',
    words: ({ say, name }) => ({ title: say('awaits', { name }), body: say('clockStarts') }),
    isStale: ({ seat, ageMs }) => !hasUnread(seat, 'awaited') || ageMs > WAITING_MS,
  }),

  'match.offer': defineKind<{ offer: OfferKind }>({
    mutedBy: 'offer',
    words: ({ say, name }, { offer }) => ({
      title: say(offer === 'call-off' ? 'asksOff' : 'asksNoClock', { name }),
      body: say('openToAnswer'),
    }),
    isStale: ({ seat }) => !hasUnread(seat, 'call-off') && !hasUnread(seat, 'stop-clock'),
  }),

  'match.cancelled': defineKind<{ agreed: boolean; won?: boolean | null }>({
    mutedBy: 'cancelled',
    words: (parts, { agreed, won = null, ...envelope }) =>
      endedWords(parts, envelope, { won, cause: agreed ? 'agreed' : 'left-early' }),
    isStale: ({ seat }) => !hasUnread(seat, 'cancelled'),
  }),

  /** `reason` is the ending's cause. */
  'match.ended': defineKind<{ won: boolean | null; reason: string; uncounted?: MatchEnding['uncounted'] }>({
    mutedBy: 'ended',
    words: (parts, { won, reason, uncounted, ...envelope }) =>
      endedWords(parts, envelope, { won, cause: reason, uncounted }),
    // An award has an alert of its own.
    isStale: ({ match, seat }) =>
      match.status !== 'over' || match.ruling?.cause === 'awarded' || !hasUnread(seat, 'ended'),
  }),

  /** A lock screen is not private, so it never quotes the question or the answer. */
  'match.question': defineKind<{ step: 'asked' | 'answered' | 'passedOn' }>({
    mutedBy: 'question',
    words: ({ say, name }, { step }) => ({
      title: say(step, { name }),
      body: say(step === 'asked' ? 'answerOrPass' : 'openToSee'),
    }),
    // The winner is told of the answer, and the loser of the question.
    isStale: ({ match: { status, question }, seat }) =>
      status !== 'over' || !question || !hasUnread(seat, question.seat === seat.seat ? 'answered' : 'asked'),
  }),

  /** Each transport quotes the text in its own way. */
  'match.message': defineKind<{ messageId: string }>({
    mutedBy: 'message',
    words: ({ nameOf }, { who }) => ({ title: nameOf(who), body: '' }),
    isStale: ({ seat }) => !hasUnread(seat, 'message'),
  }),

  /** Not worth an alert, but a host may have a result of its own to take back. */
  'match.voided': defineKind({
    mutedBy: null,
    words: ({ say }) => ({ title: say('voided'), body: say('countsForNobody') }),
  }),
};
