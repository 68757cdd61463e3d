import type { Request, Response } from 'express';
import type { Context } from '../../core/context.ts';
import type { Door, Visitor } from '../../core/http/mount.ts';
import { publicOrigin } from '../../core/http/origin.ts';
import { addressOf } from '../../core/http/rate-limits.ts';
import type { Caller, Route } from '../../core/http/route.ts';
import { Problem } from '../../core/problems.ts';
import { isSameSecret, isUuid } from '../../core/secrets.ts';
import { admitLimited, rateKeyOf } from '../seats/access.ts';
import { findCaller, recallCaller } from './callers.ts';
import { keepTokens, setSessionCookie, tokensInCookies } from './cookies.ts';

/** The app names its player here. If the cookie is another's, the request is refused rather than made as them. */
const PLAYER_HEADER = 'Carrom-Player';

export function bearerToken(request: Request): string | undefined {
  return /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1];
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

/** With several tokens, the end of one would make the caller someone else, so they are looked up. */
function recall(route: Route, request: Request, context: Context): Caller | undefined {
  const bearer = bearerToken(request);
  const tokens = bearer ? [bearer] : tokensInCookies(request, context);
  if (tokens.length !== 1) return undefined;
  return recallCaller(context, tokens[0], async () => {
    await admit(route, { caller: null, key: addressOf(request) }, request, context);
  });
}

async function identify(route: Route, request: Request, response: Response, context: Context): Promise<Visitor> {
  const recalled = route.recalls && recall(route, request, context);
  const caller = recalled || (route.access === 'service' ? null : await callerOf(request, response, context));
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
