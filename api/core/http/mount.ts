import express, { type Request, type RequestHandler, type Response, type Router } from 'express';
import { z } from 'zod';
import type { Context } from '../context.ts';
import { limit } from '../limits.ts';
import { Problem } from '../problems.ts';
import type { Endpoints } from './endpoint.ts';
import { parseInput, strict } from './input.ts';
import { isTooDeep } from './nesting.ts';
import { type Caller, definitionOf, type Route } from './route.ts';

/** Says who is calling, or refuses them. */
type Admit = (route: Route, request: Request, response: Response, context: Context) => Promise<Caller | null>;
type Admitted = { caller: Caller | null; request: Request; response: Response };

const NO_FIELDS = z.object({});

/** A field that was ignored would do something other than its sender meant. Monitors add their own to a probe's address. */
function withStrictInput(route: Route): Route {
  if (route.access === 'probe' && !route.path.startsWith('/api/')) return route;
  const body = route.method === 'get' ? undefined : strict(route.body ?? NO_FIELDS);
  return { ...route, body, query: strict(route.query ?? NO_FIELDS) };
}

/** A fault in the body waits until the caller is known, so that a stranger is told only that they are one. */
function readBody(route: Route): RequestHandler {
  // Any Content-Type is read as JSON, so that a bare `curl -d` works. The Origin check is what stops forged forms.
  const read = express[route.bodyType ? 'raw' : 'json']({
    limit: route.bodyBytes ?? limit.bodyBytes,
    type: () => route.body !== undefined,
  });
  return (request, response, next) => {
    response.locals.route = route.name;
    read(request, response, (fault?: unknown) => {
      response.locals.bodyFault = fault;
      next();
    });
  };
}

async function answer(route: Route, { caller, request, response }: Admitted, context: Context): Promise<void> {
  if (response.locals.bodyFault) throw response.locals.bodyFault;
  if (route.bodyType && request.is('json'))
    throw new Problem('malformed', `The body must be ${route.bodyType}, not JSON.`);
  if (!route.bodyType && isTooDeep(request.body))
    throw new Problem('malformed', `The body is nested more than ${limit.nesting} deep.`);
  const reply = await route.handle(
    {
      caller,
      params: request.params as Record<string, string>,
      query: route.query && parseInput(route.query, request.query, 'The query'),
      body: route.body && parseInput(route.body, request.body ?? (route.bodyType ? '' : {}), 'The body'),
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
}

export function mountRoutes(routes: Endpoints, context: Context, admit: Admit): Router {
  const router = express.Router();
  let inFlight = 0;

  for (const route of Object.values(routes).flat().map(definitionOf).map(withStrictInput)) {
    // A request is counted only once its body is in, or clients that send slowly could take every place.
    router[route.method](route.path, readBody(route), async (request, response) => {
      const places = route.access === 'probe' ? 0 : 1;
      if (inFlight + places > limit.requestsInFlight) throw new Problem('overloaded');
      inFlight += places;
      try {
        response.set('Cache-Control', 'no-store');
        await answer(route, { caller: await admit(route, request, response, context), request, response }, context);
      } finally {
        inFlight -= places;
      }
    });
  }
  return router;
}
