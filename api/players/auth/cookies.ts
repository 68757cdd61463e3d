// A browser's session tokens. A server that is started on the wrong database knows none of them, so a token that is not
// known is never overwritten: it moves to a second cookie, and works again once the right database is back.
import { parseCookie } from 'cookie';
import type { Request, Response } from 'express';
import { DAY } from '../../core/clock.ts';
import type { Context } from '../../core/context.ts';
import { isFromOurPages, isOnHttps } from '../../core/http/origin.ts';
import { limit } from '../../core/limits.ts';

export const SESSION_COOKIE = 'carrom_session';
const EARLIER_COOKIE = 'carrom_earlier';

/** The latest first. Another site's pages get no cookie, and any that they send is ignored. */
export function tokensInCookies(request: Request, { settings }: Context): string[] {
  if (!isFromOurPages(request, settings)) return [];
  const { [SESSION_COOKIE]: latest = '', [EARLIER_COOKIE]: earlier = '' } = parseCookie(request.headers.cookie ?? '');
  const tokens = [latest, ...earlier.split('.')].filter((token) => /^[\w-]{1,64}$/.test(token));
  return [...new Set(tokens)].slice(0, 1 + limit.earlierSessions);
}

/** Says which of the request's tokens `setSessionCookie` must keep. */
export function keepTokens(response: Response, tokens: string[]): void {
  response.locals.keptTokens = tokens.slice(0, limit.earlierSessions);
}

export function setSessionCookie(request: Request, response: Response, { settings }: Context, token: string): void {
  if (!isFromOurPages(request, settings)) return;
  const options = {
    httpOnly: true,
    sameSite: 'lax',
    // A browser on plain http would drop a Secure cookie.
    secure: isOnHttps(request, settings),
    maxAge: limit.sessionDays * DAY,
  } as const;
  response.cookie(SESSION_COOKIE, token, options);
  const kept: string[] = response.locals.keptTokens ?? [];
  if (kept.length > 0) response.cookie(EARLIER_COOKIE, kept.join('.'), options);
}

/** For the answer to a page that is not in a frame, whose cookies Safari never cuts short. It needs no database. */
export function renewCookies(request: Request, response: Response, context: Context): void {
  const [latest, ...earlier] = tokensInCookies(request, context);
  if (!latest || request.get('Sec-Fetch-Dest') === 'iframe') return;
  keepTokens(response, earlier);
  setSessionCookie(request, response, context, latest);
  response.set('Cache-Control', 'private, no-cache');
}
