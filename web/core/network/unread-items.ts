// What has happened to the player in a match, in words, for the match's own page and for Home.
import type { UnreadItem } from '../../../api/matches/schemas.ts';
import type { View } from '../../../client/internal.ts';
import { CLAIM_WARNING_DAYS, claimComesFirst } from '../../../common/claims.ts';
import { locale } from '../text/messages.ts';
import { unreadText as text } from '../text/unread-items.ts';
import { namesAt } from './views.ts';

const nameAt = (view: View, seat: number | null): string => namesAt(view, seat === null ? [] : [seat]);

/** Null for an item that the match's status already shows, and for one from a newer server. */
export function unreadInWords(view: View, { type, by }: UnreadItem): string | null {
  return type in text.items ? text.items[type as keyof typeof text.items]({ name: nameAt(view, by) }) : null;
}

export const dayOf = (time: string): string =>
  new Date(time).toLocaleDateString(locale(), { day: 'numeric', month: 'long' });

/** Who is not going to shoot for now. */
export function absencesInWords(view: View, now: number): string[] {
  const { suspended = [] } = view;
  const away = view.away
    .filter(({ seat, until }) => Date.parse(until) > now && !suspended.includes(seat))
    .map(({ seat, until }) =>
      seat === view.seat
        ? text.youAreAway({ date: dayOf(until) })
        : text.away({ name: nameAt(view, seat), date: dayOf(until) }),
    );
  return [...suspended.map((seat) => text.cannotMove({ name: nameAt(view, seat) })), ...away];
}

const CLAIM_WARNING_MS = CLAIM_WARNING_DAYS * 86_400_000;

/** For the player whose turn it is, in a match with no time limit that the other side may soon end. */
export function claimInWords(view: View, now: number): string | null {
  const { claimableAt, waiting, players } = view;
  if (!claimableAt || !waiting || !claimComesFirst(view, players.length)) return null;
  const left = Date.parse(claimableAt) - now;
  if (left > CLAIM_WARNING_MS) return null;
  return left > 0 ? text.claimableFrom({ date: dayOf(claimableAt) }) : text.claimable;
}
