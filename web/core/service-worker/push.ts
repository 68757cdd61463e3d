import { Http } from '../../../client/http.ts';
import { type NotificationData, subscriptionBody } from './messages.ts';
import { appWindows, tell } from './windows.ts';

declare const self: ServiceWorkerGlobalScope;
/** By language, written in by the build. */
declare const UNREADABLE_PUSHES: Record<string, { title: string; body: string }>;

type Declared = {
  title: string;
  body: string;
  navigate: string;
  tag: string;
  app_badge?: number;
  data?: Omit<NotificationData, 'navigate'>;
};

/** Safari reads a declarative push itself, and gives it as `notification` with no `data`. It sets the badge too. */
type Pushed = Pick<PushEvent, 'data'> & { notification?: Declared | null };

function read({ data, notification: declared }: Pushed, language: string): Declared {
  if (declared) return declared;
  const unreadable = { ...(UNREADABLE_PUSHES[language] ?? UNREADABLE_PUSHES.en), navigate: '/', tag: 'unreadable' };
  try {
    const { notification } = data?.json() ?? {};
    return typeof notification.title === 'string' ? notification : unreadable;
  } catch {
    return unreadable;
  }
}

async function closeTagged(tag: string): Promise<void> {
  for (const older of await self.registration.getNotifications({ tag })) older.close();
}

/** Every push shows something, even one that cannot be read: Safari revokes a subscription whose pushes do not. */
export async function showPush(event: Pushed, language: string): Promise<void> {
  const { title, body, navigate, tag, app_badge: waiting, data } = read(event, language);
  const kept: NotificationData = { kind: 'unknown', matchId: null, seq: null, ...data, navigate };
  // Without renotify, one that replaces an older one for the same match would arrive in silence.
  const options = { body, tag, renotify: Boolean(tag), icon: '/icon-192.png', badge: '/badge.png', data: kept };
  // On an iPhone a tag replaces nothing. Whatever goes wrong here, the new one must still be shown.
  if (tag) await closeTagged(tag).catch(() => {});
  // Safari refuses a replacement for a declarative push unless it has `navigate`.
  await self.registration.showNotification(title, { ...options, ...(event.notification && { navigate }) });
  for (const window of await appWindows()) tell(window, { type: 'pushed' });
  if (waiting !== undefined) await self.navigator.setAppBadge?.(waiting).catch(() => {});
}

/** The browser has replaced the subscription, perhaps with no page open. If this fails, the next visit does it. */
export async function renewSubscription(): Promise<void> {
  const { request } = new Http({ baseUrl: '', fetch });
  const { publicKey } = await request('GET', '/api/push/key');
  const subscription = await self.registration.pushManager.subscribe({
    userVisibleOnly: true,
    applicationServerKey: publicKey,
  });
  await request('PUT', '/api/push/subscription', { body: subscriptionBody(subscription) });
}
