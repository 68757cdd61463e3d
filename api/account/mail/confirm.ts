import type { Context } from '../../core/context.ts';
import { retryOnConflict } from '../../core/db/errors.ts';
import { lockKey, type Queries } from '../../core/db/queries.ts';
import type { Identity } from '../../core/http/route.ts';
import { limit } from '../../core/limits.ts';
import { Problem } from '../../core/problems.ts';
import { because } from '../../core/refusals.ts';
import { queueLateWarnings } from '../../notifications/mail/late-warnings.ts';
import { lockCaller } from '../../players/lock.ts';
import { inboxOf } from '../../players/mail/address.ts';
import { isCodeFor, tryCode } from '../../players/mail/codes.ts';
import { forgetRequests } from '../../players/mail/mailbox.ts';
import { removeAddress } from './remove.ts';
import { UNCOUNTED } from './requests.ts';

type Confirmed = { playerId: string; address: string; origin: string };

async function keepAddress(transaction: Queries, now: Date, { playerId, address, origin }: Confirmed): Promise<void> {
  await lockKey(transaction, `inbox ${inboxOf(address)}`);
  const others = await transaction.mailbox.count({ where: { address, playerId: { not: playerId } } });
  if (others >= limit.playersPerAddress) {
    throw new Problem('limit_reached', because('sharedAddress', { most: limit.playersPerAddress }));
  }
  const old = await transaction.mailbox.findUnique({ where: { playerId } });
  if (old && old.address !== address) await removeAddress(transaction, now, playerId);
  await transaction.mailbox.upsert({
    where: { playerId },
    create: { playerId, address, origin, confirmedAt: now },
    update: { origin, turns: true },
  });
  await transaction.mailbox.updateMany({ where: { address }, data: { refused: false } });
  await queueLateWarnings(transaction, now, playerId);
}

/** Only on the device that asked, so that whoever is sent a code by mistake can do nothing with it. */
export async function confirmAddress(
  context: Context,
  { playerId, sessionId }: Identity,
  typed: string,
  origin: string,
): Promise<void> {
  const { prisma, clock } = context;
  const own = { playerId, purpose: 'confirm', address: { not: null } };
  const isRight = await retryOnConflict(() =>
    prisma.$transaction(async (transaction) => {
      await lockCaller(transaction, playerId);
      const address = await tryCode(transaction, clock(), { ...own, sessionId }, (request) =>
        isCodeFor(context, request, playerId, typed) ? request.address : undefined,
      );
      if (!address) return false;
      // The inbox wanted these, so they are no flood, and a large family can all confirm it in one sitting.
      await transaction.mailRequest.updateMany({ where: { ...own, address }, data: { inbox: UNCOUNTED } });
      await forgetRequests(transaction, own);
      await keepAddress(transaction, clock(), { playerId, address, origin });
      return true;
    }),
  );
  if (!isRight) throw new Problem('code_not_found');
  context.wakeWorker();
}
