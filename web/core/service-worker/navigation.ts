import { createHandlerBoundToURL } from 'workbox-precaching';
import { NavigationRoute } from 'workbox-routing';
import { SERVER_PATHS } from './windows.ts';

declare const self: ServiceWorkerGlobalScope;

/** The most that a bad signal delays the app's start. With no network the request fails at once. */
const SERVER_WAIT_MS = 1000;

/** Has the browser itself ask the server for each page. It is absent before Safari 15.4. */
export const askServerForPages = async (): Promise<void> => self.registration.navigationPreload?.enable();

/**
 * Every page is the kept one, which matches the kept scripts. But the server's answer is waited for, since it renews
 * the session cookie: behind a CNAME, Safari cuts a cookie to seven days unless a page has come from the network.
 */
export const pageRoute = new NavigationRoute(
  async (options) => {
    const answered = (options.event as FetchEvent).preloadResponse ?? fetch(options.request);
    await Promise.race([answered.catch(() => {}), new Promise((resolve) => setTimeout(resolve, SERVER_WAIT_MS))]);
    return createHandlerBoundToURL('/index.html')(options);
  },
  { denylist: SERVER_PATHS },
);
