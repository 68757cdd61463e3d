import { removeCompetitions } from '../competitions/players-data.ts';
import { DAY, later } from '../core/clock.ts';
import type { Context } from '../core/context.ts';

/** With their actions that is some thousands of rows, so that play is held up only briefly. */
const MATCHES_AT_ONCE = 100;
/** A large backlog is spread over several runs, since a server that is stopping waits for this one. */
const LONGEST_RUN_MS = 5000;

/**
 * Removes the matches and competitions that ended more than `KEEP_MATCHES_DAYS` ago. Players keep their records and ratings. The oldest
 * go first, so that no match is left to name a rematch that is gone.
 */
export async function removeOldMatches(context: Context): Promise<void> {
  const { prisma, clock, settings } = context;
  if (!settings.KEEP_MATCHES_DAYS) return;
  const endedBy = later(clock(), -settings.KEEP_MATCHES_DAYS * DAY);
  const stopAt = performance.now() + LONGEST_RUN_MS;
  const old = await prisma.competition.findMany({
    where: { endedAt: { lte: endedBy } },
    select: { id: true },
    take: MATCHES_AT_ONCE,
  });
  await removeCompetitions(
    context,
    old.map(({ id }) => id),
  );
  let removed: number;
  do {
    removed = await prisma.$executeRaw`
      DELETE FROM matches WHERE id = ANY (ARRAY (
        SELECT id FROM matches WHERE ended_at <= ${endedBy} ORDER BY ended_at LIMIT ${MATCHES_AT_ONCE} FOR UPDATE SKIP LOCKED
      ))`;
  } while (removed === MATCHES_AT_ONCE && performance.now() < stopAt);
}
