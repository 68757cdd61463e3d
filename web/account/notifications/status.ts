import { type ReadonlySignal, signal } from '@preact/signals';
import { ApiError } from '../../../client/internal.ts';
import { oneOf } from '../../core/storage/revive.ts';
import { load, type StoredFormat, save } from '../../core/storage/store.ts';
import { isAppleHandheld, isInstalled } from '../../core/ui/platform.ts';
import { client } from '../identity.ts';
import { PLAYER_DATA } from '../player-data.ts';
import { subscribe, unsubscribe } from './subscription.ts';

/** Why this browser cannot be notified, whatever the player taps here. */
type Obstacle = 'insecure' | 'not-installed' | 'unsupported' | 'denied';

function findObstacle(): Obstacle | null {
  if (!isSecureContext) return 'insecure';
  if (isAppleHandheld() && !isInstalled()) return 'not-installed';
  if (!(navigator.serviceWorker && 'PushManager' in globalThis && 'Notification' in globalThis)) return 'unsupported';
  return Notification.permission === 'denied' ? 'denied' : null;
}

/** `failed`: the browser could not subscribe. `refused`: the server does not send to this browser's push service. */
export type Status = Obstacle | 'unasked' | 'on' | 'off' | 'failed' | 'refused';

const REMEMBERED = ['on', 'off', 'failed', 'refused'] as const;
type Remembered = (typeof REMEMBERED)[number];

const LAST_KNOWN: StoredFormat<Remembered | undefined> = {
  key: `${PLAYER_DATA}notifications`,
  version: 1,
  revive: (value) => oneOf(REMEMBERED, value),
};

function read(): Status {
  return findObstacle() ?? ((Notification.permission === 'granted' && load(LAST_KNOWN)) || 'unasked');
}

const current = signal(read());

/** Whether this device is notified, and if not, why. */
export const status: ReadonlySignal<Status> = current;

function remember(known: Remembered): void {
  save(LAST_KNOWN, known);
  current.value = read();
}

/** Throws only if our own server did not answer, which says nothing about the subscription. */
async function trySubscribing(): Promise<void> {
  try {
    await subscribe(client);
    remember('on');
  } catch (error) {
    if (!(error instanceof ApiError)) remember('failed');
    else if (error.code === 'endpoint_refused') remember('refused');
    else throw error;
  }
}

/** Call it straight from a tap, or the browser will not ask. */
export async function askPermission(): Promise<boolean> {
  // An iPhone allows one request for each tap, and refuses a second even when the first was granted.
  if (!findObstacle() && Notification.permission === 'default') await Notification.requestPermission();
  current.value = read();
  return !findObstacle() && Notification.permission === 'granted';
}

/** Call it straight from a tap. `status` then says how it went. */
export async function turnOn(): Promise<void> {
  if (await askPermission()) await trySubscribing();
}

export async function turnOff(): Promise<void> {
  await unsubscribe(client);
  remember('off');
}

/** On each visit, and never asking: subscribes again if need be. True if notifications were on and now are not. */
export async function checkSubscription(): Promise<boolean> {
  const wasOn = load(LAST_KNOWN) === 'on';
  current.value = read();
  if (!findObstacle() && Notification.permission === 'granted') {
    if (current.peek() !== 'off') await trySubscribing().catch(() => {});
  } else if (wasOn) {
    remember('failed');
  }
  return wasOn && current.peek() !== 'on';
}
