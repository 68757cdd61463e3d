import { teamOf } from '../../../shared-sim/internal.ts';
import { isOffered } from '../../account/offered.ts';
import type { RequestToConfirm } from '../../core/network/confirm-request.tsx';
import { attempt } from '../../core/network/use-task.ts';
import { matchHref, namesAt, otherPlayers } from '../../core/network/views.ts';
import { liveText } from '../../core/text/live.ts';
import { matchText as text } from '../../core/text/match.ts';
import type { MenuItem } from '../../game/play/menu.tsx';
import { reportAction } from '../report.tsx';
import type { OnlineSession } from './online-session.ts';
import { blocking } from './opponent.tsx';
import { waysOutMenu } from './ways-out.tsx';

/** The match's entries in the screen's menu. `confirm` asks before what cannot be taken back. */
export function matchMenu(
  session: OnlineSession,
  confirm: (toConfirm: RequestToConfirm) => void,
  share: () => void,
  links: MenuItem[],
): MenuItem[] {
  const view = session.view.value;
  const { status, code, turnDays, state, seat } = view;
  const post = (path: '/cancellation' | '/extensions') => (): Promise<unknown> => session.request('POST', path);
  const items: MenuItem[] = [...links, { label: text.replay, href: matchHref(view, 'replay') }];

  if (isOffered('watch')) items.push({ label: liveText.watchLink.title, onSelect: share });
  if (status === 'open' && code) items.push({ label: text.invite, href: matchHref(view, 'invite') });
  if (status === 'open' && !code) {
    items.push({ label: text.withdraw, danger: true, onSelect: () => attempt(post('/cancellation')) });
  }
  if (status !== 'playing') return items;

  if (turnDays && teamOf(state.turn) !== teamOf(seat)) {
    const done = text.timeGiven({ name: namesAt(view, [state.turn]) });
    items.push({ label: text.giveTime, onSelect: () => attempt(post('/extensions'), done) });
  }
  const against: MenuItem[] = [];
  for (const player of otherPlayers(view)) {
    const block = blocking(session.client, player);
    if (isOffered('block')) against.push({ label: block.title, onSelect: () => confirm(block) });
    if (isOffered('report')) against.push(reportAction({ client: session.client, player, matchId: view.id }));
  }
  // With a stranger they are at hand, and with a friend one level down.
  items.push(...(view.rated || against.length < 2 ? against : [{ label: text.blockOrReport, items: against }]));
  return [...items, ...waysOutMenu(session, confirm)];
}
