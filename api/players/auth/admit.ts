import { parseCookie } from 'cookie';
import type { Request, Response } from 'express';
import { DAY, HOUR, later } from '../../core/clock.ts';
import type { Context } from '../../core/context.ts';
import { batched } from '../../core/db/batch.ts';
import { isDiskFull } from '../../core/db/errors.ts';
import { direct } from '../../core/db/queries.ts';
import { isFromOurPages, isOnHttps } from '../../core/http/origin.ts';
import { addressOf } from '../../core/http/rate-limits.ts';
import type { Caller, Identity, Route } from '../../core/http/route.ts';
import { limit } from '../../core/limits.ts';
import { Problem } from '../../core/problems.ts';
import { digest, isSameSecret } from '../../core/secrets.ts';
import { expiry } from './sessions.ts';

export const SESSION_COOKIE = 'carrom_session';

export function bearerToken(request: Request): string | undefined {
  return /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1];
}

/** Another site's pages get no cookie, and any that they send is ignored. */
export function setSessionCookie(request: Request, response: Response, { settings }: Context, token: string): void {
  if (!isFromOurPages(request, settings)) return;
  response.cookie(SESSION_COOKIE, token, {
    httpOnly: true,
    sameSite: 'lax',
    // A browser on plain http would drop a Secure cookie.
    secure: isOnHttps(request, settings),
    maxAge: limit.sessionDays * DAY,
  });
}

/** Extending a session on every request would make each read a write. */
const RENEW_AFTER = HOUR;

type Session = Identity & { tokenHash: string; framed: boolean; suspended: boolean; lastSeenAt: Date; expiresAt: Date };

/** The subquery and the LIMIT keep its plan good, as in `loadMatches`. */
const findSession = batched(
  (queries, hashes) => direct(queries)<Session>`
    SELECT id AS "sessionId", player_id AS "playerId", token_hash AS "tokenHash", parent_id IS NOT NULL AS framed,
           last_seen_at AS "lastSeenAt", expires_at AS "expiresAt", (SELECT suspended FROM players WHERE id = player_id)
    FROM unnest((SELECT ${hashes}::text[])) wanted, LATERAL (SELECT * FROM sessions WHERE token_hash = wanted LIMIT 1) sessions`,
  ({ tokenHash }) => tokenHash,
);

async function findCaller({ prisma, clock }: Context, token: string): Promise<Caller | null> {
  const now = clock();
  const session = await findSession(prisma, digest(token));
  if (!session || session.expiresAt <= now) return null;
  if (session.suspended) throw new Problem('suspended');
  const { sessionId, playerId, framed } = session;
  const renewed = session.lastSeenAt <= later(now, -RENEW_AFTER);
  if (renewed) {
    await prisma.session
      .updateMany({
        where: { id: sessionId },
        data: { lastSeenAt: now, expiresAt: expiry(now, framed) },
      })
      .catch((error: unknown) => {
        // It can wait, and the caller may only want to read.
        if (!isDiskFull(error)) throw error;
      });
  }
  return { sessionId, playerId, framed, renewed, token };
}

async function identify(request: Request, response: Response, context: Context): Promise<Caller | null> {
  const bearer = bearerToken(request);
  if (bearer) return findCaller(context, bearer);
  if (!isFromOurPages(request, context.settings)) return null;
  const cookie = parseCookie(request.headers.cookie ?? '')[SESSION_COOKIE];
  const caller = cookie ? await findCaller(context, cookie) : null;
  if (caller?.renewed) setSessionCookie(request, response, context, caller.token);
  return caller;
}

async function admitService(request: Request, { settings, rates }: Context): Promise<void> {
  if (request.headers.origin) {
    throw new Problem('foreign_origin', 'The service key is for your server. Never send it from a browser.');
  }
  if (settings.SERVICE_KEY && isSameSecret(bearerToken(request) ?? '', settings.SERVICE_KEY)) return;
  await rates.count('strangerRequests', addressOf(request));
  throw new Problem('wrong_service_key', settings.SERVICE_KEY ? undefined : 'This server has no SERVICE_KEY set.');
}

/** Finds out who is calling, counts the request against them, and refuses it unless the route is open to them. */
export async function admit(
  route: Route,
  request: Request,
  response: Response,
  context: Context,
): Promise<Caller | null> {
  if (route.access === 'service') await admitService(request, context);
  if (route.access === 'service' || route.access === 'probe') return null;

  const caller = await identify(request, response, context);
  if (!caller) {
    await context.rates.count('strangerRequests', addressOf(request));
    if (route.access === 'anyone') return null;
    throw new Problem('unauthenticated');
  }
  await context.rates.count('playerRequests', caller.playerId);
  if (route.access === 'device' && caller.framed) throw new Problem('frame_session');
  if (route.rate) await context.rates.count(route.rate, caller.playerId);
  return caller;
}
