// What players have written, for the operator to read and delete.
import type { Queries } from '../core/db/queries.ts';
import { Problem } from '../core/problems.ts';
import { isUuid } from '../core/secrets.ts';
import { textOf } from '../core/text/phrases.ts';
import { changeMatch } from '../matches/change.ts';
import { deleteMessage } from '../social/messages/delete.ts';
import { deleteWords } from '../social/question.ts';
import { type AdminContext, logAct } from './acts.ts';

export type ListedMessage = { id: string; matchId: string; createdAt: string; text: string };

/** The newest first. */
export async function listWritten(queries: Queries, take: number, playerId: string): Promise<ListedMessage[]> {
  const rows = await queries.message.findMany({
    where: { playerId, deletedAt: null },
    orderBy: { createdAt: 'desc' },
    take,
  });
  return rows.map((row) => ({
    id: row.id,
    matchId: row.matchId,
    createdAt: row.createdAt.toISOString(),
    text: textOf(row, 'en'),
  }));
}

export async function removeMessage(context: AdminContext, id: string): Promise<boolean> {
  const message = isUuid(id) && (await context.prisma.message.findUnique({ where: { id } }));
  if (!message)
    throw new Problem(
      'message_not_found',
      `No message has the id "${id}". "carrom admin messages" and "reports" give ids.`,
    );
  const { playerId, matchId } = message;
  return deleteMessage(context, message, (transaction) =>
    logAct(transaction, context, { act: 'delete-message', playerId, matchId }),
  );
}

/** The winner's question, and its answer with it. */
export async function removeQuestion(context: AdminContext, matchId: string): Promise<boolean> {
  const { value } = await changeMatch(context, matchId, (change) => {
    const writers = change.match.seats.filter((seat) => deleteWords(change, seat));
    for (const { playerId } of writers) {
      const entry = { act: 'delete-question', playerId: playerId as string, matchId } as const;
      change.writes.push((transaction) => logAct(transaction, context, entry));
    }
    return writers.length > 0;
  });
  return value;
}
