// Pictures are drawn in a process of their own, one at a time. So shots never wait for one, the drawing library's memory
// is spent only while it is wanted, and a machine on which it crashes loses nothing but its pictures.

import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { constants, getPriority, setPriority } from 'node:os';
import { LRUCache } from 'lru-cache';
import type { Logger } from 'pino';
import { MINUTE, SECOND } from '../../core/clock.ts';
import { limit } from '../../core/limits.ts';
import { packageFile } from '../../core/package.ts';
import { Problem } from '../../core/problems.ts';
import type { Subject } from './picture.ts';

const PROGRAM = packageFile('dist/api/server/pictures/painter-process.js');
const LONGEST_MS = 20 * SECOND;
const IDLE_MS = 30 * MINUTE;
const RETRY_MS = MINUTE;
/** With more pictures than this waiting, they get only the processor time that players leave. */
const CROWD = 20;

type Find = () => Promise<Subject>;

export class Painter {
  readonly #log: Logger;
  readonly #program: string;
  readonly #kept = new LRUCache<string, Buffer, Find>({
    maxSize: limit.pictureCacheBytes,
    sizeCalculation: (picture) => picture.length,
    // So that a match which has been removed does not outlast it by long.
    ttl: 60 * MINUTE,
    ignoreFetchAbort: true,
    fetchMethod: (_name, _stale, { context: find }) => this.#inTurn(async () => this.#draw(await find())),
  });
  #queue: Promise<unknown> = Promise.resolve();
  #waiting = 0;
  #process: ChildProcess | null = null;
  #idle?: NodeJS.Timeout;
  #retryAt = 0;
  #isYielding = false;

  constructor(log: Logger, program = PROGRAM) {
    this.#log = log;
    this.#program = program;
  }

  /** A JPEG, or undefined if this machine cannot draw. `find` waits its turn too, so a crowd cannot fill the database. */
  picture(name: string, find: Find): Promise<Buffer | undefined> {
    return this.#kept.fetch(name, { context: find });
  }

  stop(): void {
    this.#retryAt = Number.POSITIVE_INFINITY;
    this.#rest();
  }

  /** The next picture starts the process again. */
  #rest(): void {
    clearTimeout(this.#idle);
    this.#process?.kill();
    this.#process = null;
    this.#isYielding = false;
  }

  async #inTurn<Value>(work: () => Promise<Value>): Promise<Value> {
    if (this.#waiting >= limit.picturesWaiting) throw new Problem('overloaded');
    this.#waiting++;
    const done = this.#queue.then(work).finally(() => this.#waiting--);
    this.#queue = done.catch(() => {});
    return done;
  }

  #start(): ChildProcess {
    const started = fork(this.#program, {
      serialization: 'advanced',
      execArgv: [],
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    started.stderr?.on('data', (said) =>
      this.#log.warn({ said: String(said) }, 'the drawing process reported a fault'),
    );
    // Whoever is drawing hears of a failure. Between pictures, the next one starts afresh.
    started.on('error', () => {}).on('exit', () => this.#process === started && this.#rest());
    return started;
  }

  async #draw(subject: Subject): Promise<Buffer | undefined> {
    if (performance.now() < this.#retryAt) return undefined;
    clearTimeout(this.#idle);
    this.#process ??= this.#start();
    const painter = this.#process;
    const failed = new AbortController();
    const onExit = (code: number | null, signal: string | null): void =>
      failed.abort(`it ended with ${signal ?? code}`);
    const timer = setTimeout(() => failed.abort('it took too long'), LONGEST_MS);
    try {
      if (this.#waiting > CROWD && painter.pid && !this.#isYielding) {
        setPriority(painter.pid, Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
        this.#isYielding = true;
      }
      painter.once('exit', onExit).send(subject);
      const [picture] = await once(painter, 'message', { signal: failed.signal });
      // A priority cannot be raised again, so the process goes when the crowd has.
      this.#idle = setTimeout(() => this.#rest(), this.#isYielding ? SECOND : IDLE_MS).unref();
      return picture;
    } catch (error) {
      this.#log.warn(
        { reason: failed.signal.reason ?? String(error) },
        'cannot draw boards, so links get the plain picture',
      );
      this.#retryAt = Math.max(this.#retryAt, performance.now() + RETRY_MS);
      this.#rest();
      return undefined;
    } finally {
      clearTimeout(timer);
      painter.off('exit', onExit);
    }
  }
}
