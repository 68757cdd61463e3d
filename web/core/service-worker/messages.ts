// What the service worker and the app's pages say to each other, and both say to the server.

export type ToWorker = {
  type: 'take-over';
  /** Even if another window of the app is in view. */
  urgent: boolean;
};

export type ToPage = { type: 'pushed' } | { type: 'open'; path: string };

/** Kept with each notification, for when it is tapped and for telling later whether it is out of date. */
export type NotificationData = { navigate: string; kind: string; matchId: string | null; seq: number | null };

/** The browser's own type leaves every field optional. The server refuses one that is empty. */
export function subscriptionBody(subscription: PushSubscription): {
  endpoint: string;
  keys: Record<'p256dh' | 'auth', string>;
} {
  const { p256dh = '', auth = '' } = subscription.toJSON().keys ?? {};
  return { endpoint: subscription.endpoint, keys: { p256dh, auth } };
}
