// What every request passes through, before and after its route.

import { randomUUID } from 'node:crypto';
import { IncomingMessage, type ServerOptions, ServerResponse } from 'node:http';
import { Socket } from 'node:net';
import express, {
  type ErrorRequestHandler,
  type Express,
  type Request,
  type RequestHandler,
  type Response,
} from 'express';
import helmet from 'helmet';
import type { Logger } from 'pino';
import type { Context } from '../context.ts';
import { isDiskFull, isUnavailable } from '../db/errors.ts';
import { Problem } from '../problems.ts';
import type { Settings } from '../settings.ts';
import { LANGUAGES } from '../text/languages.ts';
import { oneAtATime } from './connections.ts';
import { checkOrigin, isFromOurPages } from './origin.ts';

/** They are the same for every answer, so helmet is asked once. */
function securityHeaders(settings: Settings): Map<string, string> {
  const setThem = helmet({
    contentSecurityPolicy: {
      useDefaults: false,
      directives: {
        defaultSrc: ["'self'"],
        imgSrc: ["'self'", 'data:', 'blob:'],
        mediaSrc: ["'self'", 'blob:'],
        objectSrc: ["'none'"],
        baseUri: ["'none'"],
        formAction: ["'self'"],
        frameAncestors: ["'self'", ...settings.CORS_ORIGINS],
      },
    },
    // It cannot list origins; frame-ancestors does its job.
    xFrameOptions: false,
    // Under helmet's no-referrer, a browser may send "Origin: null" even to the page's own server.
    referrerPolicy: { policy: 'same-origin' },
    strictTransportSecurity: { includeSubDomains: false },
    // Over plain http, which the game must also work on, these only fill the console with errors.
    crossOriginOpenerPolicy: false,
    originAgentCluster: false,
    // These were for Internet Explorer, Flash and filters that browsers no longer have.
    xDownloadOptions: false,
    xPermittedCrossDomainPolicies: false,
    xXssProtection: false,
    // It stops a browser looking up the hosts of links, and a player's text is never a link.
    xDnsPrefetchControl: false,
  });
  const sample = new ServerResponse(new IncomingMessage(new Socket()));
  setThem(sample.req, sample, () => {});
  return new Map(sample.getHeaderNames().map((name) => [name, String(sample.getHeader(name))]));
}

/** Times and logs a request. It logs the route's name and never the URL, which may hold a code or a ticket. */
function observe({ log, metrics }: Context, { method }: Request, response: Response): void {
  const startedAt = performance.now();
  const requestId = randomUUID();
  response.setHeader('Request-Id', requestId);
  response.on('finish', () => {
    const ms = performance.now() - startedAt;
    const { route = 'other', problem } = response.locals;
    const status = response.statusCode;
    metrics.requestSeconds.observe({ route, status }, ms / 1000);
    const routine = status < 400 && method === 'GET';
    log[routine ? 'debug' : 'info']({ requestId, method, route, status, problem, ms: Math.round(ms) }, 'request');
  });
}

/** It is one handler, since each that Express steps through adds to a shot's time. */
function beforeRoutes(context: Context): RequestHandler {
  const headers = securityHeaders(context.settings);
  const fromElsewhere = express.Router().use('/api', checkOrigin(context.settings));
  return (request, response, next) => {
    observe(context, request, response);
    response.setHeaders(headers);
    if (isFromOurPages(request, context.settings)) next();
    else fromElsewhere(request, response, next);
  };
}

/** What Express and its body reader throw. */
type HttpError = { status?: number; type?: string; limit?: number };

function toProblem(error: unknown): Problem {
  if (error instanceof Problem) return error;
  const { status = 500, type, limit } = error as HttpError;
  if (status === 413) return new Problem('too_large', `The request is larger than the ${limit} bytes allowed.`);
  if (type === 'entity.parse.failed') return new Problem('malformed', 'The body is not a JSON object.');
  if (error instanceof URIError) return new Problem('malformed', 'The address has a broken % escape.');
  if (status >= 400 && status < 500) return new Problem('malformed', 'The request could not be read.');
  if (isDiskFull(error)) return new Problem('storage_full');
  return new Problem(isUnavailable(error) ? 'unavailable' : 'internal');
}

function errorHandler(log: Logger): ErrorRequestHandler {
  return (error, request, response, _next) => {
    const problem = toProblem(error);
    response.locals.problem = problem.code;
    if (problem !== error && problem.status >= 500) {
      log.error({ err: error, requestId: response.get('Request-Id') }, 'request failed');
    }
    const document = problem.inLanguage(request.acceptsLanguages(LANGUAGES) || 'en');
    // Half an answer must not pass for a whole one.
    if (response.headersSent) response.destroy();
    else response.status(problem.status).set(problem.headers).end(JSON.stringify(document));
  };
}

export function createApp(context: Context, routers: RequestHandler[]): Express {
  const app = express();
  app.set('trust proxy', context.settings.TRUST_PROXY ?? 'loopback');
  app.set('etag', false);
  app.disable('x-powered-by');
  app.use(oneAtATime, beforeRoutes(context), routers);
  app.use(() => {
    throw new Problem('not_found');
  });
  app.use(errorHandler(context.log));
  return app;
}

/** For the app's server. Express gives each request and response a new prototype, which slows all that uses them, unless they have it already. */
export function classesOf(app: Express): Pick<ServerOptions, 'IncomingMessage' | 'ServerResponse'> {
  class AppRequest extends IncomingMessage {}
  class AppResponse<Request extends IncomingMessage> extends ServerResponse<Request> {}
  app.request = Object.setPrototypeOf(AppRequest.prototype, app.request);
  app.response = Object.setPrototypeOf(AppResponse.prototype, app.response);
  return { IncomingMessage: AppRequest, ServerResponse: AppResponse };
}
