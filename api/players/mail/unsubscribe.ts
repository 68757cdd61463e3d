// The link that stops turn mail. It holds its player and a hash of their address, sealed, and does nothing else.
import { createHash } from 'node:crypto';
import type { Context } from '../../core/context.ts';
import type { Mailbox } from '../../core/db/generated/client.ts';
import { Problem } from '../../core/problems.ts';
import { seal, unseal } from '../../core/seal.ts';

const HALF = 16;

export function unsubscribeToken(
  { linkSecret }: Pick<Context, 'linkSecret'>,
  { playerId, address }: Pick<Mailbox, 'playerId' | 'address'>,
): string {
  const hash = createHash('sha256').update(address).digest().subarray(0, HALF);
  return seal(linkSecret, Buffer.concat([Buffer.from(playerId.replaceAll('-', ''), 'hex'), hash]));
}

/** A link that was sent to an address which the player no longer has finds nothing left to stop. */
export async function unsubscribe(context: Context, token: string): Promise<void> {
  const { prisma, linkSecret } = context;
  const bytes = unseal(linkSecret, token);
  if (bytes?.length !== 2 * HALF) throw new Problem('link_not_found');
  const mailbox = await prisma.mailbox.findUnique({ where: { playerId: bytes.toString('hex', 0, HALF) } });
  if (!mailbox || unsubscribeToken(context, mailbox) !== token) return;
  await prisma.mailbox.updateMany({ where: { playerId: mailbox.playerId }, data: { turns: false } });
}
