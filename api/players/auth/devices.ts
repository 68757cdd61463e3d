import { later, MINUTE } from '../../core/clock.ts';
import type { Context } from '../../core/context.ts';
import { retryOnConflict } from '../../core/db/errors.ts';
import type { Queries } from '../../core/db/queries.ts';
import type { Identity } from '../../core/http/route.ts';
import { limit } from '../../core/limits.ts';
import { inFives, makeCode, parseCode } from '../../core/secrets.ts';
import { lockCaller, lockPlayers } from '../lock.ts';
import type { Device, LinkCode, SignedIn } from '../schemas.ts';
import { storeCode, takeCode } from './one-time-codes.ts';
import { recoverBy } from './recovery.ts';
import { endSessions, findPlayer, startSession } from './sessions.ts';

// In order, since most browsers also claim to be the ones after them.
const BROWSERS = {
  Edge: /Edg/,
  'Samsung Internet': /Samsung/,
  Firefox: /Firefox|FxiOS/,
  Chrome: /Chrome|CriOS/,
  Safari: /WebKit/,
};
const SYSTEMS = {
  iPhone: /iPhone/,
  iPad: /iPad/,
  Android: /Android/,
  Windows: /Windows/,
  Mac: /Mac OS/,
  Linux: /Linux|CrOS/,
};

/** Enough for a player to tell their devices apart. Only our own words are kept, never the header's. */
export function deviceLabel(userAgent = ''): string {
  const [browser, system] = [BROWSERS, SYSTEMS].map(
    (names) => Object.entries(names).find(([, pattern]) => pattern.test(userAgent))?.[0],
  );
  return browser && system ? `${browser} on ${system}` : (browser ?? system ?? 'Another program');
}

export async function listDevices({ prisma, clock }: Context, { playerId, sessionId }: Identity): Promise<Device[]> {
  const sessions = await prisma.session.findMany({
    where: { playerId, parentId: null, expiresAt: { gt: clock() } },
    include: { subscription: { select: { sessionId: true } } },
    orderBy: { createdAt: 'asc' },
  });
  return sessions.map(({ id, label, limited, subscription, createdAt, lastSeenAt }) => ({
    id,
    label,
    ...(limited && { byKey: true as const }),
    current: id === sessionId,
    notifications: subscription !== null,
    createdAt: createdAt.toISOString(),
    lastSeenAt: lastSeenAt.toISOString(),
  }));
}

/** It replaces the device's earlier one: every code that works is one more for a guesser to hit. */
export async function makeLinkCode({ prisma, clock }: Context, { playerId, sessionId }: Identity): Promise<LinkCode> {
  const code = makeCode('link');
  const expiresAt = later(clock(), limit.linkCodeMinutes * MINUTE);
  await prisma.$transaction(async (transaction) => {
    await lockCaller(transaction, playerId);
    await transaction.oneTimeCode.deleteMany({ where: { sessionId, purpose: 'link' } });
    await storeCode(transaction, code, { purpose: 'link', sessionId, expiresAt });
  });
  return { code: inFives(code), expiresAt: expiresAt.toISOString() };
}

async function ownerOf(queries: Queries, { clock, settings }: Context, typed: string): Promise<string | undefined> {
  const link = parseCode(typed, 'link');
  if (link) return (await takeCode(queries, clock(), 'link', link))?.playerId;
  return recoverBy(queries, settings, typed);
}

type NewDevice = { label: string; replaces: Identity | null };

/** Signs a device in as whoever `findOwner` names, ending the session that it `replaces`; null if it names nobody. */
export function signInAs(
  { prisma, clock }: Context,
  { label, replaces }: NewDevice,
  findOwner: (transaction: Queries) => Promise<string | undefined>,
): Promise<SignedIn | null> {
  return retryOnConflict(() =>
    prisma.$transaction(async (transaction) => {
      const playerId = await findOwner(transaction);
      if (!playerId || (await lockPlayers(transaction, [playerId])).length > 0) return null;
      if (replaces) await endSessions(transaction, replaces.playerId, [replaces.sessionId]);
      const token = await startSession(transaction, clock(), { playerId, label });
      return { player: await findPlayer(transaction, playerId), token };
    }),
  );
}

/** With a link code or a recovery code. */
export function signInByCode(context: Context, typed: string, device: NewDevice): Promise<SignedIn | null> {
  return signInAs(context, device, (transaction) => ownerOf(transaction, context, typed));
}
