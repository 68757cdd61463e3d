// Mailed codes. One is worked out from its request, so that none is stored, and a mail that is sent twice has the same.
import { createHmac } from 'node:crypto';
import { readCode } from '../../../shared-sim/internal.ts';
import type { Context } from '../../core/context.ts';
import type { MailRequest, Player, Prisma } from '../../core/db/generated/client.ts';
import { lockKey, type Queries } from '../../core/db/queries.ts';
import { limit } from '../../core/limits.ts';
import { Problem } from '../../core/problems.ts';
import { isSameSecret } from '../../core/secrets.ts';
import { isManaged } from '../managed.ts';
import { inboxOf } from './address.ts';

export type Purpose = 'confirm' | 'sign-in' | 'replaced';

const LEAST_CODE = 10_000_000;

/** Eight digits, and never a zero first, which a program that reads a number would lose. */
export function codeFor({ linkSecret }: Context, { id }: MailRequest, playerId: string): string {
  const bytes = createHmac('sha256', linkSecret).update(`mailed code ${id} ${playerId}`).digest();
  return String(LEAST_CODE + (bytes.readUIntBE(0, 6) % (9 * LEAST_CODE)));
}

/** Each of a family's players has a code of their own in the one mail. The first to confirm the address comes first. */
export async function findHolders(queries: Queries, address: string): Promise<Player[]> {
  return queries.player.findMany({ where: { mailbox: { address } }, orderBy: { mailbox: { confirmedAt: 'asc' } } });
}

export const stillWorks = (now: Date): Prisma.MailRequestWhereInput => ({
  expiresAt: { gt: now },
  wrongTries: { lt: limit.mailCodeTries },
});

/** A wrong try counts against every code that it could have hit, so the transaction must commit after one. */
export async function tryCode<Found>(
  transaction: Queries,
  now: Date,
  where: Prisma.MailRequestWhereInput,
  find: (request: MailRequest) => Found | undefined,
): Promise<Found | undefined> {
  const requests = await transaction.mailRequest.findMany({ where: { ...where, ...stillWorks(now) } });
  const found = requests.map(find).find(Boolean);
  if (found) return found;
  const id = { in: requests.map((request) => request.id) };
  await transaction.mailRequest.updateMany({ where: { id }, data: { wrongTries: { increment: 1 } } });
  return undefined;
}

export function isCodeFor(context: Context, request: MailRequest, playerId: string, typed: string): boolean {
  return isSameSecret(readCode(typed), codeFor(context, request, playerId));
}

/** Says whose code it is, and uses up every one that they have been sent. */
export async function takeSignInCode(
  transaction: Queries,
  context: Context,
  address: string,
  typed: string,
): Promise<string | undefined> {
  const where = { inbox: inboxOf(address), address, purpose: 'sign-in' };
  await lockKey(transaction, `inbox ${where.inbox}`);
  const holders = await findHolders(transaction, address);
  const player = await tryCode(transaction, context.clock(), where, (request) =>
    holders.find(({ id }) => !request.usedBy.includes(id) && isCodeFor(context, request, id, typed)),
  );
  if (!player) return undefined;
  // The code may be older than the setting.
  if (isManaged(context.settings, player)) throw new Problem('managed_by_host');
  await transaction.mailRequest.updateMany({ where, data: { usedBy: { push: player.id } } });
  // Mail has just got through.
  await transaction.mailbox.updateMany({ where: { address }, data: { refused: false } });
  return player.id;
}
