import { createHmac } from 'node:crypto';
import { later, MINUTE, SECOND } from '../clock.ts';
import type { Context } from '../context.ts';
import { limit } from '../limits.ts';
import type { IceServers } from './schemas.ts';

/** TURN credentials follow the shared-secret scheme of coturn's `use-auth-secret`: the name holds the expiry. */
export function iceServersFor({ settings, clock }: Context, playerId: string): IceServers['iceServers'] {
  const expiry = Math.floor(later(clock(), limit.turnCredentialMinutes * MINUTE).getTime() / SECOND);
  const username = `${expiry}:${playerId}`;
  return settings.ICE_SERVERS.map((url) => {
    if (!url.startsWith('turn')) return { urls: [url] };
    return {
      urls: [url],
      username,
      credential: createHmac('sha1', settings.TURN_SECRET ?? '')
        .update(username)
        .digest('base64'),
    };
  });
}
