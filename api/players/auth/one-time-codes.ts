import { later, SECOND } from '../../core/clock.ts';
import type { Context } from '../../core/context.ts';
import type { CodePurpose } from '../../core/db/generated/enums.ts';
import type { Queries } from '../../core/db/queries.ts';
import type { Identity } from '../../core/http/route.ts';
import { limit } from '../../core/limits.ts';
import { Problem } from '../../core/problems.ts';
import { digest, randomToken } from '../../core/secrets.ts';
import type { SignedIn, Ticket } from '../schemas.ts';
import { findPlayer, startSession } from './sessions.ts';

export async function storeCode(
  queries: Queries,
  code: string,
  data: { purpose: CodePurpose; sessionId: string; expiresAt: Date },
): Promise<void> {
  await queries.oneTimeCode.create({ data: { hash: digest(code), ...data } });
}

/** Uses a code up and says whose it was. Deleting and reading in one statement lets only one caller have it. */
export async function takeCode(
  queries: Queries,
  now: Date,
  purpose: CodePurpose,
  code: string,
): Promise<Identity | null> {
  const [identity] = await queries.$queryRaw<Identity[]>`
    DELETE FROM one_time_codes code USING sessions session
    WHERE code.hash = ${digest(code)} AND code.purpose = ${purpose}::code_purpose AND code.expires_at > ${now}
      AND session.id = code.session_id
    RETURNING session.player_id AS "playerId", session.id AS "sessionId"`;
  return identity ?? null;
}

/** A ticket goes in a URL, where a session's token must not, so it works once and only briefly. */
export async function issueTicket(context: Context, sessionId: string): Promise<Ticket> {
  const ticket = randomToken();
  const expiresAt = later(context.clock(), limit.ticketSeconds * SECOND);
  await storeCode(context.prisma, ticket, { purpose: 'ticket', sessionId, expiresAt });
  return { ticket, expiresAt: expiresAt.toISOString() };
}

export async function takeTicket(queries: Queries, now: Date, ticket: string): Promise<Identity> {
  const identity = await takeCode(queries, now, 'ticket', ticket);
  if (!identity) throw new Problem('bad_ticket');
  return identity;
}

/** A framed page has no cookies, so it swaps its ticket for a session of its own, which ends with the host's. */
export function openFrameSession({ prisma, clock }: Context, ticket: string): Promise<SignedIn> {
  return prisma.$transaction(async (transaction) => {
    const { playerId, sessionId } = await takeTicket(transaction, clock(), ticket);
    const { parentId, limited } = await transaction.session.findUniqueOrThrow({ where: { id: sessionId } });
    if (limited) throw new Problem('seat_only');
    const token = await startSession(transaction, clock(), {
      playerId,
      label: 'Frame',
      parentId: parentId ?? sessionId,
    });
    return { player: await findPlayer(transaction, playerId), token };
  });
}
