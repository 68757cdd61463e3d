import { randomInt } from 'node:crypto';
import { later, SECOND } from '../core/clock.ts';
import { retryOnConflict } from '../core/db/errors.ts';
import { lockKey, type Queries } from '../core/db/queries.ts';
import { limit } from '../core/limits.ts';
import { Problem } from '../core/problems.ts';
import { requireRoomForMatch } from '../matches/admission.ts';
import type { MatchContext } from '../matches/change.ts';
import { insertMatch } from '../matches/create.ts';
import type { MatchOptions } from '../matches/schemas.ts';
import { loadMatch } from '../matches/store.ts';
import { hasEnded, type StoredMatch } from '../matches/stored-match.ts';
import { reachableBy } from '../players/blocks.ts';
import { lockCaller } from '../players/lock.ts';

const QUICK_MATCH: MatchOptions = {
  rules: 'classic',
  format: 'one-board',
  pace: 'live',
  turnDays: null,
  guide: 'full',
};

/** One pairing or withdrawal at a time across all nodes, so that nobody is paired twice or after cancelling. */
function inTurn<Value>({ prisma }: MatchContext, work: (transaction: Queries) => Promise<Value>): Promise<Value> {
  return retryOnConflict(() =>
    prisma.$transaction(async (transaction) => {
      await lockKey(transaction, 'pairing');
      return work(transaction);
    }),
  );
}

/** The match that an earlier poll was given, for as long as it is being played live. */
async function matchFound(transaction: Queries, playerId: string): Promise<StoredMatch | null> {
  const search = await transaction.search.findUnique({ where: { playerId } });
  const match = search?.matchId ? await loadMatch(transaction, search.matchId) : null;
  return match && !hasEnded(match) && match.pace === 'live' ? match : null;
}

/** Joins the queue or stays in it. A player who stops polling is absent, and soon cannot be paired. */
export function search(context: MatchContext, playerId: string): Promise<StoredMatch | null> {
  return inTurn(context, async (transaction) => {
    const found = await matchFound(transaction, playerId);
    if (found) return found;
    await lockCaller(transaction, playerId);
    await requireRoomForMatch(transaction, playerId);

    const now = context.clock();
    const lapsed = later(now, -limit.searchSeconds * SECOND);
    await transaction.search.deleteMany({
      where: { playerId, OR: [{ matchId: { not: null } }, { seenAt: { lte: lapsed } }] },
    });
    await transaction.search.upsert({
      where: { playerId },
      create: { playerId, since: now, seenAt: now },
      update: { seenAt: now },
    });

    const partner = await transaction.search.findFirst({
      where: {
        playerId: { not: playerId },
        matchId: null,
        seenAt: { gt: lapsed },
        player: reachableBy(playerId),
      },
      orderBy: { since: 'asc' },
    });
    if (!partner) return null;

    const pair = randomInt(2) ? [playerId, partner.playerId] : [partner.playerId, playerId];
    const seats = pair.map((id, seat) => ({ playerId: id, host: seat === 0 }));
    const match = await insertMatch(transaction, context, { options: QUICK_MATCH, seats, origin: 'quick' }).catch(
      (error: unknown) => (error instanceof Problem ? null : Promise.reject(error)),
    );
    if (!match) {
      // They have just left, blocked this player or run out of room. If they can still play, their next poll says so.
      await transaction.search.deleteMany({ where: { playerId: partner.playerId } });
      return null;
    }
    await transaction.search.updateMany({ where: { playerId: { in: pair } }, data: { matchId: match.id } });
    return match;
  });
}

/** Leaves the queue. If it is too late for that, returns the match. */
export function stopSearching(context: MatchContext, playerId: string): Promise<StoredMatch | null> {
  return inTurn(context, async (transaction) => {
    const found = await matchFound(transaction, playerId);
    if (!found) await transaction.search.deleteMany({ where: { playerId } });
    return found;
  });
}
