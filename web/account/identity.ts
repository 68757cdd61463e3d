import { effect, type ReadonlySignal, signal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import type { Profile, ProfileChange } from '../../api/players/schemas.ts';
import { ApiError } from '../../client/internal.ts';
import { appClient } from '../core/network/app-client.ts';
import { fieldsOf } from '../core/storage/revive.ts';
import { removeAll, storedSignal } from '../core/storage/store.ts';
import { place } from './place.ts';

/** Whatever is saved under a key that starts with this belongs to the player, and goes when they do. */
export const PLAYER_DATA = 'player:';

/** The app's one client. It is known to the server by the session cookie, which a guest page never uses. */
export const client = appClient(place === 'app' ? undefined : null);

const reviveProfile = (value: unknown): Profile | null =>
  typeof fieldsOf(fieldsOf(value).player).id === 'string' ? (value as Profile) : null;

const saved =
  place === 'app' ? storedSignal({ key: 'profile', version: 1, revive: reviveProfile }) : signal<Profile | null>(null);
const asked = signal<'not-yet' | 'answered' | 'unreachable'>('not-yet');
const listeners = new Set<() => void>();
/** Rises with each request for the profile, so that a late answer is dropped. */
let newestRequest = 0;

/** Who is signed in on this device, as last heard; null for nobody. */
export const profile: ReadonlySignal<Profile | null> = saved;

/** Until the server has answered, a null profile proves nothing: the cookie can outlive what scripts have saved. */
export const profileStatus: ReadonlySignal<'not-yet' | 'answered' | 'unreachable'> = asked;

let playerId = saved.peek()?.player.id;
effect(() => {
  const previous = playerId;
  playerId = saved.value?.player.id;
  if (previous === undefined || previous === playerId) return;
  for (const listener of listeners) listener();
  removeAll([PLAYER_DATA, 'daily']);
});

/** Calls `listener` when the player signs out or another takes their place, in any tab, before their data goes. */
export function onPlayerGone(listener: () => void): void {
  listeners.add(listener);
}

function adopt(next: Profile | null): void {
  newestRequest++;
  saved.value = next;
  asked.value = 'answered';
}

/** Asks the server who this device is. Call it after signing in by any means. It never throws. */
export async function refreshProfile(): Promise<void> {
  if (place !== 'app') return adopt(null);
  const request = ++newestRequest;
  try {
    const answer = await client.request('GET', '/api/me');
    if (request === newestRequest) adopt(answer);
  } catch (error) {
    if (request !== newestRequest) return;
    if (error instanceof ApiError && error.code === 'unauthenticated') adopt(null);
    else asked.value = 'unreachable';
  }
}

/** An address to give to someone else. The host may have opened the app by one that works only for them. */
export function linkTo(path: string): string {
  return (profile.value?.publicUrl ?? location.origin) + path;
}

/** The profile, asked for afresh when the component appears. */
export function useProfile(): Profile | null {
  useEffect(() => void refreshProfile(), []);
  return profile.value;
}

export async function changeProfile(change: ProfileChange): Promise<void> {
  adopt(await client.request('PATCH', '/api/me', { body: change, retries: 2 }));
}

/** Makes a player, unless this device turns out to have one already. */
export async function signUp(name: string): Promise<void> {
  await client.createPlayer(name);
  // A time zone that the server does not know is no reason to stop anyone playing.
  await changeProfile({ timeZone: deviceTimeZone() }).catch(refreshProfile);
}

/** Call it once the server has ended this device's session. */
export function forgetPlayer(): void {
  adopt(null);
}

export function deviceTimeZone(): string {
  return new Intl.DateTimeFormat().resolvedOptions().timeZone;
}
