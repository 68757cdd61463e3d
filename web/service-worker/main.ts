import {
  cleanupOutdatedCaches,
  createHandlerBoundToURL,
  type PrecacheEntry,
  precacheAndRoute,
} from 'workbox-precaching';
import { NavigationRoute, registerRoute } from 'workbox-routing';

/** The app's files, listed by the build. */
declare const PRECACHE: PrecacheEntry[];

const SERVER_PATHS = [/^\/api(\/|$)/, /^\/(healthz|readyz|metrics|preview\.png)/];

precacheAndRoute(PRECACHE);
cleanupOutdatedCaches();
registerRoute(new NavigationRoute(createHandlerBoundToURL('/index.html'), { denylist: SERVER_PATHS }));
