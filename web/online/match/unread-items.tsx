// What has happened to the player since they last looked. Offers, which want an answer, are in ways-out.tsx.
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { UnreadItem } from '../../../api/matches/schemas.ts';
import { onReturn } from '../../core/network/returning.ts';
import { absencesInWords, claimInWords, unreadInWords } from '../../core/network/unread-items.ts';
import { attempt } from '../../core/network/use-task.ts';
import { shellText } from '../../core/text/shell.ts';
import { IconButton } from '../../core/ui/button.tsx';
import type { IconName } from '../../core/ui/icon.tsx';
import { Strip } from '../../core/ui/strip.tsx';
import type { OnlineSession, SessionProps } from './online-session.ts';

/** These share one strip, which leaves the board its room, until it is dismissed or the player shoots. */
const ICONS: Partial<Record<UnreadItem['type'], IconName>> = {
  nudged: 'bell',
  'time-given': 'clock',
  'missed-call': 'call',
  'stop-clock-declined': 'clock',
  'call-off-declined': 'flag',
};

/** These are shown by the page of a match that has ended. */
const SHOWN_BY_PAGE: UnreadItem['type'][] = ['ended', 'cancelled', 'answered'];

/** If it fails, they are only shown once more. */
function markSeen(session: OnlineSession, types: UnreadItem['type'][]): void {
  session.request('POST', '/seen', { types }).catch(() => {});
}

/** For a page that shows how the match ended: marks that as seen, once it is in view. */
export function useEndingSeen(session: OnlineSession): void {
  const types = session.view.value.notes.map(({ type }) => type).filter((type) => SHOWN_BY_PAGE.includes(type));
  useEffect(() => {
    if (types.length === 0) return undefined;
    const mark = (): void => markSeen(session, types);
    if (!document.hidden) mark();
    return onReturn(mark);
  }, [types.join()]);
}

export function UnreadItems({ session }: SessionProps): VNode {
  const view = session.view.value;
  const { call, ringer } = session.voice;
  const isCalling = call.value !== null || ringer.callers.value.length > 0;
  const isMadeGood = call.value !== null && view.notes.some(({ type }) => type === 'missed-call');
  useEffect(() => {
    if (isMadeGood) markSeen(session, ['missed-call']);
  }, [isMadeGood]);
  const items = view.notes.filter(({ type }) => ICONS[type] && !(isCalling && type === 'missed-call'));
  const icon = items.map(({ type }) => ICONS[type]).at(-1);
  const dismiss = (): Promise<void> =>
    attempt(() => session.request('POST', '/seen', { types: items.map(({ type }) => type) }));
  const absences = absencesInWords(view, session.client.serverNow());
  const claim = claimInWords(view, session.client.serverNow());
  return (
    <>
      {icon && (
        <Strip icon={icon} text={items.map((item) => unreadInWords(view, item)).join(' ')}>
          <IconButton icon="close" label={shellText.dismiss} onClick={dismiss} />
        </Strip>
      )}
      {claim && session.unconfirmed.value === 0 && <Strip tone="warn" icon="clock" text={claim} />}
      {absences.length > 0 && <p class="turn-time user-text">{absences.join(' ')}</p>}
    </>
  );
}
