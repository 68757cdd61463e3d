// A player's answer to hearing that a key was used: it was them, or it was not.
import { retryOnConflict } from '../../core/db/errors.ts';
import { Prisma } from '../../core/db/generated/client.ts';
import type { Queries } from '../../core/db/queries.ts';
import { limit } from '../../core/limits.ts';
import { Problem } from '../../core/problems.ts';
import { isUuid } from '../../core/secrets.ts';
import { changeMatch, type MatchContext } from '../../matches/change.ts';
import { strikeOut } from '../../matches/seating.ts';
import { lockPlayers } from '../../players/lock.ts';
import { endKeys, endKeysMadeBy } from '../../players/seats/keys.ts';
import { setLeave } from '../../players/seats/leave.ts';
import { type Grant, matchesOpenedBy, SCOPES, type ScopeName } from '../../players/seats/scopes.ts';
import type { SeatUse } from './schemas.ts';

/** Those not yet answered, the oldest first. Each link has its own limit, so that no sender can bury another's. */
export async function listUses(queries: Queries, playerId: string): Promise<SeatUse[]> {
  const where = { playerId, answered: false };
  const links = await queries.seatUse.groupBy({ by: ['scope', 'scopeId'], where });
  const uses: SeatUse[] = [];
  for (const { scope, scopeId } of links) {
    const name = await SCOPES[scope as ScopeName].nameOf(queries, scopeId);
    const rows = await queries.seatUse.findMany({
      where: { ...where, scope, scopeId },
      orderBy: { takenAt: 'asc' },
      take: limit.pageSize,
    });
    const link = { scope: scope as ScopeName, id: scopeId, name };
    uses.push(...rows.map(({ id, label, takenAt }) => ({ id, link, label, takenAt: takenAt.toISOString() })));
  }
  return uses;
}

async function findUse(queries: Queries, playerId: string, id: string): Promise<{ grant: Grant; takenAt: Date }> {
  const use = isUuid(id) && (await queries.seatUse.findFirst({ where: { id, playerId } }));
  if (!use) throw new Problem('seat_use_not_found');
  return { grant: { playerId, scope: use.scope as ScopeName, scopeId: use.scopeId }, takenAt: use.takenAt };
}

/** That use of a link, and those before it, were the player's own. */
export async function confirmUse(queries: Queries, playerId: string, id: string): Promise<void> {
  const { grant, takenAt } = await findUse(queries, playerId, id);
  await queries.seatUse.updateMany({ where: { ...grant, takenAt: { lte: takenAt } }, data: { answered: true } });
}

/**
 * A match that was given up was decided by whoever gave it up. Any other, ended or not, by all who moved in it. Without
 * a move a seat can still begin a match that the player never shoots in, or make them lose on time: it starts the shot
 * clock, and their alerts are held back while it looks on.
 */
async function findDecided(queries: Queries, { playerId, scope, scopeId }: Grant, from: Date): Promise<string[]> {
  const denied = Prisma.sql`seat_uses.player_id = ${playerId}::uuid AND seat_uses.scope = ${scope}
    AND seat_uses.scope_id = ${scopeId}::uuid AND taken_at >= ${from}`;
  const touched = Prisma.sql`
    SELECT matches.id FROM seats, LATERAL (SELECT * FROM matches WHERE id = seats.match_id LIMIT 1) matches
    WHERE seats.player_id = ${playerId}::uuid AND status <> 'cancelled' AND (ended_at IS NULL OR ended_at >= ${from}) AND (
      (seats.linked_by = ${scopeId}::uuid AND NOT seats.has_shot)
      OR (state->'result'->>'reason' = 'time' AND (state->'result'->>'winner')::int <> seats.seat % 2
        AND EXISTS (SELECT FROM seat_uses WHERE ${denied} AND NOT answered))
      OR EXISTS (SELECT FROM actions JOIN seat_uses ON seat_uses.id = seat_use
        WHERE actions.match_id = matches.id AND seat_use IS NOT NULL AND ${denied}
          AND (actions.seq = matches.seq OR coalesce(state->'result'->>'reason', '') NOT IN ('resigned', 'left'))))`;
  // Those are few, and asking whether a key opened a match costs far more.
  const rows = await queries.$queryRaw<{ id: string }[]>`
    SELECT matches.id FROM ${matchesOpenedBy(denied)} WHERE matches.id = ANY (ARRAY (${touched}))`;
  return rows.map(({ id }) => id);
}

/** That use of a link, and those after it, were someone else's. Returns the matches struck out. It is safe to repeat. */
export async function denyUse(context: MatchContext, playerId: string, id: string): Promise<string[]> {
  const { prisma, clock } = context;
  const { grant, takenAt } = await findUse(prisma, playerId, id);
  await retryOnConflict(() =>
    prisma.$transaction(async (transaction) => {
      if (grant.scope === 'opponent' || grant.scope === 'member')
        await setLeave(transaction, clock(), { playerId, opponentId: grant.scopeId }, false);
      await lockPlayers(transaction, [playerId]);
      // Whoever has a mail has its links to other matches too.
      await endKeys(transaction, grant.scope === 'mail' ? { playerId, scope: 'mail' } : grant);
      await endKeysMadeBy(transaction, { ...grant, takenAt: { gte: takenAt } });
    }),
  );
  const decided = await findDecided(prisma, grant, takenAt);
  for (const matchId of decided) await changeMatch(context, matchId, (change) => strikeOut(change, playerId));
  // Last, so that a denial which was cut short is still there to be made again.
  await prisma.seatUse.updateMany({ where: { ...grant, takenAt: { gte: takenAt } }, data: { answered: true } });
  return decided;
}
