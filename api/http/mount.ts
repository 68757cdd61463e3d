import { promisify } from 'node:util';
import express, { type Request, type Response, type Router } from 'express';
import type { Context } from '../context.ts';
import { limit } from '../limits.ts';
import { admit } from './identity.ts';
import { parseInput } from './input.ts';
import { Problem } from './problems.ts';
import type { Route } from './route.ts';

type Handler = (request: Request, response: Response) => Promise<void>;

function handlerFor(route: Route, context: Context): Handler {
  // Any Content-Type is read as JSON, so that a bare `curl -d` works. The Origin check is what stops forged forms.
  const readBody = promisify(express.json({ limit: route.bodyBytes ?? limit.bodyBytes, type: () => true }));

  return async (request, response) => {
    const caller = await admit(route, request, response, context);
    if (route.body) await readBody(request, response);
    const reply = await route.handle(
      {
        caller,
        params: request.params as Record<string, string>,
        body: route.body && parseInput(route.body, request.body ?? {}, 'The body'),
        query: route.query && parseInput(route.query, request.query, 'The query'),
        headers: route.headers && parseInput(route.headers, request.headers, 'The headers'),
        request,
        response,
      },
      context,
    );
    if (!reply) return;
    // A phone's clock may be minutes off, so deadlines are read against this.
    response.status(reply.status).set('Server-Time', String(context.clock().getTime()));
    if (reply.body === undefined) response.end();
    else response.json(reply.body);
  };
}

export function mountRoutes(routes: Route[], context: Context): Router {
  const router = express.Router();
  let inFlight = 0;

  for (const route of routes) {
    const handle = handlerFor(route, context);
    router[route.method](route.path, async (request, response) => {
      response.locals.route = route.name;
      response.set('Cache-Control', 'no-store');
      if (inFlight >= limit.requestsInFlight && route.access !== 'probe') throw new Problem('overloaded');
      inFlight++;
      try {
        await handle(request, response);
      } finally {
        inFlight--;
      }
    });
  }
  return router;
}
