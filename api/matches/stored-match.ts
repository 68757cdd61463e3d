import type { Ruling } from '../../common/ending.ts';
import { type Match, type Outcome, teamOf } from '../../shared-sim/internal.ts';
import type * as Row from '../core/db/generated/client.ts';
import { Problem } from '../core/problems.ts';
import { because } from '../core/refusals.ts';
import type { Absence } from '../players/absences.ts';
import type { QuietHours } from '../players/quiet-hours.ts';
import { type Channels, NO_CHANNELS } from '../players/reachable.ts';
import type { LostTime } from './lost-time.ts';
import type { Cancellation, Question, UnreadItem } from './schemas.ts';

/** What one seat has done since its turn began. */
export type Tally = { potted: number; queen: Outcome['queen']; foul: boolean; board: Outcome['board'] };

export const EMPTY_TALLY: Tally = { potted: 0, queen: null, foul: false, board: null };

/** What the server needs to know of a seat's player. `awayUntil` is in milliseconds since 1970, and may have passed. */
type Occupant = {
  name: string;
  deleted: boolean;
  suspended: boolean;
  locale: string | null;
  externalId: string | null;
  awayUntil: number | null;
  quiet: QuietHours | null;
};

/** A seat's row, with its player. The list's two columns are worked out when it is saved. */
export type StoredSeat = Omit<Row.Seat, 'matchId' | 'linkedBy' | 'urgency' | 'activeAt' | 'notes'> &
  Occupant & { notes: UnreadItem[]; channels: Channels };

/** Words from a player whom another has blocked are `withheld`: only their writer's side sees them. */
export type StoredQuestion = Question & { withheld?: 'question' | 'answer' };

type Typed = {
  state: Match;
  tally: Tally;
  question: StoredQuestion | null;
  cancellation: Cancellation | null;
  ruling: Ruling | null;
};

/** A match's row with its seats: all that any decision about the match may read. */
export type StoredMatch = Omit<
  Row.Match,
  keyof Typed | 'setup' | 'changeNo' | 'numberedRev' | 'conversationId' | 'seatLink'
> &
  Typed & {
    seats: StoredSeat[];
    /** What its deadline and reminder were read by, and so are written by. */
    lost?: LostTime;
    /** Whether anyone had written in it when it was read. */
    hadMessages?: boolean;
    /** Its `matchStamp` when it was read. */
    stamp?: string;
  };

export const URGENCY = { ended: 0, inPlay: 1, waiting: 2 } as const;

export const FREE_SEAT: Omit<StoredSeat, 'seat'> = {
  playerId: null,
  name: '',
  deleted: false,
  suspended: false,
  locale: null,
  externalId: null,
  host: false,
  pending: false,
  joinedBy: null,
  unconfirmed: false,
  actedSeq: 0,
  potted: 0,
  opened: false,
  timeouts: 0,
  wantsAnytime: false,
  wantsOff: false,
  hasShot: false,
  notes: [],
  cleared: false,
  awayUntil: null,
  quiet: null,
  channels: NO_CHANNELS,
};

export function occupant(player: Row.Player): Occupant & { playerId: string } {
  const { id, name, deleted, suspended, locale, externalId, quietFrom, quietTo, timeZone } = player;
  const awayUntil = (player.absences as Absence[]).at(-1)?.until ?? null;
  return {
    playerId: id,
    name,
    deleted,
    suspended,
    locale,
    externalId,
    awayUntil,
    quiet: quietFrom ? { quietFrom, quietTo, timeZone } : null,
  };
}

export const isTaken = (seat: StoredSeat): boolean => seat.playerId !== null && !seat.pending;

/** Whether its invite would still give someone a seat. */
export const isInviting = ({ status, seats }: StoredMatch): boolean =>
  status !== 'cancelled' && seats.some((seat) => !seat.playerId);

export const hasEnded = (match: StoredMatch): boolean => match.status === 'over' || match.status === 'cancelled';

export function findSeat(match: StoredMatch, playerId: string): StoredSeat | undefined {
  return match.seats.find((seat) => seat.playerId === playerId);
}

/** To anyone with no seat, the match does not exist. */
export function seatOf(match: StoredMatch, playerId: string): StoredSeat {
  const seat = findSeat(match, playerId);
  if (seat) return seat;
  throw new Problem(match.removed.includes(playerId) ? 'removed' : 'match_not_found');
}

export const NOT_IN_PLAY = ['not_started', 'match_over', 'match_cancelled'] as const;

export function refuseIfCancelled({ status, cancellation }: StoredMatch): void {
  if (status !== 'cancelled') return;
  throw new Problem('match_cancelled', cancellation ? because(`cancelled-${cancellation.reason}`) : undefined);
}

export function requirePlaying(match: StoredMatch): void {
  if (match.status === 'open') throw new Problem('not_started');
  if (match.status === 'over') throw new Problem('match_over');
  refuseIfCancelled(match);
}

export const sideAgainst = ({ seats }: StoredMatch, seat: number): StoredSeat[] =>
  seats.filter((other) => teamOf(other.seat) !== teamOf(seat));

export const isForfeit = (reason?: string): boolean => reason === 'resigned' || reason === 'left' || reason === 'time';

export const bothSidesHaveShot = (match: StoredMatch): boolean =>
  [0, 1].every((team) => sideAgainst(match, team).some((seat) => seat.hasShot));

/**
 * The one rule for which results count, in records, ratings and head-to-head scores alike. A match that was played out
 * counts. A forfeit counts once both sides have had a shot, or if a friendly match is given up by its loser's own hand.
 * Ask it before the match is closed.
 */
export function wouldCount(match: StoredMatch, reason?: string): boolean {
  if (match.status !== 'playing' || match.seats.length === 1 || match.state.setup.position) return false;
  return !isForfeit(reason) || bothSidesHaveShot(match) || (reason !== 'time' && !match.rated);
}

/** In a two-seat `anytime` match, whoever has arrived may shoot without waiting for the other. */
export function mayActEarly(match: StoredMatch, seat: StoredSeat): boolean {
  return match.status === 'open' && match.pace === 'anytime' && match.seats.length === 2 && isTaken(seat);
}

/** Whether the match cannot go on until this seat does something. */
export function isWaitingOn(match: StoredMatch, seat: StoredSeat): boolean {
  const hasTurn = match.state.turn === seat.seat;
  if (match.status !== 'open') return match.status === 'playing' && hasTurn;
  const mustStart = seat.host && match.seats.every(isTaken);
  return seat.pending || mustStart || (hasTurn && mayActEarly(match, seat));
}

export function urgencyOf(match: StoredMatch, seat: StoredSeat): number {
  if (hasEnded(match)) return URGENCY.ended;
  return isWaitingOn(match, seat) ? URGENCY.waiting : URGENCY.inPlay;
}
