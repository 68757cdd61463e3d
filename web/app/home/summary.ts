import type { View } from '../../../client/internal.ts';
import { teamOf } from '../../../shared-sim/internal.ts';
import { absencesInWords, unreadInWords } from '../../core/network/unread-items.ts';
import { endingFor, isChallenged, rivalNames, seatName } from '../../core/network/views.ts';
import { isolate } from '../../core/text/isolate.ts';
import { onlineText } from '../../core/text/online.ts';
import { decidedBy } from '../../game/result/score.ts';

const text = onlineText.list;

/** A match in a line or two. `urgent` means that the player has something to do or to see there. */
type Summary = { title: string; status: string; why?: string; urgent: boolean; score: string | null; unread: string[] };

function beforeStart(view: View): string {
  const free = view.players.filter((player) => !player).length;
  if (isChallenged(view)) return text.challenged;
  if (view.players.length === 2 && view.waiting) return view.state.broken ? text.yourTurn : text.yourBreak;
  if (view.waiting) return text.setTeams;
  if (free > 0) return text.seatsFree({ seats: free });
  return view.players.some((player) => player?.pending) ? text.challengeSent : text.awaitingHost;
}

function statusOf(view: View): [string, boolean] {
  const { status, state, waiting } = view;
  if (status === 'open') return [beforeStart(view), waiting];
  if (waiting) return [state.broken || state.boardNumber > 1 ? text.yourTurn : text.yourBreak, true];
  return [
    view.players.length === 2 ? text.theirTurn : text.waitingFor({ name: isolate(seatName(view, state.turn)) }),
    false,
  ];
}

function titleOf(view: View): string {
  if (view.players.length === 1) return text.alone;
  if (!view.players.includes(null)) return rivalNames(view);
  return view.players.length === 4
    ? text.doublesInvite
    : view.code
      ? text.invite({ code: view.code })
      : text.usedInvite;
}

export function summarise(view: View, now: number): Summary {
  const ending = endingFor(view);
  const [status, urgent] = ending ? [ending.title, false] : statusOf(view);
  const counts = view.state[decidedBy(view.state)];
  const team = teamOf(view.seat);
  const score =
    counts.some((count) => count > 0) && view.ending?.uncounted !== 'overturned'
      ? onlineText.score({ own: counts[team], theirs: counts[1 - team] })
      : null;
  const unread = [...view.notes.flatMap((item) => unreadInWords(view, item) ?? []), ...absencesInWords(view, now)];
  return {
    title: titleOf(view),
    status,
    why: ending?.detail,
    urgent: urgent || view.notes.some(({ type }) => type !== 'message'),
    score,
    unread,
  };
}
