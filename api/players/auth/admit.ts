import type { Request, Response } from 'express';
import { HOUR, later } from '../../core/clock.ts';
import type { Context } from '../../core/context.ts';
import { batched } from '../../core/db/batch.ts';
import { isDiskFull } from '../../core/db/errors.ts';
import { direct } from '../../core/db/queries.ts';
import type { Door, Visitor } from '../../core/http/mount.ts';
import { publicOrigin } from '../../core/http/origin.ts';
import { addressOf } from '../../core/http/rate-limits.ts';
import type { Caller, Identity, Route } from '../../core/http/route.ts';
import { Problem } from '../../core/problems.ts';
import { digest, isSameSecret, isUuid } from '../../core/secrets.ts';
import { admitLimited, rateKeyOf } from '../seats/access.ts';
import { HELD_SEATS, heldAt, type StoredSeats } from '../seats/scopes.ts';
import { keepTokens, setSessionCookie, tokensInCookies } from './cookies.ts';
import { expiry } from './sessions.ts';

/** The app names its player here. If the cookie is another's, the request is refused rather than made as them. */
const PLAYER_HEADER = 'Carrom-Player';

export function bearerToken(request: Request): string | undefined {
  return /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1];
}

/** Extending a session on every request would make each read a write. */
const RENEW_AFTER = HOUR;

type Session = Identity & {
  tokenHash: string;
  framed: boolean;
  suspended: boolean;
  lastSeenAt: Date;
  expiresAt: Date;
  seats: StoredSeats;
};

/** The subquery and the LIMIT keep its plan good, as in `loadMatches`. */
const findSession = batched(
  (queries, hashes) => direct(queries)<Session>`
    SELECT id AS "sessionId", player_id AS "playerId", token_hash AS "tokenHash", parent_id IS NOT NULL AS framed,
           last_seen_at AS "lastSeenAt", expires_at AS "expiresAt", (SELECT suspended FROM players WHERE id = player_id),
           ${HELD_SEATS} AS seats
    FROM unnest((SELECT ${hashes}::text[])) wanted, LATERAL (SELECT * FROM sessions WHERE token_hash = wanted LIMIT 1) sessions`,
  ({ tokenHash }) => tokenHash,
);

async function findCaller({ prisma, clock }: Context, token: string): Promise<Caller | null> {
  const now = clock();
  const session = await findSession(prisma, digest(token));
  if (!session || session.expiresAt <= now) return null;
  if (session.suspended) throw new Problem('suspended');
  const seats = heldAt(now, session.seats);
  if (seats?.length === 0) return null;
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
  return { sessionId, playerId, framed, renewed, token, seats };
}

async function callerOf(request: Request, response: Response, context: Context): Promise<Caller | null> {
  const bearer = bearerToken(request);
  if (bearer) return findCaller(context, bearer);
  const tokens = tokensInCookies(request, context);
  let caller: Caller | null = null;
  for (const token of tokens) caller ??= await findCaller(context, token);
  keepTokens(
    response,
    tokens.filter((token) => token !== caller?.token),
  );
  // The app's cookie is renewed with its page. Renewing it here could let Safari cut it to seven days.
  const isDue = caller?.renewed && request.get(PLAYER_HEADER) === undefined;
  if (caller && (isDue || caller.token !== tokens[0])) setSessionCookie(request, response, context, caller.token);
  return caller;
}

/** A deleted player keeps their row, so a player with none has never been in this database. */
async function notSignedIn({ prisma }: Context, id = ''): Promise<Problem> {
  const isUnknown = isUuid(id) && (await prisma.player.count({ where: { id } })) === 0;
  return new Problem(isUnknown ? 'unknown_player' : 'unauthenticated');
}

async function identify(route: Route, request: Request, response: Response, context: Context): Promise<Visitor> {
  const caller = route.access === 'service' ? null : await callerOf(request, response, context);
  if (caller) return { caller, key: rateKeyOf(caller) };
  const { SERVICE_KEY } = context.settings;
  const isHostApp =
    route.access === 'service' && !!SERVICE_KEY && isSameSecret(bearerToken(request) ?? '', SERVICE_KEY);
  return { caller, key: isHostApp ? 'host app' : addressOf(request), isHostApp };
}

async function admitService(
  { isHostApp }: Visitor,
  request: Request,
  { settings, rates, site }: Context,
): Promise<null> {
  if (request.headers.origin) {
    throw new Problem('foreign_origin', 'The service key is for your server. Never send it from a browser.');
  }
  if (isHostApp) {
    site.origin = publicOrigin(request, settings);
    return null;
  }
  await rates.count('strangerRequests', addressOf(request));
  throw new Problem('wrong_service_key', settings.SERVICE_KEY ? undefined : 'This server has no SERVICE_KEY set.');
}

/** Counts the request against its caller, and refuses it unless the route is open to them. */
async function admit(route: Route, visitor: Visitor, request: Request, context: Context): Promise<Caller | null> {
  if (route.access === 'service') return admitService(visitor, request, context);

  const { caller, key } = visitor;
  const expected = route.access === 'anyone' ? undefined : request.get(PLAYER_HEADER);
  if (!caller || (expected && expected !== caller.playerId)) {
    await context.rates.count('strangerRequests', addressOf(request));
    if (route.access === 'anyone') return null;
    throw await notSignedIn(context, expected);
  }
  await context.rates.count('playerRequests', key);
  if (route.access === 'device' && caller.framed) throw new Problem('frame_session');
  const { seats } = caller;
  const params = request.params as Record<string, string>;
  const admitted = seats ? await admitLimited(context.prisma, route, params, { ...caller, seats }) : caller;
  if (route.rate) await context.rates.count(route.rate, key);
  return admitted;
}

export const door: Door = { identify, admit };
