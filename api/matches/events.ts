import type { Action } from '../../shared-sim/index.ts';
import type { Cancellation, OfferKind } from './schemas.ts';
import type { Tally } from './stored-match.ts';

/** An `arranged` match is one that its players agreed to beforehand, and that another feature makes for them. */
export type Origin = 'invite' | 'challenge' | 'rematch' | 'quick' | 'service' | 'arranged';

/** What happened in a change, beyond its actions. `by` is a seat. Who hears of it, and how, is for other folders to say. */
export type MatchEvent =
  | { type: 'created'; origin: Origin }
  | { type: 'joined'; by: number }
  /** A guest gave up their seat or was taken out, or the host set the teams. */
  | { type: 'reseated' }
  /** By nobody, if it was made with every seat taken. */
  | { type: 'started'; by: number | null }
  | { type: 'turn'; by: number; last: Action['type']; tally: Tally }
  | { type: 'reminder' }
  | { type: 'time' | 'nudge' | 'asked' | 'answered'; by: number }
  /** A seat is at a live match that cannot begin without those in `to`. */
  | { type: 'waiting'; by: number; to: number[] }
  /** These seats, but not all, are at a fixture's live match that has yet to begin. */
  | { type: 'attended'; present: number[] }
  | { type: 'missed-call'; by: number; to: number[] }
  | { type: 'message'; by: number; to: number[]; messageId: string }
  /** `to` leaves out any seat that must not be troubled with it. */
  | { type: 'offer'; kind: OfferKind; by: number; to: number[] }
  /** `to` are the seats that wanted it. */
  | { type: 'offer-declined' | 'offer-accepted'; kind: OfferKind; by: number; to: number[] }
  /** Not by hand, if a clock played the last action for the seat. */
  | { type: 'ended'; by: number; byHand: boolean }
  | ({ type: 'cancelled' } & Cancellation)
  /** Its competition has changed who won it, after it had ended. */
  | { type: 'ruled' }
  /** Struck out by the operator, the host app or a player whose seat was taken, whether or not it had ended. */
  | { type: 'voided' };
