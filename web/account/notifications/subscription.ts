// Keeps the browser's push subscription and the server's copy of it in step.
import type { Client } from '../../../client/internal.ts';
import { subscriptionBody } from '../../core/service-worker/messages.ts';

const PATH = '/api/push/subscription';
/** A browser that cannot reach its push service, or install the service worker, may never say so. */
const TIMEOUT_MS = 20_000;

function inTime<Value>(work: Promise<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error('The browser did not answer.')), TIMEOUT_MS);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** Or one tab could drop the subscription that another has just made. */
async function oneTabAtATime(work: () => Promise<void>): Promise<void> {
  await (navigator.locks ? navigator.locks.request('carrom:subscription', work) : work());
}

function keyOf({ options }: PushSubscription): string {
  const bytes = new Uint8Array(options.applicationServerKey ?? []);
  return btoa(String.fromCharCode(...bytes))
    .replaceAll('+', '-')
    .replaceAll('/', '_')
    .replaceAll('=', '');
}

/** Leaves the server holding a live subscription for this browser. Permission must have been granted. */
export function subscribe(client: Client): Promise<void> {
  return oneTabAtATime(async () => {
    const [{ pushManager }, { publicKey }, held] = await Promise.all([
      inTime(navigator.serviceWorker.ready),
      client.request('GET', '/api/push/key'),
      client.request('GET', PATH),
    ]);
    const existing = await pushManager.getSubscription();
    if (existing && existing.endpoint === held.endpoint && keyOf(existing) === publicKey) return;
    // It is for another key, or the push service has told the server that it is dead. A browser would hand it back.
    await existing?.unsubscribe();
    const fresh = await inTime(pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: publicKey }));
    await client.request('PUT', PATH, { body: subscriptionBody(fresh), retries: 2 });
  });
}

export function unsubscribe(client: Client): Promise<void> {
  return oneTabAtATime(async () => {
    await client.request('DELETE', PATH, { retries: 2 });
    // The server sends nothing more now, so it does no harm if the browser will not let go.
    await navigator.serviceWorker
      .getRegistration()
      .then((registration) => registration?.pushManager.getSubscription())
      .then((subscription) => subscription?.unsubscribe())
      .catch(() => {});
  });
}
