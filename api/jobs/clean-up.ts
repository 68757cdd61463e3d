import { DAY, HOUR, later } from '../clock.ts';
import type { Context } from '../context.ts';
import { limit } from '../limits.ts';

/** Removes rows that have expired. It never removes a match, a seat or an action, and changes no unfinished match. */
export async function cleanUp({ prisma, clock }: Context): Promise<void> {
  const now = clock();
  await prisma.session.deleteMany({ where: { expiresAt: { lte: now } } });
  await prisma.oneTimeCode.deleteMany({ where: { expiresAt: { lte: now } } });
  await prisma.search.deleteMany({ where: { seenAt: { lte: later(now, -HOUR) } } });
  // The rate limiter keeps real time.
  await prisma.rateCounter.deleteMany({ where: { expire: { lte: Date.now() } } });
  // Every code that is kept is one more for a guesser to hit.
  await prisma.match.updateMany({
    where: { code: { not: null }, endedAt: { lte: later(now, -limit.inviteDays * DAY) } },
    data: { code: null, rev: { increment: 1 } },
  });
}

/** The embedded database has no background processes, so it does neither of these by itself. */
export async function vacuum({ prisma }: Context): Promise<void> {
  await prisma.$executeRaw`VACUUM (ANALYZE)`;
  await prisma.$executeRaw`CHECKPOINT`;
}
