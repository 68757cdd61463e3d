// What has happened to a player in a match is kept at their seat, so that they learn of it without a notification.
// An item goes when they have seen it, or when it is no longer true.
import type { MatchEvent } from './events.ts';
import type { UnreadItem } from './schemas.ts';
import { type StoredMatch, type StoredSeat, sideAgainst } from './stored-match.ts';

type Addressed = [to: number[], type: UnreadItem['type']];

function unreadFor(match: StoredMatch, event: MatchEvent): Addressed | null {
  const everyone = [...match.seats.keys()];
  const others = everyone.filter((seat) => !('by' in event) || seat !== event.by);
  switch (event.type) {
    case 'nudge':
      return [[match.state.turn], 'nudged'];
    case 'time':
      return [[match.state.turn], 'time-given'];
    case 'waiting':
      return [event.to, 'awaited'];
    case 'missed-call':
    case 'message':
      return [event.to, event.type];
    case 'offer':
      return [event.to, event.kind];
    case 'offer-declined':
      return [event.to, `${event.kind}-declined`];
    case 'ended':
      return [event.byHand ? others : everyone, 'ended'];
    case 'ruled':
      return [everyone, match.status === 'over' ? 'ended' : 'cancelled'];
    case 'cancelled':
    case 'voided':
      // Or challenging and withdrawing would be a way to fill someone's Home.
      return [others.filter((seat) => !match.seats[seat].pending), 'cancelled'];
    case 'asked':
      return [sideAgainst(match, event.by).map(({ seat }) => seat), 'asked'];
    case 'answered':
      return match.question && [[match.question.seat], 'answered'];
    default:
      return null;
  }
}

function holds({ type }: UnreadItem, match: StoredMatch, seat: StoredSeat, hasActed: boolean): boolean {
  const isPlaying = match.status === 'playing';
  switch (type) {
    case 'awaited':
      return isPlaying && match.pace === 'live' && !seat.opened;
    case 'stop-clock':
      return isPlaying && !seat.wantsAnytime && match.seats.some((other) => other.wantsAnytime);
    case 'call-off':
      return isPlaying && !seat.wantsOff && match.seats.some((other) => other.wantsOff);
    case 'stop-clock-declined':
      return isPlaying && !hasActed && !seat.wantsAnytime && match.pace === 'live';
    case 'call-off-declined':
      return isPlaying && !hasActed && !seat.wantsOff;
    case 'nudged':
    case 'time-given':
      return isPlaying && !hasActed && match.state.turn === seat.seat;
    case 'missed-call':
      return !hasActed;
    case 'ended':
    case 'answered':
      return match.status === 'over';
    case 'asked':
      return match.status === 'over' && match.question?.answer === null && !match.question.deleted;
    case 'message':
      return !(seat.pending && match.status === 'cancelled');
    case 'cancelled':
      return true;
  }
}

export const hasUnread = (seat: StoredSeat, type: UnreadItem['type']): boolean =>
  seat.notes.some((item) => item.type === type);

export function dropUnread(seat: StoredSeat, types: UnreadItem['type'][]): void {
  seat.notes = seat.notes.filter(({ type }) => !types.includes(type));
}

/** A seat has one item of each type at most, however often a thing is repeated. */
export function updateUnread(match: StoredMatch, events: MatchEvent[], before: StoredMatch, now: Date): void {
  for (const event of events) {
    const addressed = unreadFor(match, event);
    if (!addressed) continue;
    const [to, type] = addressed;
    for (const seat of match.seats.filter((each) => to.includes(each.seat) && each.playerId && !each.deleted)) {
      dropUnread(seat, [type]);
      seat.notes = [...seat.notes, { type, by: 'by' in event ? event.by : null, at: now.toISOString() }];
      seat.cleared = false;
    }
  }
  for (const seat of match.seats) {
    if (seat.notes.length === 0) continue;
    const hasActed = seat.actedSeq > before.seats[seat.seat].actedSeq;
    seat.notes = seat.notes.filter((item) => holds(item, match, seat, hasActed));
  }
}
