import { computed, type ReadonlySignal, signal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import type { Profile, ProfileChange } from '../../api/players/schemas.ts';
import { ApiError, type Player } from '../../client/internal.ts';
import { appClient } from '../core/network/app-client.ts';
import { fieldsOf } from '../core/storage/revive.ts';
import { storedSignal } from '../core/storage/store.ts';
import { place } from './place.ts';
import { bringBack, clearPlayerData, dropSetAside, playersSetAside, setAside } from './player-data.ts';

/** The server refuses a request that names another player than its cookie does. */
const as = (playerId = ''): { headers: Record<string, string> } => ({ headers: { 'Carrom-Player': playerId } });

/** The app's one client. It is known to the server by the session cookie, which a guest page never uses. */
export const client = appClient(place === 'app' ? undefined : null, { everyRequest: () => as(currentId()), onRefusal });

const reviveProfile = (value: unknown): Profile | null =>
  typeof fieldsOf(fieldsOf(value).player).id === 'string' ? (value as Profile) : null;

const saved =
  place === 'app' ? storedSignal({ key: 'profile', version: 1, revive: reviveProfile }) : signal<Profile | null>(null);
const asked = signal<'not-yet' | 'answered' | 'unreachable'>('not-yet');
const listeners = new Set<() => void>();
let requestsUnderWay = 0;
/** Rises with each request for the profile, so that a late answer is dropped. */
let newestRequest = 0;

/** Who plays on this device, as last heard, even if they have only the seats that links gave; null for nobody. */
export const signedIn: ReadonlySignal<Profile | null> = saved;

/** The same, but null for a seat that a link gave: to any screen that is not about its matches, that is nobody. */
export const profile: ReadonlySignal<Profile | null> = computed(() => (saved.value?.byKey ? null : saved.value));

/** Whether this page has only the seats that links gave, and so must offer nothing else. */
export const isSeatOnly = (): boolean => place === 'seat' || saved.value?.byKey !== undefined;

/** Until the server has answered, a null profile proves nothing: the cookie can outlive what scripts have saved. */
export const profileStatus: ReadonlySignal<'not-yet' | 'answered' | 'unreachable'> = asked;

/** Who played here until the server stopped knowing them, as when it is on the wrong database. Null once anyone signs in. */
export const unknownPlayer = storedSignal({
  key: 'unknown-player',
  version: 1,
  revive: (value) => (place === 'app' && fieldsOf(value).name ? (value as Player) : null),
});

/** Whether the operator has suspended whoever this device's cookie stands for. */
export const isSuspended = storedSignal({
  key: 'suspended',
  version: 1,
  revive: (value) => place === 'app' && value === true,
});

/** How many things were still unsent when a player left this device. What they were goes with the player. */
export type Unsent = { shots: number; messages: number; scores: number };

/** Set when the player is gone without having asked to go, or with something unsent, until that is read or put right. */
export const signedOut = storedSignal({
  key: 'signed-out',
  version: 1,
  revive: (value) => (place === 'app' && value ? (fieldsOf(value) as Partial<Unsent>) : null),
});

const currentId = (): string | undefined => saved.peek()?.player.id;

/** Calls `listener` when the player is signed out or another takes their place, before their data goes. */
export function onPlayerGone(listener: () => void): void {
  listeners.add(listener);
}

/** Other tabs hear of these steps in order, so none sends one player's outbox as another player. */
function adopt(next: Profile | null, isPreviousUnknown = false): void {
  newestRequest++;
  const previous = saved.peek()?.player;
  const hasLeft = previous && previous.id !== next?.player.id;
  if (hasLeft && !isPreviousUnknown) {
    signedOut.value = {};
    for (const listener of listeners) listener();
  }
  const data = hasLeft && clearPlayerData();
  saved.value = next;
  if (data && isPreviousUnknown) {
    setAside(previous.id, data);
    unknownPlayer.value = previous;
  }
  if (next) {
    bringBack(next.player.id);
    unknownPlayer.value = null;
    excuseSignOut();
  }
  isSuspended.value = false;
  asked.value = 'answered';
}

/** Only what was lost is still worth saying. */
function excuseSignOut(): void {
  if (!Object.values(signedOut.peek() ?? {}).some(Boolean)) signedOut.value = null;
}

/** A refusal of the player, and not of one request, is looked into here, so that no screen need know of it. */
function onRefusal(code: string): void {
  const isNews = code === 'suspended' ? !isSuspended.peek() : isStranger(code) && saved.peek();
  if (isNews && requestsUnderWay === 0) void refreshProfile();
}

const isStranger = (code: unknown): code is 'unauthenticated' | 'unknown_player' =>
  code === 'unauthenticated' || code === 'unknown_player';

/** The profile of this player, or of whoever the cookie stands for. It throws if the server does not say. */
async function askFor(playerId?: string): Promise<Profile | 'unauthenticated' | 'unknown_player'> {
  try {
    return await client.request('GET', '/api/me', as(playerId));
  } catch (error) {
    const code = error instanceof ApiError && error.code;
    if (isStranger(code)) return code;
    throw error;
  }
}

/** Asks the server who this device is. Call it after signing in by any means. It never throws. */
export async function refreshProfile(): Promise<void> {
  if (place !== 'app') return adopt(null);
  const request = ++newestRequest;
  const playerId = currentId();
  requestsUnderWay++;
  try {
    const first = await askFor(playerId);
    const answer = playerId && typeof first === 'string' ? await askFor() : first;
    if (request !== newestRequest) return;
    // Another tab has changed the player meanwhile.
    if (playerId !== currentId()) return await refreshProfile();
    adopt(typeof answer === 'string' ? null : answer, first === 'unknown_player');
  } catch (error) {
    if (request !== newestRequest) return;
    const isRefused = error instanceof ApiError && error.code === 'suspended';
    if (isRefused) isSuspended.value = true;
    asked.value = isRefused ? 'answered' : 'unreachable';
  } finally {
    requestsUnderWay--;
  }
}

/** For the app's start: a screen that asks the server nothing must still hear of a suspension or a sign-out. */
export function refreshUnlessAsked(): void {
  if (newestRequest === 0 && saved.peek()) void refreshProfile();
}

/** Drops what was set aside for a player whom the server knows again, and has signed out or deleted. */
export async function reviewSetAside(): Promise<void> {
  for (const playerId of place === 'app' ? playersSetAside() : []) {
    if ((await askFor(playerId).catch(() => null)) !== 'unauthenticated') continue;
    dropSetAside(playerId);
    if (unknownPlayer.peek()?.id === playerId) unknownPlayer.value = null;
  }
}

/** An address to give to someone else. The host may have opened the app by one that works only for them. */
export function linkTo(path: string): string {
  return (saved.value?.publicUrl ?? location.origin) + path;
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
  if (isSeatOnly()) await refreshProfile();
  // A time zone that the server does not know is no reason to stop anyone playing.
  await changeProfile({ timeZone: deviceTimeZone() }).catch(refreshProfile);
}

/** Call it once the server has ended this device's session. */
export function forgetPlayer(): void {
  adopt(null);
  excuseSignOut();
}

/** A device that cannot name its zone still knows the time, so a zone whose clocks agree with it stands in. */
export function deviceTimeZone(): string {
  const named = new Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (named && named !== 'Etc/Unknown') return named;
  const now = new Date();
  const clockIn = (timeZone?: string): string => now.toLocaleString('en-GB', { timeZone });
  const here = clockIn();
  return ['UTC', ...Intl.supportedValuesOf('timeZone')].find((zone) => clockIn(zone) === here) ?? 'UTC';
}
