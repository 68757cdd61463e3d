import { claimComesFirst } from '../../common/claims.ts';
import { type Outcome, TICKS_PER_SECOND } from '../../shared-sim/internal.ts';
import { DAY, HOUR, later, SECOND } from '../core/clock.ts';
import { limit } from '../core/limits.ts';
import { Problem } from '../core/problems.ts';
import { because } from '../core/refusals.ts';
import { aheadOfQuiet } from '../players/quiet-hours.ts';
import type { Change } from './change.ts';
import type { StoredMatch, StoredSeat } from './stored-match.ts';
import { dropUnread } from './unread-items.ts';

const REMIND_AFTER_SHARE = 0.8;
const CALL_AGAIN_MS = 2 * HOUR;

// How long the app takes to show an action. A test holds these to the table's own animations.

/** The striker is seen to be drawn back, by anyone who did not watch it being aimed. */
const LEAD_IN_MS = 700;
/** The striker lifts, and the last coin sinks. */
const SETTLING_MS = 500;
const ONE_RETURN_MS = 1100;
const SEVERAL_RETURNS_MS = 1700;
const BOARD_RESULT_MS = 3500;

function returning(pieces: number): number {
  if (pieces === 0) return 0;
  return pieces === 1 ? ONE_RETURN_MS : SEVERAL_RETURNS_MS;
}

/** In milliseconds, and never too few: nobody's time should run while they cannot shoot. */
export function timeOnScreen({ ticks, returned, board }: Outcome): number {
  const shot = ticks > 0 ? LEAD_IN_MS + Math.ceil((ticks * SECOND) / TICKS_PER_SECOND) + SETTLING_MS : 0;
  const nextRack = board ? BOARD_RESULT_MS + SEVERAL_RETURNS_MS : 0;
  return shot + returning(returned.length) + nextRack;
}

/** While it is, the match's deadline is the turn's. Before, it is when the match is cancelled for not starting. */
export function isClockRunning(match: StoredMatch): boolean {
  return match.status === 'playing' && (match.pace === 'anytime' || match.seats.every((seat) => seat.opened));
}

/** When the seat to act runs out of time: at the end of its turn or at the match's own date, whichever comes first. */
export function firstDeadline({ deadline, finishBy }: StoredMatch): Date | null {
  return deadline && finishBy ? (deadline < finishBy ? deadline : finishBy) : (deadline ?? finishBy);
}

export const mayBeClaimed = (match: StoredMatch): boolean => claimComesFirst(match, match.seats.length);

export const endsAtDeadline = (match: StoredMatch): boolean => firstDeadline(match) !== null && !mayBeClaimed(match);

const lastReminderOf = (match: StoredMatch): Date | null =>
  mayBeClaimed(match) ? later(match.claimableAt as Date, -limit.goneWarningDays * DAY) : null;

/** After a turn's reminder there is no other, unless a claim is still far off. */
export function setLastReminder({ match, now }: Change): void {
  const last = lastReminderOf(match);
  match.remindAt = last && last > now ? last : null;
}

/** A later date may let a claim come first, and the turn is then owed its warning. */
export function moveFinishBy({ match, before }: Change, date: Date): void {
  match.finishBy = date;
  if (!mayBeClaimed(before)) match.remindAt ??= lastReminderOf(match);
}

/** Time that is counted in days runs from now or, while the seat to act is away, from their return. */
function runsFrom({ heldUntil }: StoredMatch, now: Date): Date {
  return heldUntil && heldUntil > now ? heldUntil : now;
}

const timeLeft = (match: StoredMatch, now: Date): number =>
  match.deadline ? Math.max(0, match.deadline.getTime() - runsFrom(match, now).getTime()) : 0;

/** The reminder comes after `milliseconds`, or sooner if the match's own date would come first. */
function setReminder({ match, now }: Change, milliseconds: number): void {
  const usual = later(runsFrom(match, now), milliseconds);
  const latest = match.finishBy && later(now, (match.finishBy.getTime() - now.getTime()) * REMIND_AFTER_SHARE);
  match.remindAt = latest && latest < usual ? latest : usual;
}

function setDeadline(change: Change, milliseconds: number): void {
  change.match.deadline = later(runsFrom(change.match, change.now), milliseconds);
  setReminder(change, milliseconds * REMIND_AFTER_SHARE);
}

/**
 * Fits a turn with no shot clock to the player who has it: their absence moves it on, unless it is rated, and a reminder
 * that their quiet hours would hold back comes before them. Doing it again changes nothing, unless they have.
 */
export function fitTurnToPlayer({ match, now }: Change): void {
  if (match.status !== 'playing' || (match.pace === 'live' && isClockRunning(match))) return;
  const { awayUntil, quiet } = match.seats[match.state.turn];
  const was = runsFrom(match, now);
  match.heldUntil = awayUntil && awayUntil > now.getTime() && !match.rated ? new Date(awayUntil) : null;
  const shift = runsFrom(match, now).getTime() - was.getTime();
  for (const time of ['deadline', 'remindAt', 'claimableAt'] as const) match[time] &&= later(match[time], shift);
  // Someone who left after their reminder comes back to very little time, and needs another.
  if (shift > 0 && (match.deadline || mayBeClaimed(match))) match.remindAt ??= match.heldUntil;

  const early = quiet && endsAtDeadline(match) && match.remindAt && aheadOfQuiet(quiet, match.remindAt);
  if (early) match.remindAt = early;
}

/** Gives the seat that must act its full time. At live pace that starts once what was just played has been seen. */
export function restartClock(change: Change, played: Outcome[] = []): void {
  const { match, now } = change;
  if (match.status !== 'playing') return;
  const isTimed = match.pace === 'live' ? match.rated || isClockRunning(match) : match.turnDays !== null;
  match.claimableAt = isTimed ? null : later(now, limit.goneDays * DAY);
  match.heldUntil = null;
  if (isClockRunning(match)) giveFullTime(change, played);
  else setLastReminder(change);
  fitTurnToPlayer(change);
}

function giveFullTime(change: Change, played: Outcome[]): void {
  const { before, match, now, settings } = change;
  if (match.pace === 'live') {
    const showing = played.reduce((sum, outcome) => sum + timeOnScreen(outcome), 0);
    match.deadline = later(now, showing + settings.SHOT_CLOCK_SECONDS * SECOND);
    match.remindAt = null;
  } else if (match.turnDays) {
    // A turn that goes on after a shot keeps any more time that it was given.
    const sameTurn = before.status === 'playing' && before.state.turn === match.state.turn;
    setDeadline(change, Math.max(match.turnDays * DAY, sameTurn ? timeLeft(before, now) : 0));
  } else {
    match.deadline = null;
    setReminder(change, limit.reminderHours * HOUR);
  }
}

/** Adds one more turn's time to what is left. */
export function giveMoreTime(change: Change): void {
  const { match, now } = change;
  if (!match.turnDays || !match.deadline) throw new Problem('no_time_limit');
  const left = timeLeft(match, now) + match.turnDays * DAY;
  if (left > limit.turnDaysLeft * DAY) {
    throw new Problem('limit_reached', because('turnDays', { most: limit.turnDaysLeft }));
  }
  setDeadline(change, left);
  fitTurnToPlayer(change);
}

export function awaitsPlayers(match: StoredMatch): boolean {
  return match.status === 'playing' && !isClockRunning(match);
}

export function setOpened(match: StoredMatch, opened: boolean): void {
  for (const seat of match.seats) seat.opened = opened;
}

/** Someone who missed one call to the board, perhaps in their quiet hours, must hear of a later one. */
const wasJustCalled = ({ notes }: StoredSeat, now: Date): boolean =>
  notes.some(({ type, at }) => type === 'awaited' && at !== undefined && later(new Date(at), CALL_AGAIN_MS) > now);

/** The shot clock starts when all are at the board together. Until then, those who are missing are told, but for the `undisturbed`. */
export function takeAttendance(change: Change, present: number[], undisturbed: number[]): void {
  const { match, now } = change;
  if (!awaitsPlayers(match) || present.length === 0) return;
  if (present.length === match.seats.length) {
    setOpened(match, true);
    restartClock(change);
    return;
  }
  if (match.finishBy && match.seq === 0) change.events.push({ type: 'attended', present });
  for (const seat of present) dropUnread(match.seats[seat], ['awaited']);
  const to = match.seats
    .filter((seat) => !present.includes(seat.seat) && !undisturbed.includes(seat.seat) && !wasJustCalled(seat, now))
    .map(({ seat }) => seat);
  // Both players of a quick match were searching a moment ago.
  if (to.length > 0 && !match.rated) change.events.push({ type: 'waiting', by: present[0], to });
}

/** A live match carries on as `anytime`. A rated one keeps a limit, or whoever is losing could stall for ever. */
export function stopShotClock(change: Change): void {
  const { match } = change;
  match.pace = 'anytime';
  if (match.rated) match.turnDays = limit.stoppedClockDays;
  for (const seat of match.seats) seat.timeouts = 0;
  restartClock(change);
}
