import type { Request, Response } from 'express';
import type { z } from 'zod';
import type { Context } from '../context.ts';
import type { RateName } from '../limits.ts';
import type { ProblemCode } from '../problems.ts';
import type { Endpoint } from './endpoint.ts';

export type Identity = { playerId: string; sessionId: string };

/** One use of a key. */
export type HeldSeat = { id: string; takenAt: Date; scope: string; scopeId: string };

export type Caller = Identity & {
  /** All that a limited session has. Null on a player's own device. */
  seats: HeldSeat[] | null;
  /** On a route that is `byKey: 'match'`, the one of those that let the request in. */
  seat?: HeldSeat;
  token: string;
  /** A page inside a host app, opened with a ticket. */
  framed: boolean;
  /** The session was just extended, so its cookie should be too. */
  renewed: boolean;
  /** Set if the session was not looked up, and so may have ended. `check` looks, and refuses the request if it has. */
  recalled?: { stamp: string; check(): Promise<void> };
};

/** Who may call a route, and so what its handler knows about them. */
type Callers = {
  /** No session is looked up, and it counts against no rate, nor among the requests in flight. */
  probe: null;
  anyone: Caller | null;
  player: Caller;
  /** A player, but not through a page framed by a host app. */
  device: Caller;
  /** The host app's server, by `SERVICE_KEY`. */
  service: null;
};

export type Access = keyof Callers;

/**
 * How a route is kept within a limited session's seats. `match` and `competition`: the path's `:id` is checked before the handler runs.
 * `filtered`: the handler goes by `caller.seats`. `session`: it touches nothing but the calling session.
 */
export type SeatCheck = 'match' | 'competition' | 'filtered' | 'session';

/** By status: the body's schema, a media type that is not JSON, or null for no body. */
type Answers = Record<number, z.ZodType | string | null>;

/** Undefined when the handler has written the response itself. */
type Reply<Of extends Answers> =
  | {
      [Status in keyof Of]: Of[Status] extends z.ZodType
        ? { status: Status; body: z.output<Of[Status]> }
        : { status: Status; body?: undefined };
    }[keyof Of]
  | undefined;

type Call<Who extends Access, Body, Query, Headers> = {
  caller: Callers[Who];
  /** As sent, so check each before it reaches a query. */
  params: Record<string, string>;
  body: Body;
  query: Query;
  headers: Headers;
  request: Request;
  response: Response;
};

/** A route that takes no such input has no schema for it. */
export type Schema = z.ZodType | undefined;
export type Parsed<Of> = Of extends z.ZodType ? z.output<Of> : undefined;

type Method = 'get' | 'post' | 'put' | 'patch' | 'delete';

/** Written the same way in a request, so that a search for it finds both ends. */
export type Address = `${Uppercase<Method>} /${string}`;
export type Heading<At extends Address> = { name: string; summary: string; address: At };

type Definition<Who extends Access, Of extends Answers, Body, Query, Headers, Needs> = {
  /** `player`, unless it says otherwise. */
  access?: Who;
  /** Without it a session that a key opened is refused or, where anyone may call, taken for a stranger. */
  byKey?: SeatCheck;
  /** Its caller may be `recalled`. The handler must then check them, or write only where their stamp still holds. */
  recalls?: boolean;
  body?: Body;
  bodyBytes?: number;
  /** The media type of a body that is not JSON. Its schema is given the bytes. */
  bodyType?: string;
  query?: Query;
  headers?: Headers;
  /** Counted for the calling player, beyond the rate of all their requests. */
  rate?: RateName;
  /** A move does not wait for what its caller used earlier, and a health check waits for nothing. */
  urgent?: boolean;
  /** Of several from one caller, only the first starts at once. */
  heavy?: boolean;
  answers: Of;
  /** Those of its own. The ones that follow from its address, access and input are added to the document for it. */
  problems?: ProblemCode[];
  handle(call: Call<Who, Parsed<Body>, Parsed<Query>, Parsed<Headers>>, context: Needs): Promise<Reply<NoInfer<Of>>>;
};

export type Route = Heading<Address> &
  Definition<Access, Answers, Schema, Schema, Schema, Context> & { method: Method; path: string; access: Access };

type Sent<Body> = Body extends z.ZodType ? z.input<Body> : undefined;
type Answered<Answer> = Answer extends z.ZodType ? z.output<Answer> : Answer extends null ? undefined : unknown;

/** One definition gives the Express handler, the validation, the handler's and the caller's types, and the OpenAPI entry. */
export function route<
  At extends Address,
  const Of extends Answers,
  Who extends Access = 'player',
  Body extends Schema = undefined,
  Query extends Schema = undefined,
  Headers extends Schema = undefined,
  Needs extends Context = Context,
>(
  definition: Heading<At> & Definition<Who, Of, Body, Query, Headers, Needs>,
): Endpoint<At, Sent<Body>, Partial<Parsed<Query>>, Answered<Of[keyof Of]>> {
  const [method, path] = definition.address.split(' ');
  return Object.assign({ access: 'player' }, definition, { method: method.toLowerCase(), path });
}

export const definitionOf = (endpoint: Endpoint): Route => endpoint as Route;
