import { createHandlerBoundToURL } from 'workbox-precaching';
import { NavigationRoute } from 'workbox-routing';
import { SERVER_PATHS } from './windows.ts';

declare const self: ServiceWorkerGlobalScope;

/** The most that a bad signal delays the app's start. With no network the request fails at once. */
const SERVER_WAIT_MS = 1000;

/** A frame is shown only if the server's present policy allows its host, so it waits longer. */
const FRAME_WAIT_MS = 10_000;
const POLICY = 'Content-Security-Policy';

/** Has the browser itself ask the server for each page. It is absent before Safari 15.4. */
export const askServerForPages = async (): Promise<void> => self.registration.navigationPreload?.enable();

/**
 * Every page is the kept one, which matches the kept scripts. But the server's answer is waited for, since it renews
 * the session cookie: behind a CNAME, Safari cuts a cookie to seven days unless a page has come from the network.
 * Its policy is used too, since the sites that may frame the app change without a new version.
 */
export const pageRoute = new NavigationRoute(
  async (options) => {
    const answered: Promise<Response | undefined> =
      (options.event as FetchEvent).preloadResponse ?? fetch(options.request);
    const waitMs = options.request.destination === 'iframe' ? FRAME_WAIT_MS : SERVER_WAIT_MS;
    const waited = new Promise<undefined>((resolve) => setTimeout(resolve, waitMs));
    const fresh = await Promise.race([answered.catch(() => undefined), waited]);
    const kept = await createHandlerBoundToURL('/index.html')(options);
    const policy = fresh?.ok && fresh.headers.get(POLICY);
    if (!policy || policy === kept.headers.get(POLICY)) return kept;
    const page = new Response(kept.body, kept);
    page.headers.set(POLICY, policy);
    return page;
  },
  { denylist: SERVER_PATHS },
);
