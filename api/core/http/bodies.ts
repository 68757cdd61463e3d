import express, { type Request, type Response } from 'express';
import { limit } from '../limits.ts';
import { Problem } from '../problems.ts';
import { addressOf } from './rate-limits.ts';
import type { Route } from './route.ts';

/** What a request holds besides its body. */
const OVERHEAD_BYTES = 8192;

type Arrival = { request: Request; bytes: number; address?: string; drop(): void };

/** The most that it can come to, once unpacked. */
export function sizeOfBody(route: Route, { headers }: Request): number {
  const most = route.bodyBytes ?? limit.bodyBytes;
  return headers['content-encoding'] ? most : Math.min(most, Number(headers['content-length'] ?? most));
}

/** Resolves to the body's fault, if it has one. */
export type ReadBody = (request: Request, response: Response) => Promise<unknown>;

/** The bodies that one node is waiting for. They share a fixed amount of memory. */
export class Bodies {
  /** The oldest first. */
  readonly #arriving = new Set<Arrival>();
  #bytes = 0;

  readerFor(route: Route): ReadBody {
    // Any Content-Type is read as JSON, so that a bare `curl -d` works. The Origin check is what stops forged forms.
    const read = express[route.bodyType ? 'raw' : 'json']({
      limit: route.bodyBytes ?? limit.bodyBytes,
      type: () => true,
    });
    return (request, response) =>
      new Promise((resolve) => {
        // The reader would take a request that was given up for one with no body.
        if (!request.socket.readable) return resolve(new Problem('malformed', 'The request was given up.'));
        const end = (fault?: unknown): void => {
          if (this.#arriving.delete(arrival)) this.#bytes -= arrival.bytes;
          resolve(fault);
        };
        const drop = (): void => {
          response.set('Connection', 'close');
          end(
            new Problem('overloaded', 'Too many requests from your address have a body that is still to come.').at(
              'arrivingBytes',
            ),
          );
        };
        const arrival: Arrival = { request, bytes: sizeOfBody(route, request) + OVERHEAD_BYTES, drop };
        this.#arriving.add(arrival);
        this.#bytes += arrival.bytes;
        while (this.#bytes > limit.arrivingBytes) this.#oldestOfGreediest().drop();
        read(request, response, end);
      });
  }

  /** The oldest goes and not the newest, or one guest could keep out a whole hall that shares their address. */
  #oldestOfGreediest(): Arrival {
    const held = new Map<string, { oldest: Arrival; bytes: number }>();
    for (const arrival of this.#arriving) {
      arrival.address ??= addressOf(arrival.request);
      const total = held.get(arrival.address) ?? { oldest: arrival, bytes: 0 };
      total.bytes += arrival.bytes;
      held.set(arrival.address, total);
    }
    return [...held.values()].reduce((most, each) => (each.bytes > most.bytes ? each : most)).oldest;
  }
}
