import type { Request, Response } from 'express';
import type { z } from 'zod';
import type { Context } from '../context.ts';
import type { RateName } from '../limits.ts';
import type { Caller } from '../players/sessions.ts';
import type { ProblemCode } from './problems.ts';

/** Who may call a route, and so what its handler knows about them. */
type Callers = {
  /** No database, no rate limit. */
  probe: null;
  anyone: Caller | null;
  player: Caller;
  /** A player, but not through a page framed by a host app. */
  device: Caller;
  /** The host app's server, by `SERVICE_KEY`. */
  service: null;
};

export type Access = keyof Callers;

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

type Definition<Who extends Access, Of extends Answers, Body, Query, Headers> = {
  name: string;
  summary: string;
  method: 'get' | 'post' | 'put' | 'patch' | 'delete';
  path: string;
  access: Who;
  body?: z.ZodType<Body>;
  bodyBytes?: number;
  query?: z.ZodType<Query>;
  headers?: z.ZodType<Headers>;
  /** Counted for the calling player, beyond the rate of all their requests. */
  rate?: RateName;
  answers: Of;
  /** Those of its own. The ones that follow from its access and its input are added to the document for it. */
  problems?: ProblemCode[];
  handle(call: Call<Who, Body, Query, Headers>, context: Context): Promise<Reply<NoInfer<Of>>>;
};

export type Route = Definition<Access, Answers, unknown, unknown, unknown>;

/** One definition gives the Express handler, the validation, the handler's types and the OpenAPI entry. */
export function route<Who extends Access, const Of extends Answers, Body, Query, Headers>(
  definition: Definition<Who, Of, Body, Query, Headers>,
): Route {
  return definition as unknown as Route;
}
