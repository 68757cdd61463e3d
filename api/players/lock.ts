import type { Queries } from '../core/db/queries.ts';
import { Problem } from '../core/problems.ts';

/**
 * Makes all that is counted or checked about these players wait its turn, on any node, until the transaction ends. They
 * are taken in one order, so that two cannot deadlock. Returns those who have been deleted.
 */
export async function lockPlayers(transaction: Queries, ids: string[]): Promise<string[]> {
  const players = await transaction.$queryRaw<{ id: string; deleted: boolean }[]>`
    SELECT id, deleted FROM players WHERE id = ANY (${ids}::uuid[]) ORDER BY id FOR NO KEY UPDATE`;
  return players.filter(({ deleted }) => deleted).map(({ id }) => id);
}

/** The caller may have been deleted since their request was let in. */
export async function lockCaller(transaction: Queries, playerId: string): Promise<void> {
  if ((await lockPlayers(transaction, [playerId])).length > 0) throw new Problem('unauthenticated');
}
