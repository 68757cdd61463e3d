// A browser on a closed network cannot subscribe, so that one call is stood in for. The rest is real: the server
// encrypts, the mock service decrypts, and Chromium hands the message to the app's own service worker.
import type { Browser, Worker } from 'playwright-core';
import type { PushMessage } from '../api/notifications/push/schemas.ts';
import type { Device } from './browser.ts';
import { deviceOf } from './online.ts';
import type { TestPlayer } from './players.ts';
import type { Inbox, PushService } from './push-service.ts';

type Shown = { title: string; body: string; tag: string };

export type NotifiedDevice = Device & {
  /** The browser's side of push. A test may change it. */
  state: {
    /** How often the page has asked for permission, and what the player answers. */
    asked: number;
    answer: NotificationPermission;
    subscription: { inbox: Inbox; key: string } | null;
    unreachable: boolean;
    /** As last set by a page. */
    badge: number | null;
  };
  worker(): Promise<Worker>;
  deliver(message: PushMessage | string): Promise<void>;
  shown(): Promise<Shown[]>;
};

/** Runs in each page, before the app. */
function standInForPush(): void {
  const call = (name: string, value?: unknown) => window.browserSide(name, value);
  const revive = (held) =>
    held && {
      endpoint: held.json.endpoint,
      options: { applicationServerKey: Uint8Array.fromBase64(held.key, { alphabet: 'base64url' }).buffer },
      toJSON: () => held.json,
      unsubscribe: () => call('unsubscribe'),
    };
  PushManager.prototype.getSubscription = () => call('get').then(revive);
  PushManager.prototype.subscribe = (options) => call('subscribe', options.applicationServerKey).then(revive);
  navigator.setAppBadge = (count) => call('badge', count);
  Object.defineProperty(Notification, 'permission', { get: () => localStorage.permission ?? 'default' });
  Notification.requestPermission = async () => {
    const answer = await call('ask');
    if (Notification.permission === 'default') localStorage.permission = answer;
    return Notification.permission;
  };
}

export async function notifiedDevice(browser: Browser, player: TestPlayer, push: PushService): Promise<NotifiedDevice> {
  const device = await deviceOf(browser, player, 'phone', { serviceWorkers: 'allow', permissions: ['notifications'] });
  const { context, page } = device;
  const state: NotifiedDevice['state'] = {
    asked: 0,
    answer: 'granted',
    subscription: null,
    unreachable: false,
    badge: null,
  };

  await context.exposeFunction('browserSide', (name: string, value: never) => {
    if (name === 'ask') {
      state.asked++;
      return state.answer;
    }
    if (name === 'badge') state.badge = value;
    if (name === 'unsubscribe') state.subscription = null;
    if (name === 'subscribe' && state.unreachable) throw new Error('Registration failed - push service error');
    if (name === 'subscribe') state.subscription ??= { inbox: push.subscribe(), key: value };
    return state.subscription && { json: state.subscription.inbox.subscription, key: state.subscription.key };
  });
  await context.addInitScript(standInForPush);

  const devTools = await context.newCDPSession(page);
  const registered = new Promise<string>((resolve) => {
    devTools.on(
      'ServiceWorker.workerRegistrationUpdated',
      ({ registrations: [first] }) => first && resolve(first.registrationId),
    );
  });
  await devTools.send('ServiceWorker.enable');

  async function worker(): Promise<Worker> {
    await page.waitForFunction(() => navigator.serviceWorker.controller?.state === 'activated');
    return context.serviceWorkers()[0] ?? context.waitForEvent('serviceworker');
  }

  return {
    ...device,
    state,
    worker,
    async deliver(message): Promise<void> {
      await worker();
      // Chromium forgets a notification that is looked for while it is being put up, so wait for the worker's word.
      const handling = await page.evaluateHandle(() => ({
        done: new Promise((resolve) => navigator.serviceWorker.addEventListener('message', () => resolve(null))),
      }));
      const data = typeof message === 'string' ? message : JSON.stringify(message);
      await devTools.send('ServiceWorker.deliverPushMessage', {
        origin: player.url,
        registrationId: await registered,
        data,
      });
      await handling.evaluate(({ done }) => done);
    },
    shown: async () =>
      (await worker()).evaluate(async () =>
        (await self.registration.getNotifications()).map(({ title, body, tag }) => ({ title, body, tag })),
      ),
  };
}
