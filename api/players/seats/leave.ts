// Whoever sends a turn link also holds its key, so it seats a player only with their leave. All here needs a transaction.
import type { Queries } from '../../core/db/queries.ts';
import type { Caller } from '../../core/http/route.ts';
import { randomToken } from '../../core/secrets.ts';
import { reachableBy } from '../blocks.ts';
import { lockPlayers } from '../lock.ts';
import { deriveKey, endKeys, storeKey } from './keys.ts';

/** The player who would be seated, and the opponent, or the competition, whose link would do it. */
export type Pair = { playerId: string; opponentId: string };

/** The next link will have another key. */
export async function replaceKeys(transaction: Queries, { playerId, opponentId }: Pair): Promise<void> {
  await lockPlayers(transaction, [playerId, opponentId]);
  await transaction.seatLink.updateMany({ where: { playerId, opponentId }, data: { salt: randomToken() } });
  await endKeys(transaction, { playerId, scopeId: opponentId });
}

/** After a block: the members' links that either has had for the other. */
export async function replaceMemberKeys(transaction: Queries, [a, b]: [string, string]): Promise<void> {
  const where = {
    scope: 'member',
    OR: [
      { playerId: a, madeBy: b },
      { playerId: b, madeBy: a },
    ],
  };
  for (const { playerId, scopeId } of await transaction.seatKey.findMany({ where })) {
    await replaceKeys(transaction, { playerId, opponentId: scopeId });
  }
}

export async function setLeave(transaction: Queries, now: Date, pair: Pair, allowed: boolean): Promise<void> {
  if ((await lockPlayers(transaction, [pair.playerId, pair.opponentId])).length > 0) return;
  await transaction.seatLink.upsert({
    where: { playerId_opponentId: pair },
    create: { ...pair, allowed, salt: randomToken(), answeredAt: now },
    update: { allowed, answeredAt: now },
  });
  if (!allowed) await replaceKeys(transaction, pair);
}

/** Every key that seats a player, in any scope, and every key that they have sent. Their leave stands. */
export async function endKeysOf(transaction: Queries, playerId: string): Promise<void> {
  await lockPlayers(transaction, [playerId]);
  await transaction.$executeRaw`
    UPDATE seat_links SET salt = gen_random_uuid() WHERE ${playerId}::uuid IN (player_id, opponent_id)
      OR (player_id, opponent_id) IN (SELECT player_id, scope_id FROM seat_keys WHERE made_by = ${playerId}::uuid)`;
  await endKeys(transaction, {
    OR: [{ playerId }, { scope: 'opponent', scopeId: playerId }, { scope: 'member', madeBy: playerId }],
  });
}

/** For a player who is signed out everywhere: no link may let anyone back in. */
export async function withdrawEveryLeave(transaction: Queries, playerId: string): Promise<void> {
  await transaction.$executeRaw`
    UPDATE seat_links SET allowed = false, salt = gen_random_uuid() WHERE player_id = ${playerId}::uuid`;
  await endKeys(transaction, { playerId });
}

/**
 * The key that the sender's links carry, made from the token that only their device has. Null without the player's
 * leave, and so too after a block, which must look no different.
 */
export async function keyToSend(
  transaction: Queries,
  now: Date,
  sender: Caller,
  playerId: string,
  since: Date,
): Promise<string | null> {
  const opponentId = sender.playerId;
  // This key opens all the two's matches, which is more than a member's link or the link in a mail gives.
  if (sender.seat && sender.seat.scope !== 'opponent') return null;
  await lockPlayers(transaction, [playerId, opponentId]);
  const leave = await transaction.seatLink.findFirst({ where: { playerId, opponentId, allowed: true } });
  if (!leave || !(await transaction.player.count({ where: { id: playerId, ...reachableBy(opponentId) } }))) return null;
  const key = deriveKey(sender.token, leave.salt);
  const grant = { playerId, scope: 'opponent', scopeId: opponentId } as const;
  await storeKey(transaction, now, key, grant, { since, madeBy: sender.seat?.id });
  return key;
}
