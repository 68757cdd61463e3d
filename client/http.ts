import { ApiError } from './errors.ts';
import type { CheckedRequest, RequestOptions } from './routes.ts';

type HttpOptions = { baseUrl: string; token?: string | null; fetch?: typeof fetch; longestWaitSeconds?: number };

/** A list of members: pasted text, or a file's bytes. */
export type List = string | Uint8Array | Blob;
export const CSV = { 'Content-Type': 'text/csv' };

const TIMEOUT_MS = 10_000;
const LONGEST_BACK_OFF_MS = 15_000;
/** Long enough to sit out a limit that is counted by the minute. */
const LONGEST_WAIT_SECONDS = 60;
const TIME_SAMPLES = 5;

/** Doubles from a quarter of a second, spread out so that clients that were cut off together do not return together. */
export function backOff(failures: number): number {
  return Math.min(250 * 2 ** failures, LONGEST_BACK_OFF_MS) * (1 - Math.random() / 2);
}

/** Not randomUUID, which a page on plain http lacks. */
export const randomKey = (): string => crypto.getRandomValues(new Uint32Array(4)).join('-');

function pause(milliseconds: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const finish = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', finish);
      resolve();
    };
    const timer = setTimeout(finish, milliseconds);
    signal?.addEventListener('abort', finish);
  });
}

/** A proxy or a hotel's sign-in page may answer in the server's place, and not in JSON. */
function readAnswer(response: Response, text: string): unknown {
  const isJson = /json/.test(response.headers.get('content-type') ?? '');
  if (response.ok && text === '') return undefined;
  if (response.ok && isJson) return JSON.parse(text);
  const problem = isJson ? JSON.parse(text) : {};
  if (typeof problem.code === 'string')
    throw new ApiError(problem, Number(response.headers.get('retry-after')) || null);
  throw new Error(`Something other than the server answered, with status ${response.status}.`);
}

/** No escape keeps "" or "." or ".." in a path. It would reach another route: one player's list would be everybody's. */
function segmentOf(name: string, value: string | number): string {
  if (!/^\.{0,2}$/.test(`${value}`)) return encodeURIComponent(value);
  throw new ApiError({ status: 404, code: 'not_found', detail: `The ${name} cannot be "${value}".` });
}

function addressOf(path: string, { params, query = {} }: RequestOptions): string {
  const filled = params ? path.replace(/:(\w+)/g, (_, name) => segmentOf(name, params[name])) : path;
  const pairs = Object.entries(query).flatMap(([name, value]) => (value === undefined ? [] : [[name, `${value}`]]));
  return pairs.length > 0 ? `${filled}?${new URLSearchParams(pairs)}` : filled;
}

export class Http {
  readonly baseUrl: string;
  /** Undefined means that the browser's cookie is used. */
  #token: string | null | undefined;
  readonly #fetch: typeof fetch;
  readonly #longestWaitSeconds: number;
  #offsets: number[] = [];

  constructor({ baseUrl, token, fetch = globalThis.fetch, longestWaitSeconds = LONGEST_WAIT_SECONDS }: HttpOptions) {
    this.#longestWaitSeconds = longestWaitSeconds;
    this.baseUrl = baseUrl.replace(/\/$/, '');
    this.#token = token;
    this.#fetch = (...args) => fetch(...args);
  }

  get hasToken(): boolean {
    return Boolean(this.#token);
  }

  /** A page that uses its cookie goes on using it. */
  protected signInWith(token: string): void {
    if (this.#token !== undefined) this.#token = token;
  }

  /** Every reading is late by however long it took to arrive, so the best of the last few is the one furthest ahead. */
  noteServerTime(milliseconds: number): void {
    this.#offsets = [milliseconds - performance.now(), ...this.#offsets].slice(0, TIME_SAMPLES);
  }

  /** The server's clock in milliseconds, however wrong this device's is. Read deadlines against it. */
  serverNow(): number {
    return this.#offsets.length > 0 ? performance.now() + Math.max(...this.#offsets) : Date.now();
  }

  /** Calls a route of the API. It throws an `ApiError`, and tries only once unless given `retries`. */
  readonly request: CheckedRequest = async (method, path, details?) => {
    const options = (details ?? {}) as RequestOptions;
    for (let failures = 0; ; failures++) {
      options.signal?.throwIfAborted();
      try {
        return (await this.#send(method, addressOf(path, options), options)) as never;
      } catch (error) {
        options.signal?.throwIfAborted();
        if (!(error instanceof ApiError && error.temporary) || failures >= (options.retries ?? 0)) throw error;
        const askedSeconds = error.retryAfterSeconds ?? 0;
        if (askedSeconds > this.#longestWaitSeconds) throw error;
        await pause(Math.max(backOff(failures), askedSeconds * 1000), options.signal);
      }
    }
  };

  async #send(method: string, path: string, { body, headers, signal, keepalive }: RequestOptions): Promise<unknown> {
    const stopper = new AbortController();
    const stop = (): void => stopper.abort();
    const timer = setTimeout(stop, TIMEOUT_MS);
    signal?.addEventListener('abort', stop);
    try {
      const response = await this.#fetch(this.baseUrl + path, {
        method,
        headers: {
          ...(body !== undefined && { 'Content-Type': 'application/json' }),
          ...(this.#token && { Authorization: `Bearer ${this.#token}` }),
          ...headers,
        },
        body: headers?.['Content-Type'] ? (body as BodyInit) : JSON.stringify(body),
        credentials: this.#token === undefined ? 'same-origin' : 'omit',
        signal: stopper.signal,
        keepalive,
      });
      const serverTime = Number(response.headers.get('server-time'));
      if (serverTime) this.noteServerTime(serverTime);
      return readAnswer(response, await response.text());
    } catch (error) {
      if (error instanceof ApiError) throw error;
      const failure = new ApiError({ status: 0, code: 'network', detail: 'The server could not be reached.' });
      throw Object.assign(failure, { cause: error });
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener('abort', stop);
    }
  }
}
