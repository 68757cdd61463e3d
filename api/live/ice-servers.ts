import { createHmac } from 'node:crypto';
import { later, MINUTE, SECOND } from '../core/clock.ts';
import { limit } from '../core/limits.ts';
import type { Settings } from '../core/settings.ts';
import type { IceServers } from './schemas.ts';

export type TurnCredentials = { username: string; credential: string };

/** The shared-secret scheme of coturn's `use-auth-secret`: the name holds the expiry. */
export function turnCredentials({ TURN_SECRET = '' }: Settings, now: Date, user: string): TurnCredentials {
  const expiry = Math.floor(later(now, limit.turnCredentialMinutes * MINUTE).getTime() / SECOND);
  const username = `${expiry}:${user}`;
  return { username, credential: createHmac('sha1', TURN_SECRET).update(username).digest('base64') };
}

export function iceServersFor(
  settings: Settings,
  now: Date,
  playerId: string,
  mayRelay: boolean,
): IceServers['iceServers'] {
  return settings.ICE_SERVERS.filter((url) => mayRelay || !url.startsWith('turn')).map((url) => ({
    urls: [url],
    ...(url.startsWith('turn') && turnCredentials(settings, now, playerId)),
  }));
}
