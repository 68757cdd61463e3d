import express, { type Request, type Response, type Router } from 'express';
import { z } from 'zod';
import { SECOND } from '../clock.ts';
import type { Context } from '../context.ts';
import { isUnavailable } from '../db/errors.ts';
import { limit } from '../limits.ts';
import { Problem } from '../problems.ts';
import { tooManyTries } from '../refusals.ts';
import { Bodies, sizeOfBody } from './bodies.ts';
import type { Endpoints } from './endpoint.ts';
import { parseInput, strict } from './input.ts';
import { isTooDeep } from './nesting.ts';
import { inTurnOfAddress } from './rate-limits.ts';
import { type Caller, definitionOf, type Route } from './route.ts';

/** `key` is whose turn and rates a request uses: a player's, an address's or the host app's. */
export type Visitor = { caller: Caller | null; key: string; isHostApp?: boolean };

/** `identify` is cheap, and comes before a request's turn. `admit` counts it against its rates, or refuses it. */
export type Door = {
  identify(route: Route, request: Request, response: Response, context: Context): Promise<Visitor>;
  admit(route: Route, visitor: Visitor, request: Request, context: Context): Promise<Caller | null>;
};
type Admitted = { caller: Caller | null; request: Request; response: Response };

const NO_FIELDS = z.object({});

/** A field that was ignored would do something other than its sender meant. Monitors add their own to a probe's address. */
function withStrictInput(route: Route): Route {
  if (route.access === 'probe' && !route.path.startsWith('/api/')) return route;
  const body = route.method === 'get' ? undefined : strict(route.body ?? NO_FIELDS);
  const query = strict(route.query ?? NO_FIELDS);
  // Compiled schemas are quicker, but to compile all would slow the start.
  if (route.urgent) return { ...route, body: body && z.compile(body), query: z.compile(query) };
  return { ...route, body, query };
}

/** `response.json` would parse and rebuild these headers, and copy the text. */
function sendJson(response: Response, text: string): void {
  response.setHeader('Content-Type', 'application/json; charset=utf-8');
  response.setHeader('Content-Length', Buffer.byteLength(text)).end(text);
}

async function answer(route: Route, { caller, request, response }: Admitted, context: Context): Promise<void> {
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
  response.statusCode = reply.status;
  // A phone's clock may be minutes off, so deadlines are read against this.
  response.setHeader('Server-Time', String(context.clock().getTime()));
  if (reply.body === undefined) response.end();
  else sendJson(response, JSON.stringify(reply.body));
}

export function mountRoutes(routes: Endpoints, context: Context, door: Door): Router {
  const router = express.Router();
  const bodies = new Bodies();
  let [unidentified, inFlight] = [0, 0];

  async function identify(route: Route, request: Request, response: Response): Promise<Visitor> {
    if (unidentified >= limit.requestsWaitingInAll) throw new Problem('overloaded').at('requestsWaitingInAll');
    unidentified++;
    try {
      return await door.identify(route, request, response, context);
    } finally {
      unidentified--;
    }
  }

  /** Or a few slow senders could take every place. */
  function outOfFlight(reading: Promise<unknown>): Promise<unknown> {
    inFlight--;
    return reading.finally(() => inFlight++);
  }

  const all = Object.values(routes).flat().map(definitionOf).map(withStrictInput);
  // The router tries one address after another.
  for (const route of all.sort((a, b) => Number(!a.urgent) - Number(!b.urgent))) {
    const readBody = route.body && bodies.readerFor(route);
    router[route.method](route.path, async (request, response) => {
      response.locals.route = route.name;
      response.locals.cameAt = performance.now();
      response.setHeader('Cache-Control', 'no-store');
      // A small body is read first, so that slow senders take no places. A large one is read only for a known caller.
      const isLarge = sizeOfBody(route, request) > limit.bodyBytes;
      // Its fault waits until the caller is known, so that a stranger is told only that they are one.
      let fault = readBody && !isLarge ? await readBody(request, response) : undefined;
      const respond = async (caller: Caller | null): Promise<void> => {
        if (readBody && isLarge) fault = await outOfFlight(readBody(request, response));
        if (fault) throw fault;
        await answer(route, { caller, request, response }, context);
      };
      if (route.access === 'probe')
        return route.urgent ? respond(null) : inTurnOfAddress(request, context, () => respond(null));

      const visitor = await identify(route, request, response);
      const manner = visitor.isHostApp ? 'trusted' : route.urgent ? 'urgent' : route.heavy ? 'heavy' : 'ordinary';
      if (isLarge && !visitor.isHostApp) {
        // Each holds the start of its body while it waits, and a stranger's will never be read.
        if (context.turns.waitingOf(visitor.key, manner) >= (visitor.caller ? limit.largeBodiesWaiting : 1))
          throw tooManyTries(SECOND).at('largeBodiesWaiting');
      }
      await context.turns.run(visitor.key, manner, async (waited) => {
        if (inFlight >= limit.requestsInFlight) throw new Problem('overloaded').at('requestsInFlight');
        inFlight++;
        try {
          // Their session may have been ended meanwhile.
          const current = waited && visitor.caller ? await identify(route, request, response) : visitor;
          await respond(await door.admit(route, current, request, context));
        } catch (error) {
          // One who is no longer signed in is told only that.
          if (!isUnavailable(error)) await visitor.caller?.recalled?.check();
          throw error;
        } finally {
          inFlight--;
        }
      });
    });
  }
  return router;
}
