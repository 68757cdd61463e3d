// A key gives a seat, and only that seat. Only its hash is stored.
import { createHmac } from 'node:crypto';
import { SEAT_KEY_LENGTH } from '../../../common/codes.ts';
import { announcePresence } from '../../core/db/broadcast.ts';
import { Prisma } from '../../core/db/generated/client.ts';
import type { Queries } from '../../core/db/queries.ts';
import { limit } from '../../core/limits.ts';
import { digest } from '../../core/secrets.ts';
import type { Grant } from './scopes.ts';

/**
 * The same key whenever it is asked for with the same two, so that it can be given out again without being kept.
 * `secret` must be random and not in the database. It is hex, since chat apps leave a last "-" or "_" out of a link.
 */
export function deriveKey(secret: string, salt: string): string {
  return createHmac('sha256', secret).update(`seat key ${salt}`).digest('hex').slice(0, SEAT_KEY_LENGTH);
}

type Terms = {
  /** For a scope that leaves out the matches which had ended before then. */
  since?: Date;
  expiresAt?: Date;
  /** The use of a key by which its maker was seated. */
  madeBy?: string;
};

/** Makes a key work. It is safe to repeat. Past the limit, the oldest of its grant ends. Hold the player's lock. */
export async function storeKey(
  transaction: Queries,
  now: Date,
  key: string,
  grant: Grant,
  terms: Terms = {},
): Promise<void> {
  const { since = now } = terms;
  const hash = digest(key);
  const data = { hash, ...grant, ...terms, since, createdAt: now };
  const { count } = await transaction.seatKey.createMany({ data, skipDuplicates: true });
  if (count === 0) {
    await transaction.seatKey.updateMany({ where: { hash, since: { gt: since } }, data: { since } });
    return;
  }
  const surplus = await transaction.seatKey.findMany({
    where: grant,
    orderBy: { createdAt: 'desc' },
    skip: limit.seatKeys,
  });
  if (surplus.length > 0) await endKeys(transaction, { hash: { in: surplus.map((each) => each.hash) } });
}

/** Takes seats away, and closes their sockets. A session that is left with none ends, with its subscription. */
export async function endSeats(transaction: Queries, where: Prisma.SeatUseWhereInput): Promise<void> {
  const uses = await transaction.seatUse.findMany({ where: { AND: [where, { sessionId: { not: null } }] } });
  if (uses.length === 0) return;
  const sessions = uses.map(({ sessionId }) => sessionId as string);
  await transaction.seatUse.updateMany({ where: { id: { in: uses.map(({ id }) => id) } }, data: { sessionId: null } });
  await transaction.session.deleteMany({ where: { id: { in: sessions }, limited: true, seats: { none: {} } } });
  await announcePresence(
    transaction,
    Prisma.sql`DELETE FROM presence WHERE session_id = ANY (${sessions}::uuid[]) RETURNING match_id`,
  );
}

/** Ends keys, and the seats that were taken by them. */
export async function endKeys(transaction: Queries, where: Prisma.SeatKeyWhereInput): Promise<void> {
  await endSeats(transaction, { key: where });
  await transaction.seatKey.deleteMany({ where });
}

/** Whoever had these seats may have been a stranger, who could ask for the other side's key while they sat there. */
export async function endKeysMadeBy(transaction: Queries, where: Grant & { takenAt?: { gte: Date } }): Promise<void> {
  const uses = await transaction.seatUse.findMany({ where, select: { id: true } });
  await endKeys(transaction, { scopeId: where.playerId, madeBy: { in: uses.map(({ id }) => id) } });
}
