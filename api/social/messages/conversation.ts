// Reading what has been said. A message names its audience when it is stored, and every read here goes by that.

import type { Prisma } from '../../core/db/generated/client.ts';
import type { Queries } from '../../core/db/queries.ts';
import type { HeldSeat } from '../../core/http/route.ts';
import { LIMITS } from '../../core/limits.ts';
import { nearestLanguage } from '../../core/text/languages.ts';
import { textOf } from '../../core/text/phrases.ts';
import { findSeat, type StoredMatch } from '../../matches/stored-match.ts';
import { listCovered } from '../../players/seats/scopes.ts';
import type { Message, MessagePage, MessagesQuery } from './schemas.ts';

export const WITH_WRITER = { player: { select: { id: true, name: true } } } as const;

export type StoredMessage = Prisma.MessageGetPayload<{ include: typeof WITH_WRITER }>;
export type Reader = { id: string; language: string };

export async function findReader(queries: Queries, id: string): Promise<Reader> {
  const player = await queries.player.findUnique({ where: { id }, select: { locale: true } });
  return { id, language: nearestLanguage(player?.locale) };
}

/** A conversation is named after its first match, and outlasts it. */
export async function conversationOf(queries: Queries, matchId: string): Promise<string> {
  const match = await queries.match.findUnique({ where: { id: matchId }, select: { conversationId: true } });
  return match?.conversationId ?? matchId;
}

export async function carryConversation(transaction: Queries, matchId: string, rematchId: string): Promise<void> {
  const conversationId = await conversationOf(transaction, matchId);
  await transaction.match.updateMany({ where: { id: rematchId }, data: { conversationId } });
}

export function messageFor(reader: Reader, match: StoredMatch, stored: StoredMessage): Message {
  const { id, matchId, seq, player } = stored;
  return {
    id,
    matchId,
    seq,
    player,
    seat: findSeat(match, player.id)?.seat ?? null,
    text: textOf(stored, reader.language),
    phrase: stored.phrase as Message['phrase'],
    unread: stored.unreadBy.includes(reader.id),
    createdAt: stored.createdAt.toISOString(),
  };
}

/** Narrows a query to what a seat taken by key may read: what has been written in its matches since. */
export async function heardBy(queries: Queries, seat?: HeldSeat): Promise<Prisma.MessageWhereInput> {
  return seat ? { createdAt: { gte: seat.takenAt }, matchId: { in: await listCovered(queries, [seat]) } } : {};
}

/** Null if there is none such, it is deleted, or the player was not there to hear it. */
export function findMessage(queries: Queries, id: string, playerId: string): Promise<StoredMessage | null> {
  return queries.message.findFirst({
    where: { id, deletedAt: null, audience: { has: playerId } },
    include: WITH_WRITER,
  });
}

export async function listMessages(
  queries: Queries,
  match: StoredMatch,
  playerId: string,
  { cursor, limit, order }: MessagesQuery,
  seat?: HeldSeat,
): Promise<Pick<MessagePage, 'messages' | 'next' | 'deleted'>> {
  const [beyond, direction] = order === 'oldest' ? (['gt', 'asc'] as const) : (['lt', 'desc'] as const);
  const heard = {
    conversationId: await conversationOf(queries, match.id),
    audience: { has: playerId },
    AND: await heardBy(queries, seat),
  };
  const rows = await queries.message.findMany({
    where: {
      ...heard,
      deletedAt: null,
      createdAt: cursor === undefined ? undefined : { [beyond]: new Date(Number(cursor)) },
    },
    include: WITH_WRITER,
    orderBy: { createdAt: direction },
    take: limit + 1,
  });
  const deleted = await queries.message.findMany({
    where: { ...heard, deletedAt: { not: null } },
    select: { id: true },
    orderBy: { deletedAt: 'desc' },
    take: LIMITS.pageSize.value,
  });
  const reader = await findReader(queries, playerId);
  return {
    deleted: deleted.map(({ id }) => id),
    messages: rows.slice(0, limit).map((row) => messageFor(reader, match, row)),
    next: rows.length > limit ? String(rows[limit - 1].createdAt.getTime()) : null,
  };
}
