// The drawing library runs in a workshop, so a machine on which it crashes loses nothing but its pictures.

import { LRUCache } from 'lru-cache';
import type { Logger } from 'pino';
import { MINUTE, SECOND } from '../../core/clock.ts';
import { Workshop } from '../../core/fair/workshop.ts';
import { limit } from '../../core/limits.ts';
import { packageFile } from '../../core/package.ts';
import type { PainterJobs, Subject } from './picture.ts';

const PROGRAM = packageFile('dist/api/server/pictures/painter-process.js');
const RETRY_MS = MINUTE;

type Order = { caller: string; find(): Promise<Subject> };

export class Painter {
  readonly #log: Logger;
  readonly #workshop: Workshop<PainterJobs>;
  readonly #kept = new LRUCache<string, Buffer, Order>({
    maxSize: limit.pictureCacheBytes,
    sizeCalculation: (picture) => picture.length,
    // So that a match which has been removed does not outlast it by long.
    ttl: 60 * MINUTE,
    ignoreFetchAbort: true,
    fetchMethod: (_name, _stale, { context: order }) => this.#draw(order),
  });
  #retryAt = 0;

  constructor(log: Logger, program = PROGRAM) {
    this.#log = log;
    const terms = { program, longestMs: 20 * SECOND, idleMs: MINUTE, mostWaiting: 'picturesWaiting' } as const;
    this.#workshop = new Workshop(log, terms);
  }

  /** A JPEG, or undefined if this machine cannot draw. `find` waits its turn too, so a crowd cannot fill the database. */
  picture(caller: string, name: string, find: Order['find']): Promise<Buffer | undefined> {
    return this.#kept.fetch(name, { context: { caller, find } });
  }

  stop(): void {
    this.#retryAt = Number.POSITIVE_INFINITY;
    this.#workshop.stop();
  }

  #draw({ caller, find }: Order): Promise<Buffer | undefined> {
    return this.#workshop.inTurn(caller, async (ask) => {
      const subject = await find();
      if (performance.now() < this.#retryAt) return undefined;
      return ask('drawPicture', subject).catch((error: unknown) => {
        this.#log.warn({ reason: String(error) }, 'cannot draw boards, so links get the plain picture');
        this.#retryAt = Math.max(this.#retryAt, performance.now() + RETRY_MS);
        return undefined;
      });
    });
  }
}
