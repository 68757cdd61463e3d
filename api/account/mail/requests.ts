// Asking for a mail about an address. The limits here hold even with RATE_LIMITS off, since they guard other people.
import { randomUUID } from 'node:crypto';
import { DAY, HOUR, later } from '../../core/clock.ts';
import type { Context } from '../../core/context.ts';
import { retryOnConflict } from '../../core/db/errors.ts';
import type { Prisma } from '../../core/db/generated/client.ts';
import { lockKey, type Queries } from '../../core/db/queries.ts';
import type { Identity } from '../../core/http/route.ts';
import { queueJobs } from '../../core/jobs/outbox.ts';
import { limit } from '../../core/limits.ts';
import { Problem } from '../../core/problems.ts';
import { tooManyTries } from '../../core/refusals.ts';
import { digest } from '../../core/secrets.ts';
import { requestJob } from '../../notifications/mail/transport.ts';
import { lockCaller } from '../../players/lock.ts';
import { inboxOf } from '../../players/mail/address.ts';
import { findHolders, type Purpose } from '../../players/mail/codes.ts';
import { forgetRequests } from '../../players/mail/mailbox.ts';
import { isManaged } from '../../players/managed.ts';

const NOBODY = '00000000-0000-0000-0000-000000000000';

/** In place of the inbox, for a request that uses up none of its limit. */
export const UNCOUNTED = '';

const PERIODS = [
  [limit.mailCodesPerHour, HOUR],
  [limit.mailCodesPerDay, DAY],
];

/** How long until there may be another like these, in milliseconds; 0 for now. */
async function waitFor(transaction: Queries, now: Date, where: Prisma.MailRequestWhereInput): Promise<number> {
  const newest = await transaction.mailRequest.findMany({
    where,
    orderBy: { createdAt: 'desc' },
    take: limit.mailCodesPerDay,
  });
  const ends = PERIODS.map(([most, period]) => newest[most - 1] && later(newest[most - 1].createdAt, period));
  return Math.max(0, ...ends.map((end) => (end ? end.getTime() - now.getTime() : 0)));
}

type Wanted = { purpose: Purpose; address: string; keyHash?: string } & Partial<Identity>;

/** Past the inbox's limit it is kept but never sent, since any other answer would tell of other people's requests. */
export async function requestMail(transaction: Queries, now: Date, wanted: Wanted, readerId?: string): Promise<void> {
  const inbox = inboxOf(wanted.address);
  await lockKey(transaction, `inbox ${inbox}`);
  const hasRoom = (await waitFor(transaction, now, { inbox, purpose: wanted.purpose })) === 0;
  // With no reader it does all the same work, so that the time taken tells nothing.
  const address = readerId ? wanted.address : null;
  const data = { ...wanted, id: randomUUID(), inbox: hasRoom ? inbox : UNCOUNTED, address, createdAt: now };
  const { count } = await transaction.mailRequest.createMany({ data, skipDuplicates: true });
  if (hasRoom && count > 0) await queueJobs(transaction, [requestJob(data.id, readerId ?? NOBODY)], now);
}

export async function askToConfirm(
  context: Context,
  { playerId, sessionId }: Identity,
  address: string,
): Promise<void> {
  const { prisma, settings, clock } = context;
  await retryOnConflict(() =>
    prisma.$transaction(async (transaction) => {
      await lockCaller(transaction, playerId);
      const player = await transaction.player.findUniqueOrThrow({ where: { id: playerId } });
      if (isManaged(settings, player)) throw new Problem('managed_by_host');
      const own = { playerId, purpose: 'confirm' } as const;
      const waitMs = await waitFor(transaction, clock(), own);
      if (waitMs > 0) throw tooManyTries(waitMs);
      // They may have mistyped the one before. A second code for the same address leaves the first, which may be on its way.
      await forgetRequests(transaction, { ...own, address: { not: address } });
      await requestMail(transaction, clock(), { ...own, sessionId, address }, playerId);
    }),
  );
  context.wakeWorker();
}

/** The worker is left to find it, so that the answer does not wait on the sending. */
export async function askToSignIn({ prisma, settings, clock }: Context, address: string, key?: string): Promise<void> {
  const reader = (await findHolders(prisma, address)).find((player) => !isManaged(settings, player));
  const wanted = { purpose: 'sign-in', address, keyHash: key && digest(`${address} ${key}`) } as const;
  await retryOnConflict(() =>
    prisma.$transaction((transaction) => requestMail(transaction, clock(), wanted, reader?.id)),
  );
}
