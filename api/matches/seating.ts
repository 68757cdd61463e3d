// A match before its first turn and after its last: who sits where, starting, and closing.

import { endingOf, type Ruling } from '../../common/ending.ts';
import { later, SECOND } from '../core/clock.ts';
import { limit } from '../core/limits.ts';
import { Problem } from '../core/problems.ts';
import { because } from '../core/refusals.ts';
import { requireAdmissible } from './admission.ts';
import type { Change } from './change.ts';
import { restartClock, setOpened } from './clocks.ts';
import type { MatchEvent } from './events.ts';
import {
  FREE_SEAT,
  findSeat,
  isTaken,
  refuseIfCancelled,
  type StoredMatch,
  type StoredSeat,
  wouldCount,
} from './stored-match.ts';

export function start(change: Change, by: number | null): void {
  const { match, now } = change;
  match.status = 'playing';
  match.deadline = match.rated ? later(now, limit.quickMatchStartSeconds * SECOND) : null;
  setOpened(match, false);
  restartClock(change);
  change.events.push({ type: 'started', by });
}

const NO_CLOCKS = { deadline: null, remindAt: null, claimableAt: null, heldUntil: null, finishBy: null };

export function close({ match, now, events }: Change, event: MatchEvent & { type: 'ended' | 'cancelled' }): void {
  const { winner = null, reason } = match.state.result ?? {};
  match.counted = winner !== null && wouldCount(match, reason);
  const status = event.type === 'ended' ? 'over' : 'cancelled';
  Object.assign(match, { status, endedAt: now }, NO_CLOCKS);
  for (const seat of match.seats) seat.wantsOff = false;
  if (event.type === 'cancelled') match.cancellation = { reason: event.reason, by: event.by };
  match.ending = !reason ? 'cancelled' : reason === 'time' || reason === 'left' ? 'abandoned' : 'finished';
  events.push(event);
}

/** Changes the ruling on a match that has ended. A result that it overturns is in nobody's record meanwhile. */
export function rule({ match, before, events }: Change, ruling: Ruling | null): void {
  match.ruling = ruling;
  const { winner = null, reason } = match.state.result ?? {};
  if (match.status === 'over' && winner !== null) {
    match.counted = (ruling?.winner ?? winner) === winner && wouldCount({ ...match, status: 'playing' }, reason);
  }
  if (endingOf(match)?.winner !== endingOf(before)?.winner) events.push({ type: 'ruled' });
}

/**
 * Makes a match count for nothing. Its actions stay as they were. Says whether there was anything to do.
 * `deniedBy` is a player who says that whoever had their seat was not them.
 */
export function strikeOut({ match, now, events }: Change, deniedBy?: string): boolean {
  if (match.status === 'cancelled') return false;
  const endedAt = match.endedAt ?? now;
  Object.assign(match, { status: 'cancelled', ending: 'voided', endedAt, counted: false }, NO_CLOCKS);
  match.cancellation = { reason: 'voided', by: deniedBy ? (findSeat(match, deniedBy)?.seat ?? null) : null };
  // An award does not rest on the match, and so outlasts it.
  if (match.ruling?.cause !== 'awarded') match.ruling = null;
  events.push({ type: 'voided' });
  return true;
}

function requireOpen(match: StoredMatch): void {
  refuseIfCancelled(match);
  if (match.status !== 'open') throw new Problem('already_started');
}

/** A guest has taken a free seat, or accepted one that was held for them. */
export function welcome(change: Change, guest: StoredSeat): void {
  const { match } = change;
  refuseIfCancelled(match);
  guest.pending = false;
  const party = { matchId: match.id, arriving: [guest.playerId as string], seats: match.seats };
  change.writes.push((transaction) => requireAdmissible(transaction, party));
  change.events.push({ type: 'joined', by: guest.seat });
  // Four who came by invite wait for the host to set the teams. A rematch, which has no code, keeps its teams.
  const needsTeams = match.seats.length === 4 && match.code !== null;
  if (match.status === 'open' && !needsTeams && match.seats.every(isTaken)) start(change, guest.seat);
}

/** The host of a four-seat match starts it, with the players in the seats given or else where they are. */
export function confirmTeams(change: Change, host: StoredSeat, playerIds?: string[]): void {
  const { match } = change;
  if (!host.host) throw new Problem('host_only');
  const order = playerIds ?? match.seats.map((seat) => seat.playerId);
  if (match.status === 'playing' && match.seats.every((seat) => seat.playerId === order[seat.seat])) return;
  requireOpen(match);
  if (!match.seats.every(isTaken)) throw new Problem('seats_free');

  const arranged = match.seats.map((seat) => ({ ...seat, seat: order.indexOf(seat.playerId) }));
  if (arranged.some(({ seat }) => seat < 0)) {
    throw new Problem('stale', because('otherPlayers'));
  }
  match.seats = arranged.sort((a, b) => a.seat - b.seat);
  change.events.push({ type: 'reseated' });
  start(change, order.indexOf(host.playerId));
}

/** The host withdraws an invite or a challenge, or a challenged player declines. */
export function cancel(change: Change, seat: StoredSeat): void {
  const { match } = change;
  if (match.status === 'cancelled') return;
  requireOpen(match);
  if (!seat.host && match.code !== null) throw new Problem('host_only');
  close(change, { type: 'cancelled', reason: seat.host ? 'withdrawn' : 'declined', by: seat.seat });
}

/** A guest of a four-seat match that has not started frees their seat for someone else. */
export function giveUpSeat({ match, events }: Change, { seat, host }: StoredSeat): void {
  requireOpen(match);
  if (host || match.code === null) {
    throw new Problem('wrong_action', 'Nobody else could take this seat. Cancel the match instead.');
  }
  match.seats[seat] = { ...FREE_SEAT, seat };
  events.push({ type: 'reseated' });
}

/** The host of a four-seat match that has not started takes a guest out, for good. */
export function removeGuest(change: Change, host: StoredSeat, playerId: string): void {
  const { match } = change;
  if (!host.host) throw new Problem('host_only');
  const guest = findSeat(match, playerId);
  if (!guest) return;
  giveUpSeat(change, guest);
  match.removed = [...match.removed, playerId];
}
