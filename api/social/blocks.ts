import { retryOnConflict } from '../core/db/errors.ts';
import type { Queries } from '../core/db/queries.ts';
import { limit } from '../core/limits.ts';
import { Problem } from '../core/problems.ts';
import { because } from '../core/refusals.ts';
import { isUuid } from '../core/secrets.ts';
import { type Change, changeMatch, type MatchContext } from '../matches/change.ts';
import { cancel, giveUpSeat, removeGuest } from '../matches/seating.ts';
import { findSeat, URGENCY } from '../matches/stored-match.ts';
import { lockPlayers } from '../players/lock.ts';
import { endMailKeysBetween } from '../players/mail/mailbox.ts';
import type { Player } from '../players/schemas.ts';
import { replaceKeys, replaceMemberKeys, setLeave } from '../players/seats/leave.ts';

export async function listBlocked(queries: Queries, playerId: string): Promise<Player[]> {
  return queries.player.findMany({
    where: { blockedBy: { some: { playerId } } },
    select: { id: true, name: true },
    orderBy: { name: 'asc' },
  });
}

/** It looks to the other like any decline, withdrawal or change of guests. */
function applyBlock(change: Change, playerId: string, blockedId: string): void {
  const { match } = change;
  const [own, theirs] = [findSeat(match, playerId), findSeat(match, blockedId)];
  if (match.status !== 'open' || !own || !theirs) return;
  if (match.code === null) cancel(change, own);
  else if (own.host) removeGuest(change, own, blockedId);
  else giveUpSeat(change, own);
}

/** Every match that has not started, and in which both have a seat or have one held. */
async function leaveOpenMatches(context: MatchContext, ...pair: [string, string]): Promise<void> {
  const shared = await context.prisma.seat.findMany({
    where: {
      playerId: pair[0],
      urgency: { gt: URGENCY.ended },
      match: { status: 'open', seats: { some: { playerId: pair[1] } } },
    },
  });
  for (const { matchId } of shared) await changeMatch(context, matchId, (change) => applyBlock(change, ...pair));
}

export async function block(context: MatchContext, playerId: string, blockedId: string): Promise<void> {
  if (!isUuid(blockedId)) throw new Problem('player_not_found');
  // A match that is being made for the two either comes first, and is found below, or sees the block.
  await retryOnConflict(() =>
    context.prisma.$transaction(async (transaction) => {
      const deleted = await lockPlayers(transaction, [playerId, blockedId]);
      const blocked = await transaction.player.findUnique({ where: { id: blockedId } });
      if (!blocked || blocked.id === playerId) throw new Problem('player_not_found');
      if ((await transaction.block.count({ where: { playerId, blockedId: { not: blockedId } } })) >= limit.blocks) {
        throw new Problem('limit_reached', because('blocks', { most: limit.blocks }));
      }
      if (deleted.length > 0) return;
      await transaction.block.createMany({ data: { playerId, blockedId }, skipDuplicates: true });
      await endMailKeysBetween(transaction, [playerId, blocked.id]);
      // To the other it looks like a withdrawn leave and a replaced link.
      if (await transaction.seatLink.count({ where: { playerId, opponentId: blocked.id } })) {
        await setLeave(transaction, context.clock(), { playerId, opponentId: blocked.id }, false);
      }
      await replaceKeys(transaction, { playerId: blocked.id, opponentId: playerId });
      await replaceMemberKeys(transaction, [playerId, blocked.id]);
    }),
  );
  await leaveOpenMatches(context, playerId, blockedId);
}

export async function unblock(queries: Queries, playerId: string, blockedId: string): Promise<void> {
  if (isUuid(blockedId)) await queries.block.deleteMany({ where: { playerId, blockedId } });
}
