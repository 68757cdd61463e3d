import { randomUUID } from 'node:crypto';
import type { RequestHandler } from 'express';
import type { Context } from '../context.ts';

/** Times and logs each request. It logs the route's name and never the URL, which may hold a code or a ticket. */
export function observeRequests({ log, metrics }: Context): RequestHandler {
  return (request, response, next) => {
    const startedAt = performance.now();
    const requestId = randomUUID();
    response.set('Request-Id', requestId);
    response.on('finish', () => {
      const ms = performance.now() - startedAt;
      const { route = 'other', problem } = response.locals;
      const status = response.statusCode;
      metrics.requestSeconds.observe({ route, status }, ms / 1000);
      const routine = status < 400 && request.method === 'GET';
      log[routine ? 'debug' : 'info'](
        { requestId, method: request.method, route, status, problem, ms: Math.round(ms) },
        'request',
      );
    });
    next();
  };
}
