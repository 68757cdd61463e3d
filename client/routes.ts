// The server's routes as the compiler sees them. Nothing here is left at run time.
import type { Api } from '../api/server/routes.ts';

export type RequestOptions = {
  /** Values for the path's `:names`. They are escaped. */
  params?: Record<string, string>;
  /** Those that are undefined are left out. */
  query?: Record<string, string | number | boolean | undefined>;
  /** Sent as JSON, unless `headers` has a `Content-Type`. */
  body?: unknown;
  headers?: Record<string, string>;
  signal?: AbortSignal;
  /** How many more times to try after a temporary failure. Only for requests that are safe to repeat. */
  retries?: number;
  /** Lets the request outlive its page. */
  keepalive?: boolean;
};

export type Method = keyof Api extends `${infer Verb} ${string}` ? Verb : never;

/** What follows `Prefix` in the path of each route that takes a method. */
export type Path<Verb extends Method, Prefix extends string = ''> = {
  [Name in keyof Api]: Name extends `${Verb} ${Prefix}${infer Rest}` ? Rest : never;
}[keyof Api];

export type RouteAt<Verb extends Method, At extends string> = Api[`${Verb} ${At}` & keyof Api];

type NamesIn<At> = At extends `${infer Head}/${infer Tail}`
  ? NamesIn<Head> | NamesIn<Tail>
  : At extends `:${infer Name}`
    ? Name
    : never;

/** The server takes a missing body or query as an empty one. */
export type Optional<Value> = undefined extends Value ? true : Record<never, never> extends Value ? true : false;

type Option<Name extends string, Value> =
  Optional<Value> extends true ? { [N in Name]?: Value } : { [N in Name]: Value };

type OptionsAt<Verb extends Method, At extends string> = Omit<RequestOptions, 'params' | 'query' | 'body'> &
  Option<'params', [NamesIn<At>] extends [never] ? undefined : Record<NamesIn<At>, string>> &
  Option<'query', RouteAt<Verb, At>['query']> &
  Option<'body', RouteAt<Verb, At>['body']>;

/** A request's last argument, which may be left out if the route needs nothing. */
type Details<Verb extends Method, At extends string> =
  object extends OptionsAt<Verb, At> ? [options?: OptionsAt<Verb, At>] : [options: OptionsAt<Verb, At>];

/** A request whose path, parameters, body and answer are those of a route. */
export type CheckedRequest = <Verb extends Method, At extends Path<Verb>>(
  method: Verb,
  path: At,
  ...details: Details<Verb, At>
) => Promise<RouteAt<Verb, At>['answer']>;
