import cors from 'cors';
import type { Request, RequestHandler } from 'express';
import { Problem } from '../problems.ts';
import type { Settings } from '../settings.ts';

/** Whether a browser sent this from one of our own pages, or something that is no browser sent it. */
export function isFromOurPages(request: Request, settings: Settings): boolean {
  const { origin } = request.headers;
  if (origin === undefined || origin === settings.PUBLIC_URL) return true;
  // Not `URL.canParse`, which in Node 20 misjudges Latin-1 letters once it has been called often.
  const page = URL.parse(origin);
  // By host alone, since a proxy in front may have taken the https off.
  return page !== null && page.host === request.host;
}

/**
 * Whether the browser is on https, even behind a proxy that is not believed or does not say. Whoever lies in these
 * headers changes only their own cookie.
 */
export function isOnHttps(request: Request, settings: Settings): boolean {
  const page = request.get('Origin') ?? request.get('Referer') ?? settings.PUBLIC_URL;
  return [page, request.get('X-Forwarded-Proto')].some((told) => told?.startsWith('https'));
}

/** The address to put in links. */
export function publicOrigin(request: Request, settings: Settings): string {
  if (settings.PUBLIC_URL) return settings.PUBLIC_URL;
  if (request.headers.origin && isFromOurPages(request, settings)) return new URL(request.headers.origin).origin;
  const own = URL.parse(`${request.secure ? 'https' : 'http'}://${request.host}`);
  if (!own) throw new Problem('malformed', 'The Host header is not a host name.');
  return own.origin;
}

/** The address to put in links before any request has shown a better one. */
export function ownOrigin({ PUBLIC_URL, HOST }: Settings, port: number): string {
  const host = !HOST || HOST === '0.0.0.0' || HOST === '::' ? 'localhost' : HOST;
  return PUBLIC_URL ?? `http://${host.includes(':') ? `[${host}]` : host}:${port}`;
}

/** For a request from another site's page. It refuses all but those in `CORS_ORIGINS`, which may call with a bearer token. */
export function checkOrigin(settings: Settings): RequestHandler {
  const allowListed = cors({
    origin: settings.CORS_ORIGINS,
    exposedHeaders: ['Retry-After', 'Server-Time', 'Request-Id'],
    maxAge: 7200,
  });
  return (request, response, next) => {
    if (!settings.CORS_ORIGINS.includes(request.headers.origin ?? '')) throw new Problem('foreign_origin');
    return allowListed(request, response, next);
  };
}
