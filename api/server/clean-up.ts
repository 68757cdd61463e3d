import { deleteUnclaimed } from '../account/deletion.ts';
import { DAY, HOUR, later, MINUTE } from '../core/clock.ts';
import type { Context } from '../core/context.ts';
import { limit } from '../core/limits.ts';
import type { MatchContext } from '../matches/change.ts';
import { endKeys } from '../players/seats/keys.ts';

/** A backlog goes in several statements, so that none of them runs out of time or holds up play. */
const ROWS_AT_ONCE = 5000;

async function inBatches(change: (limit: number) => Promise<{ count: number }>): Promise<void> {
  while ((await change(ROWS_AT_ONCE)).count === ROWS_AT_ONCE);
}

/** A clock that is put back leaves rows that would wait, or last, for as long as it jumped. */
async function cutShortWhatIsTooFarOff({ prisma, clock }: Context): Promise<void> {
  const now = clock();
  const [soon, far] = [later(now, limit.linkCodeMinutes * MINUTE + MINUTE), later(now, 2 * DAY)];
  await inBatches((limit) => prisma.job.updateMany({ where: { runAt: { gt: far } }, data: { runAt: now }, limit }));
  await inBatches((limit) => prisma.oneTimeCode.deleteMany({ where: { expiresAt: { gt: soon } }, limit }));
  await inBatches((limit) => prisma.presence.deleteMany({ where: { expiresAt: { gt: soon } }, limit }));
  await inBatches((limit) => prisma.alertQuota.deleteMany({ where: { until: { lte: now } }, limit }));
  await inBatches((limit) => prisma.search.deleteMany({ where: { seenAt: { gt: soon } }, limit }));
  await inBatches((limit) => prisma.rateCounter.deleteMany({ where: { expire: { gt: Date.now() + 2 * DAY } }, limit }));
}

/** Removes rows that have expired. It never removes a match, a seat or an action, and changes no unfinished match. */
export async function cleanUp(context: MatchContext): Promise<void> {
  await cutShortWhatIsTooFarOff(context);
  const { prisma, clock } = context;
  const now = clock();
  const inviteLife = limit.inviteDays * DAY;
  await inBatches((limit) => prisma.session.deleteMany({ where: { expiresAt: { lte: now } }, limit }));
  await inBatches((limit) => prisma.oneTimeCode.deleteMany({ where: { expiresAt: { lte: now } }, limit }));
  await prisma.$transaction((transaction) => endKeys(transaction, { expiresAt: { lte: now } }));
  const oldUses = { sessionId: null, takenAt: { lte: later(now, -limit.seatUseDays * DAY) } };
  await inBatches((limit) => prisma.seatUse.deleteMany({ where: oldUses, limit }));
  await inBatches((limit) => prisma.search.deleteMany({ where: { seenAt: { lte: later(now, -HOUR) } }, limit }));
  // Nobody asks again for word that their address was changed, so that outlasts a mail server's bad week.
  const oldMail = {
    createdAt: { lte: later(now, -DAY) },
    OR: [{ purpose: { not: 'replaced' } }, { address: null }, { createdAt: { lte: later(now, -7 * DAY) } }],
  };
  await inBatches((limit) => prisma.mailRequest.deleteMany({ where: oldMail, limit }));
  // The rate limiter keeps real time.
  await inBatches((limit) => prisma.rateCounter.deleteMany({ where: { expire: { lte: Date.now() } }, limit }));
  await deleteUnclaimed(context);
  const longEnded = { code: { not: null }, endedAt: { lte: later(now, -inviteLife) } };
  // A used invite keeps its token, which gives no seat and still leads its players to their current match.
  const unused = { ...longEnded, inviteToken: { not: null }, seats: { some: { playerId: null } } };
  await inBatches((limit) => prisma.match.updateMany({ where: unused, data: { inviteToken: null }, limit }));
  // Every code that is kept is one more for a guesser to hit.
  await inBatches((limit) =>
    prisma.match.updateMany({
      where: longEnded,
      data: { code: null, rev: { increment: 1 } },
      limit,
    }),
  );
}

/** The embedded database has no background processes, so it does neither of these by itself. */
export async function vacuum({ prisma }: Context): Promise<void> {
  await prisma.$executeRaw`VACUUM (ANALYZE)`;
  await prisma.$executeRaw`CHECKPOINT`;
}
