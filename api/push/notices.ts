import type { Change } from '../matches/change.ts';
import { isWaitingOn, type StoredMatch, type StoredSeat } from '../matches/stored-match.ts';
import type { NoticeKind } from './schemas.ts';
import type { Wording } from './wording.ts';

/** Something that a player should be told. It becomes a push job for each of their devices, and a webhook event. */
export type Notice = Wording & { kind: NoticeKind; playerId: string; matchId: string; seq: number };

export function notify({ match, notices }: Change, seat: StoredSeat, kind: NoticeKind, wording: Wording): void {
  if (!seat.playerId || seat.deleted) return;
  notices.push({ ...wording, kind, playerId: seat.playerId, matchId: match.id, seq: match.seq });
}

/** Whether the match has moved on so far that the notice would mislead, or replace a newer one on the device. */
export function isStale(notice: Notice, match: StoredMatch, seat: StoredSeat): boolean {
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
    case 'ended':
    case 'question':
      return false;
  }
}
