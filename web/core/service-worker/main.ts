import { cleanupOutdatedCaches, type PrecacheEntry, precacheAndRoute } from 'workbox-precaching';
import { registerRoute } from 'workbox-routing';
import type { NotificationData, ToWorker } from './messages.ts';
import { askServerForPages, pageRoute } from './navigation.ts';
import { renewSubscription, showPush } from './push.ts';
import { appWindows, openInApp } from './windows.ts';

declare const self: ServiceWorkerGlobalScope;
/** The app's files, listed by the build. */
declare const PRECACHE: PrecacheEntry[];

const language = new URLSearchParams(location.search).get('lang') ?? 'en';
const isTranslation = (url: string): boolean => url.includes('/translation-');
// First, or Home would be answered as one of the kept files.
registerRoute(pageRoute);
precacheAndRoute(PRECACHE.filter(({ url }) => !isTranslation(url) || url.includes(`/translation-${language}-`)));
// A language that has just been chosen is kept by the worker that waits to take over from this one.
registerRoute(
  ({ url }) => isTranslation(url.pathname),
  async ({ request }) => (await caches.match(request.url)) ?? fetch(request),
);
cleanupOutdatedCaches();

/** Taking over removes the old version's files, and someone may be playing with them in another window. */
async function takeOver({ urgent }: ToWorker, askerId: string): Promise<void> {
  const others = (await appWindows()).filter(({ id }) => id !== askerId);
  if (urgent || others.every(({ visibilityState }) => visibilityState === 'hidden')) await self.skipWaiting();
}

self.addEventListener('message', (event) => {
  if (event.data?.type === 'take-over') event.waitUntil(takeOver(event.data, (event.source as Client).id));
});

self.addEventListener('activate', (event) => event.waitUntil(askServerForPages()));
// So that the very first visit can already go on with no network.
self.addEventListener('activate', (event) => event.waitUntil(self.clients.claim()));

self.addEventListener('push', (event) => event.waitUntil(showPush(event, language)));

self.addEventListener('pushsubscriptionchange', (event) => event.waitUntil(renewSubscription()));

self.addEventListener('notificationclick', (event) => {
  event.notification.close();
  event.waitUntil(openInApp((event.notification.data as NotificationData | null)?.navigate ?? '/'));
});
