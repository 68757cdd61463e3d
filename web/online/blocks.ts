import type { Client } from '../../client/index.ts';

export function setBlocked(client: Client, playerId: string, blocked: boolean): Promise<unknown> {
  return client.request(blocked ? 'PUT' : 'DELETE', `/api/me/blocks/${playerId}`);
}
