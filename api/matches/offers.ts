// What a match's players can do once all of them agree.
import { Problem } from '../core/problems.ts';
import type { Change } from './change.ts';
import { stopShotClock } from './clocks.ts';
import type { OfferKind, OfferStep } from './schemas.ts';
import { close } from './seating.ts';
import { requirePlaying, type StoredMatch, type StoredSeat } from './stored-match.ts';

type Offer = {
  vote: 'wantsAnytime' | 'wantsOff';
  isDone(match: StoredMatch): boolean;
  carryOut(change: Change, by: number): void;
};

const OFFERS: Record<OfferKind, Offer> = {
  'stop-clock': {
    vote: 'wantsAnytime',
    isDone: ({ status, pace }) => status === 'playing' && pace === 'anytime',
    carryOut: stopShotClock,
  },
  'call-off': {
    vote: 'wantsOff',
    isDone: ({ cancellation }) => cancellation?.reason === 'agreed',
    carryOut: (change, by) => close(change, { type: 'cancelled', reason: 'agreed', by }),
  },
};

export type Answer = { kind: OfferKind; step: OfferStep };

/**
 * Accepting differs from offering only in that it is refused once the offer has gone, so it never makes a new one.
 * Every step may be repeated. The seats in `undisturbed` can agree to an offer, but are not told of it.
 */
export function takeOfferStep(change: Change, seat: StoredSeat, { kind, step }: Answer, undisturbed: number[]): void {
  const { match, events } = change;
  const { vote, isDone, carryOut } = OFFERS[kind];
  if (isDone(match)) return;
  requirePlaying(match);
  const by = seat.seat;
  const others = (wanting: boolean): number[] =>
    match.seats.filter((other) => other !== seat && other[vote] === wanting).map((other) => other.seat);
  const [keen, undecided] = [others(true), others(false)];
  const clearVotes = (): void => {
    for (const each of match.seats) each[vote] = false;
  };

  if (step === 'withdraw') {
    seat[vote] = false;
    // In doubles the offer may stand, and is then someone else's.
    for (const each of match.seats) {
      each.notes = each.notes.map((note) =>
        note.type === kind && note.by === by ? { ...note, by: keen[0] ?? null } : note,
      );
    }
  } else if (step === 'decline') {
    clearVotes();
    if (keen.length > 0) events.push({ type: 'offer-declined', kind, by, to: keen });
  } else if (step === 'accept' && keen.length === 0) {
    throw new Problem('no_such_offer');
  } else if (undecided.length === 0) {
    clearVotes();
    events.push({ type: 'offer-accepted', kind, by, to: keen });
    carryOut(change, by);
  } else if (!seat[vote]) {
    seat[vote] = true;
    const to = undecided.filter((other) => !undisturbed.includes(other));
    if (keen.length === 0) events.push({ type: 'offer', kind, by, to });
  }
}
