// Heavy work is done in a process of its own, one job at a time and each caller in turn. So shots never wait for it, its
// memory is spent only while it is wanted, and a crash loses nothing but the job.

import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { constants, getPriority, setPriority } from 'node:os';
import type { Logger } from 'pino';
import { SECOND } from '../clock.ts';
import { type LimitName, limit } from '../limits.ts';
import { Problem } from '../problems.ts';
import { tooManyTries } from '../refusals.ts';
import { Round } from './round.ts';
import type { Jobs } from './serve-jobs.ts';

/** With more jobs than this in hand, they get only the processor time that players leave. */
const CROWD = 4;

export type Ask<Of extends Jobs> = <Name extends keyof Of>(
  name: Name,
  input: Parameters<Of[Name]>[0],
) => Promise<ReturnType<Of[Name]>>;

type Terms = {
  program: string;
  longestMs: number;
  /** The process ends after this long without a job. */
  idleMs: number;
  mostWaiting: LimitName;
  mostWaitingEach?: LimitName;
};

/** It says how busy the machine is, and nothing of the job. */
const tookTooLong = (): Problem =>
  new Problem('overloaded', 'The server is too busy to finish this in time. Send it again later.', 60);

export class Workshop<Of extends Jobs> {
  readonly #log: Logger;
  readonly #terms: Terms;
  readonly #waiting = new Round<() => void>();
  #isBusy = false;
  #process: ChildProcess | null = null;
  #idle?: NodeJS.Timeout;
  #isYielding = false;
  #isStopped = false;

  constructor(log: Logger, terms: Terms) {
    this.#log = log;
    this.#terms = terms;
  }

  /** All of `work` has the turn, so it can first see whether an earlier turn has made the job needless. */
  async inTurn<Value>(caller: string, work: (ask: Ask<Of>) => Promise<Value>): Promise<Value> {
    const { mostWaiting, mostWaitingEach = mostWaiting } = this.#terms;
    if (this.#waiting.size >= limit[mostWaiting]) throw new Problem('overloaded').at(mostWaiting);
    if (this.#waiting.countOf(caller) >= limit[mostWaitingEach]) throw tooManyTries(10 * SECOND).at(mostWaitingEach);
    if (this.#isBusy) await new Promise<void>((resolve) => this.#waiting.add(caller, resolve));
    this.#isBusy = true;
    try {
      return await work(this.#ask);
    } finally {
      const next = this.#waiting.take();
      this.#isBusy = next !== undefined;
      next?.();
    }
  }

  stop(): void {
    this.#isStopped = true;
    this.#rest();
  }

  /** The next job starts the process again. */
  #rest(): void {
    clearTimeout(this.#idle);
    this.#process?.kill();
    this.#process = null;
    this.#isYielding = false;
  }

  #start(): ChildProcess {
    const { program } = this.#terms;
    const started = fork(program, {
      serialization: 'advanced',
      execArgv: [],
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    started.stderr?.on('data', (said) => this.#log.warn({ program, said: String(said) }, 'a process reported a fault'));
    // Whoever is asking hears of a failure. Between jobs, the next one starts afresh.
    started.on('error', () => {}).on('exit', () => this.#process === started && this.#rest());
    return started;
  }

  readonly #ask: Ask<Of> = async (name, input) => {
    if (this.#isStopped) throw new Problem('overloaded');
    const { longestMs, idleMs } = this.#terms;
    clearTimeout(this.#idle);
    this.#process ??= this.#start();
    const child = this.#process;
    const failed = new AbortController();
    const onExit = (code: number | null, signal: string | null): void =>
      failed.abort(new Error(`The process ended with ${signal ?? code}.`));
    const timer = setTimeout(() => failed.abort(tookTooLong()), longestMs);
    try {
      if (this.#waiting.size >= CROWD && child.pid && !this.#isYielding) {
        setPriority(child.pid, Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
        this.#isYielding = true;
      }
      child.once('exit', onExit).send({ name, input });
      const [{ result }] = await once(child, 'message', { signal: failed.signal });
      // A priority cannot be raised again, so the process goes when the crowd has.
      this.#idle = setTimeout(() => this.#rest(), this.#isYielding ? SECOND : idleMs).unref();
      return result;
    } catch (error) {
      this.#rest();
      throw failed.signal.reason ?? error;
    } finally {
      clearTimeout(timer);
      child.off('exit', onExit);
    }
  };
}
