import type { Context } from '../core/context.ts';
import { publish } from '../core/db/broadcast.ts';
import type { Queries } from '../core/db/queries.ts';
import { Problem } from '../core/problems.ts';
import { type StoredMatch, seatOf } from '../matches/stored-match.ts';
import { isHeard } from '../players/blocks.ts';
import type { Reaction } from './schemas.ts';

export async function listReactions(queries: Queries, matchId: string): Promise<Reaction[]> {
  const rows = await queries.reaction.findMany({
    where: { matchId },
    select: { seq: true, seat: true, emoji: true },
    orderBy: [{ seq: 'asc' }, { seat: 'asc' }],
  });
  return rows as Reaction[];
}

/** Each seat has one reaction to a shot, and a new one replaces it. */
export async function react(
  { prisma }: Context,
  match: StoredMatch,
  playerId: string,
  { seq, emoji }: Omit<Reaction, 'seat'>,
): Promise<void> {
  if (seq < 1 || seq > match.seq) throw new Problem('no_such_action');
  if (!(await isHeard(prisma, playerId, match.seats))) return;
  const key = { matchId: match.id, seq, seat: seatOf(match, playerId).seat };
  await prisma.$transaction(async (transaction) => {
    await transaction.reaction.upsert({
      where: { matchId_seq_seat: key },
      create: { ...key, emoji },
      update: { emoji },
    });
    const messages = [{ type: 'reaction', seq, seat: key.seat, emoji } as const];
    await publish(transaction, { kind: 'messages', matchId: match.id, messages });
  });
}
