// A player's confirmed address, and all that is kept with it.
import type { Context } from '../../core/context.ts';
import type { Mailbox, Prisma } from '../../core/db/generated/client.ts';
import type { Queries } from '../../core/db/queries.ts';
import { lockPlayers } from '../lock.ts';
import { endKeys } from '../seats/keys.ts';
import { inboxOf } from './address.ts';

export function mailStateOf(mailbox: Mailbox | null): 'none' | 'on' | 'off' | 'refused' {
  if (!mailbox) return 'none';
  if (mailbox.refused) return 'refused';
  return mailbox.turns ? 'on' : 'off';
}

/** The links and codes that were mailed to it end too. It needs a transaction. Returns what there was. */
export async function dropMailbox(transaction: Queries, playerId: string): Promise<Mailbox | null> {
  await lockPlayers(transaction, [playerId]);
  const mailbox = await transaction.mailbox.findUnique({ where: { playerId } });
  if (!mailbox) return null;
  // First, since a mail that is being sent holds this row while it stores its keys.
  await transaction.mailbox.deleteMany({ where: { playerId } });
  await endKeys(transaction, { playerId, scope: 'mail' });
  const { address } = mailbox;
  if (!(await transaction.mailbox.count({ where: { address } })))
    await forgetRequests(transaction, { inbox: inboxOf(address), address, purpose: 'sign-in' });
  return mailbox;
}

/** Their codes end, and they are not sent. They stay without their address, to be counted. */
export async function forgetRequests(queries: Queries, where: Prisma.MailRequestWhereInput): Promise<void> {
  await queries.mailRequest.updateMany({ where, data: { address: null } });
}

/** As `dropMailbox`, with every other address that is kept for them. */
export async function forgetMailbox(transaction: Queries, playerId: string): Promise<void> {
  await dropMailbox(transaction, playerId);
  await forgetRequests(transaction, { playerId });
}

/** After a block: the links that either has been mailed to a match with the other. */
export async function endMailKeysBetween(transaction: Queries, pair: [string, string]): Promise<void> {
  const keys = await transaction.$queryRaw<{ hash: string }[]>`
    SELECT hash FROM seat_keys JOIN seats ON match_id = scope_id AND seats.player_id <> seat_keys.player_id
    WHERE scope = 'mail' AND seat_keys.player_id = ANY (${pair}::uuid[]) AND seats.player_id = ANY (${pair}::uuid[])`;
  if (keys.length > 0) await endKeys(transaction, { hash: { in: keys.map(({ hash }) => hash) } });
}

type Visit = { playerId: string | null; matchId: string; visible: boolean };

/** A player who opens a match needs no mail about what has happened in it so far. */
export async function noteSeen(
  { prisma, settings, clock }: Context,
  { playerId, matchId, visible }: Visit,
): Promise<void> {
  if (!settings.SMTP_URL || !playerId || !visible) return;
  await prisma.$executeRaw`
    INSERT INTO known_turns (player_id, match_id, known_at)
    SELECT player_id, ${matchId}::uuid, ${clock()} FROM mailboxes WHERE player_id = ${playerId}::uuid FOR KEY SHARE
    ON CONFLICT (player_id, match_id) DO UPDATE SET known_at = excluded.known_at`;
}

export async function exportMailbox(queries: Queries, playerId: string): Promise<{ email?: object }> {
  const mailbox = await queries.mailbox.findUnique({
    where: { playerId },
    omit: { playerId: true, sendingUntil: true },
    include: { known: { omit: { playerId: true } } },
  });
  const requests = await queries.mailRequest.findMany({
    where: { playerId, address: { not: null } },
    select: { purpose: true, address: true, createdAt: true },
  });
  return mailbox || requests.length > 0 ? { email: { ...mailbox, requests } } : {};
}
