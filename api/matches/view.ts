import { endingOf } from '../../common/ending.ts';
import { teamOf } from '../../shared-sim/internal.ts';
import type { Context } from '../core/context.ts';
import type { Caller } from '../core/http/route.ts';
import { nearestLanguage } from '../core/text/languages.ts';
import { textOf } from '../core/text/phrases.ts';
import { isReachable } from '../players/reachable.ts';
import { firstDeadline, isClockRunning } from './clocks.ts';
import { outcomeOfLeaving } from './play.ts';
import type { Question, View, WatchView } from './schemas.ts';
import {
  hasEnded,
  isInviting,
  isWaitingOn,
  type StoredMatch,
  type StoredQuestion,
  type StoredSeat,
  seatOf,
} from './stored-match.ts';

type Viewer = Pick<Context, 'settings'>;

function seatedPlayer({ playerId, name, pending, unconfirmed, deleted }: StoredSeat): View['players'][number] {
  if (!playerId) return null;
  return {
    id: playerId,
    name,
    ...(pending && { pending }),
    ...(unconfirmed && { unconfirmed }),
    ...(deleted && { deleted }),
  };
}

export function turnDeadline(match: StoredMatch): string | null {
  if (!isClockRunning(match)) return null;
  return (match.pace === 'live' ? match.deadline : firstDeadline(match))?.toISOString() ?? null;
}

/** What anyone with a watch link may see. */
export function watchViewOf({ settings }: Viewer, match: StoredMatch): WatchView {
  return {
    players: match.seats.map(seatedPlayer),
    pace: match.pace,
    status: match.status,
    rev: match.rev,
    state: match.state,
    hash: match.hash,
    turnDays: match.turnDays as WatchView['turnDays'],
    guide: match.guide,
    autoPlace: match.autoPlace,
    deadline: turnDeadline(match),
    shotClockSeconds: match.pace === 'live' ? settings.SHOT_CLOCK_SECONDS : null,
    createdAt: match.createdAt.toISOString(),
    endedAt: match.endedAt?.toISOString() ?? null,
    ending: endingOf(match),
    ...(match.ending === 'voided' && { voided: true }),
  };
}

type Personal =
  'seat' | 'waiting' | 'actedSeq' | 'question' | 'notes' | 'cleared' | 'away' | 'suspended' | 'reachable' | 'nudgeable';

/** What every player of the match sees alike, whenever they look. */
export function sharedViewOf(viewer: Viewer, match: StoredMatch): Omit<View, Personal> {
  const { seats } = match;
  return {
    id: match.id,
    code: isInviting(match) ? match.code : null,
    inviteToken: isInviting(match) ? match.inviteToken : null,
    ...watchViewOf(viewer, match),
    host: seats.findIndex((seat) => seat.host),
    expiresAt: isClockRunning(match) ? null : (match.deadline?.toISOString() ?? null),
    rated: match.rated,
    nudged: match.nudged,
    timeouts: seats.map((seat) => seat.timeouts),
    wantsAnytime: seats.filter((seat) => seat.wantsAnytime).map(({ seat }) => seat),
    wantsOff: seats.filter((seat) => seat.wantsOff).map(({ seat }) => seat),
    leaving: hasEnded(match) ? null : outcomeOfLeaving(match, 'left'),
    claimableAt: match.claimableAt?.toISOString() ?? null,
    ...(match.finishBy && { finishBy: match.finishBy.toISOString() }),
    counted: match.counted,
    cancellation: match.cancellation,
    rematchId: match.rematchId,
    watchToken: match.watchToken,
    ...(match.metadata && { metadata: JSON.parse(match.metadata) }),
  };
}

export function questionFor(seat: number, stored: StoredQuestion | null, language: string): Question | null {
  if (!stored) return null;
  const { withheld, answer, ...asked } = stored;
  const worded = answer?.phrase ? { ...answer, text: textOf(answer, language) } : answer;
  const question = { ...asked, text: textOf(asked, language), answer: worded };
  const isAsker = teamOf(seat) === teamOf(question.seat);
  if (withheld === 'question' && !isAsker) return null;
  return withheld === 'answer' && isAsker ? { ...question, answer: null } : question;
}

function awayFrom(match: StoredMatch, now: Date): View['away'] {
  return match.seats.flatMap(({ seat, awayUntil }) =>
    awayUntil && awayUntil > now.getTime() && !hasEnded(match)
      ? { seat, until: new Date(awayUntil).toISOString() }
      : [],
  );
}

export function viewOf(viewer: Viewer & Pick<Context, 'clock'>, match: StoredMatch, playerId: string): View {
  const seat = seatOf(match, playerId);
  const toldOf = (kind: 'turn' | 'nudge'): number[] =>
    match.seats.filter((each) => isReachable(each, kind, viewer.settings)).map((each) => each.seat);
  const suspended = hasEnded(match) ? [] : match.seats.filter((each) => each.suspended).map((each) => each.seat);
  return {
    ...sharedViewOf(viewer, match),
    // Or they could leave a lobby and come back by it.
    ...(seat.unconfirmed && { inviteToken: null }),
    seat: seat.seat,
    waiting: isWaitingOn(match, seat),
    actedSeq: seat.actedSeq,
    question: questionFor(seat.seat, match.question, nearestLanguage(seat.locale)),
    notes: seat.notes,
    cleared: seat.cleared,
    away: awayFrom(match, viewer.clock()),
    ...(suspended.length > 0 && { suspended }),
    reachable: toldOf('turn'),
    nudgeable: toldOf('nudge'),
  };
}

/** A seat taken by key is not told of the winner's question, nor of messages that were written before it. */
export function notesFor({ seat, seats }: Caller, notes: View['notes']): View['notes'] {
  if (!seats) return notes;
  const takenAt = Math.max(...(seat ? [seat] : seats).map((each) => each.takenAt.getTime()));
  return notes.filter(({ type, at = '' }) =>
    type === 'message' ? Date.parse(at) >= takenAt : type !== 'asked' && type !== 'answered',
  );
}

/** For a route that is open to seats taken by key, which get no watch link and nothing that was written before them. */
export function viewFor(viewer: Viewer & Pick<Context, 'clock'>, match: StoredMatch, caller: Caller): View {
  const view = viewOf(viewer, match, caller.playerId);
  return caller.seats ? { ...view, watchToken: null, question: null, notes: notesFor(caller, view.notes) } : view;
}
