// The short code of an invite can be guessed, so whoever comes by it is unconfirmed until the host has seen who it is.
import type { MatchEvent } from './events.ts';
import type { Edit } from './save/edit.ts';
import { findSeat, type StoredMatch, type StoredSeat } from './stored-match.ts';

const BY_HAND: MatchEvent['type'][] = ['message', 'asked', 'answered', 'started'];

export function confirmGuests({ seats }: StoredMatch): void {
  for (const seat of seats) seat.unconfirmed = false;
}

/** A page fetches by itself, so only what the host does by hand shows that they have seen: to shoot, write or set teams. */
export function confirmGuestsIfSeen({ match, actions }: Edit, events: MatchEvent[]): void {
  const host = match.seats.find((seat) => seat.host)?.seat;
  const hasShot = actions.some(({ action }) => action.type === 'shot' && action.seat === host);
  const hasSpoken = events.some((event) => BY_HAND.includes(event.type) && 'by' in event && event.by === host);
  if (hasShot || hasSpoken) confirmGuests(match);
}

export function confirmedIn({ before, match }: Edit): StoredSeat[] {
  return match.seats.filter(
    ({ playerId, unconfirmed }) => playerId && !unconfirmed && findSeat(before, playerId)?.unconfirmed,
  );
}
