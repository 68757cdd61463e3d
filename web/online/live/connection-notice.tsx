import type { VNode } from 'preact';
import { liveText } from '../../core/text/live.ts';
import { Strip } from '../../core/ui/strip.tsx';
import { useLasting } from '../../core/ui/timers.ts';
import type { LiveLink } from './link.ts';

const text = liveText.connection;
/** A socket that is cut is usually back sooner than these, and then nobody need know. */
const OFFLINE_MS = 700;
const POLLING_MS = 5000;

/** Where nobody is waiting on the player this minute, a lost connection is no emergency and polling no loss. */
export function ConnectionNotice({ live, atLeisure }: { live: LiveLink; atLeisure?: boolean }): VNode | null {
  const isOffline = useLasting(live.connection.value === 'offline', OFFLINE_MS);
  const isPolling = useLasting(live.connection.value === 'polling', POLLING_MS);
  const lost = live.isOnClock() ? text.lostOnClock : text.lost;
  if (isOffline) return <Strip tone="warn" icon="offline" urgent text={atLeisure ? text.lostInAnytime : lost} />;
  return isPolling && !atLeisure ? <Strip icon="info" text={text.polling} /> : null;
}
