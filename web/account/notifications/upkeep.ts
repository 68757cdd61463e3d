import { useEffect } from 'preact/hooks';
import { useLocation } from 'preact-iso/router';
import type { View } from '../../../api/matches/schemas.ts';
import { ApiError } from '../../../client/internal.ts';
import type { NotificationData, ToPage } from '../../core/service-worker/messages.ts';
import { onlineText } from '../../core/text/online.ts';
import { toast } from '../../core/ui/toast.tsx';
import { client, onPlayerGone, refreshProfile, signedIn } from '../identity.ts';
import { checkSubscription } from './status.ts';

async function shownNotifications(): Promise<Notification[]> {
  const registration = await navigator.serviceWorker?.getRegistration();
  // Safari has no getNotifications outside an installed app.
  return (await registration?.getNotifications?.()) ?? [];
}

function isOvertaken({ kind, seq }: NotificationData, view: View): boolean {
  const hasUnread = (...types: string[]): boolean => view.notes.some(({ type }) => types.includes(type));
  if (kind === 'ended') return false;
  // A competition's, which is about the whole match.
  if (seq === null) return view.status !== 'playing';
  if (kind === 'question') return !hasUnread('asked', 'answered');
  if (kind === 'message') return !hasUnread('message');
  if (kind === 'offer') return !hasUnread('stop-clock', 'call-off');
  if (kind === 'waiting') return !hasUnread('awaited');
  if (kind === 'cancelled') return !hasUnread('cancelled');
  // Whoever challenges may break before the answer.
  if (kind === 'challenge') return view.status !== 'open';
  return view.state.seq !== seq || view.status === 'cancelled';
}

async function isStale(data: NotificationData | null): Promise<boolean> {
  if (!data?.matchId) return false;
  if (!document.hidden && location.pathname.startsWith(`/m/${data.matchId}`)) return true;
  try {
    return isOvertaken(data, await client.request('GET', '/api/matches/:id', { params: { id: data.matchId } }));
  } catch (error) {
    return error instanceof ApiError && !error.temporary;
  }
}

/** Closes those for the match on screen, and those that another device has dealt with. */
async function closeStaleNotifications(): Promise<void> {
  for (const notification of await shownNotifications()) {
    if (await isStale(notification.data)) notification.close();
  }
}

async function closeAllNotifications(): Promise<void> {
  for (const notification of await shownNotifications()) notification.close();
}

function setBadge(waiting: number): void {
  navigator.setAppBadge?.(waiting).catch(() => {});
}

type Go = (path: string) => void;

onPlayerGone(() => {
  setBadge(0);
  closeAllNotifications();
});

async function refreshBadge(): Promise<void> {
  await refreshProfile();
  setBadge(signedIn.peek()?.waiting ?? 0);
}

async function mendSubscription(go: Go): Promise<void> {
  const { message, action } = onlineText.notificationsLost;
  if (await checkSubscription()) toast(message, { label: action, run: () => go('/settings#notifications') });
}

function followServiceWorker(go: Go): () => void {
  const hear = ({ data }: MessageEvent<ToPage>): void => {
    if (data.type === 'open' && data.path !== location.pathname + location.search) go(data.path);
    if (data.type === 'pushed') refreshProfile();
  };
  navigator.serviceWorker?.addEventListener('message', hear);
  navigator.serviceWorker?.startMessages();
  return () => navigator.serviceWorker?.removeEventListener('message', hear);
}

function followVisits(go: Go): () => void {
  const onVisibility = (): void => {
    // On leaving too, since that is when the badge comes into view.
    refreshBadge();
    if (document.hidden) return;
    closeStaleNotifications();
    mendSubscription(go);
  };
  mendSubscription(go);
  document.addEventListener('visibilitychange', onVisibility);
  return () => document.removeEventListener('visibilitychange', onVisibility);
}

/** Keeps the subscription alive, and the badge and the notifications on show true, for as long as the app is open. */
export function useNotificationUpkeep(): void {
  const { path, route } = useLocation();
  const own = signedIn.value;
  const playerId = own?.player.id;

  useEffect(() => followServiceWorker(route), []);
  useEffect(() => (playerId ? followVisits(route) : undefined), [playerId]);
  useEffect(() => {
    if (playerId) closeStaleNotifications();
  }, [playerId, path]);
  useEffect(() => {
    if (own) setBadge(own.waiting);
  }, [own]);
}
