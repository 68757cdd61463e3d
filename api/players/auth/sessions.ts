import { randomUUID } from 'node:crypto';
import { DAY, HOUR, later } from '../../core/clock.ts';
import { announcePresence } from '../../core/db/broadcast.ts';
import { Prisma } from '../../core/db/generated/client.ts';
import type { Queries } from '../../core/db/queries.ts';
import { limit } from '../../core/limits.ts';
import { Problem } from '../../core/problems.ts';
import { digest, randomToken } from '../../core/secrets.ts';
import { lockPlayers } from '../lock.ts';
import { forgetMailbox } from '../mail/mailbox.ts';
import type { Player } from '../schemas.ts';
import { withdrawEveryLeave } from '../seats/leave.ts';

export function expiry(now: Date, framed: boolean): Date {
  return later(now, framed ? limit.frameSessionHours * HOUR : limit.sessionDays * DAY);
}

type NewSession = { playerId: string; label: string; parentId?: string | null; limited?: boolean };

/** Signs a device in and returns its token. Past the limit, the least recently used device makes room. It needs a transaction. */
export async function startSession(
  queries: Queries,
  now: Date,
  { playerId, label, parentId = null, limited = false }: NewSession,
): Promise<string> {
  if ((await lockPlayers(queries, [playerId])).length > 0) throw new Problem('player_not_found');
  if (await queries.player.count({ where: { id: playerId, suspended: true } })) throw new Problem('suspended');
  const surplus = await queries.session.findMany({
    where: { playerId, parentId, limited: false },
    orderBy: { lastSeenAt: 'desc' },
    skip: limit.devices - 1,
    select: { id: true },
  });
  const ids = surplus.map(({ id }) => id);
  if (ids.length > 0 && !limited) await endSessions(queries, playerId, ids);

  const token = randomToken();
  await queries.session.create({
    data: {
      id: randomUUID(),
      tokenHash: digest(token),
      playerId,
      parentId,
      label,
      limited,
      createdAt: now,
      lastSeenAt: now,
      expiresAt: expiry(now, parentId !== null),
    },
  });
  return token;
}

/** Ends some of a player's sessions, with their subscriptions, codes and sockets; or all, with their keys and address too. Returns how many. */
export async function endSessions(queries: Queries, playerId: string, ids?: string[]): Promise<number> {
  const { count } = await queries.session.deleteMany({ where: { playerId, id: ids && { in: ids } } });
  if (!ids) {
    await withdrawEveryLeave(queries, playerId);
    await forgetMailbox(queries, playerId);
  }
  await checkSockets(queries, playerId);
  return count;
}

/** Has every node look again at the player's sockets, and close those that may not stay. */
export function checkSockets(queries: Queries, playerId: string): Promise<void> {
  return announcePresence(queries, Prisma.sql`SELECT match_id FROM presence WHERE player_id = ${playerId}::uuid`);
}

export function findPlayer(queries: Queries, id: string): Promise<Player> {
  return queries.player.findUniqueOrThrow({ where: { id }, select: { id: true, name: true } });
}
