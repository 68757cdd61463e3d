// What can be told from a match's view.
import type { ListedView } from '../../../api/matches/schemas.ts';
import type { Client, Player, View } from '../../../client/internal.ts';
import { teamOf } from '../../../shared-sim/internal.ts';
import { endingInWords } from '../text/ending.ts';
import { onlineText as text } from '../text/online.ts';
import { together } from '../text/values.ts';
import { useTicking } from '../ui/timers.ts';

export function seatName({ players }: View, seat: number): string {
  const player = players[seat];
  if (!player) return players.length === 2 ? text.yourFriend : text.freeSeat;
  return player.deleted ? text.formerPlayer : player.name;
}

export function seatNames(view: View): string[] {
  return view.players.map((_, seat) => seatName(view, seat));
}

/** How it ended for the viewer. Null until it has. */
export function endingFor(view: View): { title: string; detail: string } | null {
  return view.ending && endingInWords(view.ending, seatNames(view), view.seat);
}

function otherSide(view: View): number[] {
  return [...view.players.keys()].filter((seat) => teamOf(seat) !== teamOf(view.seat));
}

/** The other side's names, ready to go in a sentence. */
export function rivalNames(view: View): string {
  return namesAt(view, otherSide(view));
}

/** The others in the match who are still around, partner included. */
export function otherPlayers({ players, seat }: View): Player[] {
  return players.filter((player, at): player is Player => player !== null && !player.deleted && at !== seat);
}

/** Whether the viewer has been challenged, and has yet to answer. */
export function isChallenged({ status, players, seat }: View): boolean {
  return status === 'open' && players[seat]?.pending === true;
}

/** Whether the server would take no move from the viewer. In an `anytime` match for two, the host need not wait. */
export function isLocked(view: View): boolean {
  if (view.status !== 'open') return view.status === 'cancelled';
  return view.pace === 'live' || view.players.length > 2 || isChallenged(view);
}

export const hasReplay = ({ state, voided }: View): boolean => state.seq > 0 && !voided;

/** Whether whoever asks for this match's rematch could break at once, and so have a turn to send. */
export function mayBreakRematch({ players, pace, state }: View): boolean {
  return players.length === 2 && pace === 'anytime' && !state.setup.position;
}

export function matchHref({ id }: { id: string }, part?: 'invite' | 'result' | 'replay'): string {
  return part ? `/m/${id}/${part}` : `/m/${id}`;
}

export const pairHref = ({ id }: Player): string => `/with/${id}`;

/** The names at some seats, ready to go in a sentence. */
export function namesAt(view: View, seats: readonly number[]): string {
  return together([...new Set(seats)].map((seat) => seatName(view, seat)));
}

const MINUTE = 60_000;

type Span = { amount: number; unit: 'minute' | 'hour' | 'day' };

function inRoundUnits(minutes: number): Span {
  const hours = Math.round(minutes / 60);
  if (minutes < 60) return { amount: minutes, unit: 'minute' };
  return hours < 48 ? { amount: hours, unit: 'hour' } : { amount: Math.floor(hours / 24), unit: 'day' };
}

/** What is left of a turn that is counted in days, or until a fixture's date, by the server's clock. A live shot clock is the screen's to show. */
export function useTimeLeft({ deadline, finishBy, pace }: View, client: Client): Span | null {
  const due = pace === 'live' ? finishBy : deadline;
  useTicking(due ? MINUTE / 2 : null);
  return due ? inRoundUnits(Math.max(1, Math.round((Date.parse(due) - client.serverNow()) / MINUTE))) : null;
}

/** How long a match has waited for whoever must act, kept up to date. Only the server's list says, and only until it ends. */
export function useWaited(view: View | ListedView, client: Client): string | null {
  const waitingSince = 'waitingSince' in view ? view.waitingSince : null;
  useTicking(waitingSince ? MINUTE / 2 : null);
  if (!waitingSince) return null;
  const minutes = Math.floor((client.serverNow() - Date.parse(waitingSince)) / MINUTE);
  return minutes < 1 ? text.justNow : text.waited(inRoundUnits(minutes));
}
