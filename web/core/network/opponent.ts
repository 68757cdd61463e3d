import { signal } from '@preact/signals';
import type { Opponent } from '../../../api/matches/schemas.ts';
import type { Client } from '../../../client/internal.ts';
import { ON_RETURN, useAnswer } from './use-answer.ts';

const blocksChanged = signal(0);

/** How the player stands with another. It follows a block that is made or lifted with `setBlocked`, or while away. */
export function useOpponent(client: Client, playerId: string | undefined): Opponent | undefined {
  return useAnswer(
    async () => (playerId ? client.request('GET', '/api/me/opponents/:playerId', { params: { playerId } }) : undefined),
    [playerId, blocksChanged.value],
    ON_RETURN,
  ).answer;
}

export async function setBlocked(client: Client, playerId: string, blocked: boolean): Promise<void> {
  await client.request(blocked ? 'PUT' : 'DELETE', '/api/me/blocks/:playerId', { params: { playerId }, retries: 2 });
  blocksChanged.value++;
}
