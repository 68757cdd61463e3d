// What the service worker and the app's pages say to each other.

export type ToWorker = {
  type: 'take-over';
  /** Even if another window of the app is in view. */
  urgent: boolean;
};

export type ToPage = { type: 'pushed' } | { type: 'open'; path: string };

/** Kept with each notification, for when it is tapped and for telling later whether it is out of date. */
export type NotificationData = { navigate: string; kind: string; matchId: string | null; seq: number | null };
