import {
  cleanupOutdatedCaches,
  createHandlerBoundToURL,
  type PrecacheEntry,
  precacheAndRoute,
} from 'workbox-precaching';
import { NavigationRoute, registerRoute } from 'workbox-routing';
import type { NotificationData, ToWorker } from './messages.ts';
import { renewSubscription, showPush } from './push.ts';
import { appWindows, openInApp, SERVER_PATHS } from './windows.ts';

declare const self: ServiceWorkerGlobalScope;
/** The app's files, listed by the build. */
declare const PRECACHE: PrecacheEntry[];

const language = new URLSearchParams(location.search).get('lang') ?? 'en';
const isTranslation = (url: string): boolean => url.includes('/translation-');
precacheAndRoute(PRECACHE.filter(({ url }) => !isTranslation(url) || url.includes(`/translation-${language}-`)));
// A language that has just been chosen is kept by the worker that waits to take over from this one.
registerRoute(
  ({ url }) => isTranslation(url.pathname),
  async ({ request }) => (await caches.match(request.url)) ?? fetch(request),
);
cleanupOutdatedCaches();
registerRoute(new NavigationRoute(createHandlerBoundToURL('/index.html'), { denylist: SERVER_PATHS }));

/** Taking over removes the old version's files, and someone may be playing with them in another window. */
async function takeOver({ urgent }: ToWorker, askerId: string): Promise<void> {
  const others = (await appWindows()).filter(({ id }) => id !== askerId);
  if (urgent || others.every(({ visibilityState }) => visibilityState === 'hidden')) await self.skipWaiting();
}

self.addEventListener('message', (event) => {
  if (event.data?.type === 'take-over') event.waitUntil(takeOver(event.data, (event.source as Client).id));
});

// So that the very first visit can already go on with no network.
self.addEventListener('activate', (event) => event.waitUntil(self.clients.claim()));

self.addEventListener('push', (event) => event.waitUntil(showPush(event, language)));

self.addEventListener('pushsubscriptionchange', (event) => event.waitUntil(renewSubscription()));

self.addEventListener('notificationclick', (event) => {
  event.notification.close();
  event.waitUntil(openInApp((event.notification.data as NotificationData | null)?.navigate ?? '/'));
});
