import { setImmediate as endOfTurn } from 'node:timers/promises';
import type { Context } from '../context.ts';
import type { Job } from '../db/generated/client.ts';
import { gathered } from './gather.ts';
import { claimJobs, type Finished, type JobResult, settleJobs } from './outbox.ts';

/** Runs a batch of one kind of job, and gives a result for each. */
type Deliver = (kind: Job['kind'], jobs: Job[]) => Promise<JobResult>[];

const BATCH = 64;
/** A lane with this many jobs running is given no more. There are only a few lanes, and a hung one takes from no other. */
const RUNNING_PER_LANE = 128;

/** Runs the outbox's jobs. Every node has one, and any of them may take any job. */
export class Worker {
  readonly #context: Context;
  readonly #deliver: Deliver;
  readonly #running = new Map<string, { lane: string; done: Promise<void> }>();
  readonly #settle: (run: Finished) => Promise<void>;
  #claiming: Promise<void> | null = null;
  #wanted = false;
  /** Whether the last claim may have left due jobs behind. */
  #backlog = false;
  #stopped = false;

  constructor(context: Context, deliver: Deliver) {
    this.#context = context;
    this.#deliver = deliver;
    this.#settle = gathered((runs) => settleJobs(context, runs));
  }

  wake(): void {
    this.#wanted = true;
    this.#claiming ??= this.#claimWhileWanted().finally(() => {
      this.#claiming = null;
      // Woken between the loop's last look and now.
      if (this.#wanted && !this.#stopped) this.wake();
    });
  }

  /** Resolves once everything that is due has been run. */
  async drain(): Promise<void> {
    this.wake();
    await this.#idle();
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    await this.#idle();
  }

  async #idle(): Promise<void> {
    while (this.#claiming || this.#running.size > 0) {
      await Promise.all([this.#claiming, ...[...this.#running.values()].map(({ done }) => done)]);
    }
  }

  #fullLanes(): string[] {
    const counts = new Map<string, number>();
    for (const { lane } of this.#running.values()) counts.set(lane, (counts.get(lane) ?? 0) + 1);
    return [...counts].filter(([, count]) => count >= RUNNING_PER_LANE).map(([lane]) => lane);
  }

  async #claimWhileWanted(): Promise<void> {
    // Whoever woke it answers their caller first.
    await endOfTurn();
    try {
      while (this.#wanted && !this.#stopped) {
        this.#wanted = false;
        const lanes = this.#fullLanes();
        this.#backlog ||= lanes.length > 0;
        const jobs = await claimJobs(this.#context, BATCH, { lanes, ids: [...this.#running.keys()] });
        this.#start(jobs);
        this.#backlog = jobs.length === BATCH || lanes.length > 0;
        this.#wanted ||= jobs.length === BATCH;
      }
    } catch (error) {
      this.#context.log.warn({ err: error }, 'could not read the outbox');
    }
  }

  #start(jobs: Job[]): void {
    for (const kind of new Set(jobs.map((job) => job.kind))) {
      const alike = jobs.filter((job) => job.kind === kind);
      const deliveries = this.#deliver(kind, alike);
      for (const [index, job] of alike.entries()) {
        this.#running.set(job.id, { lane: job.lane, done: this.#finish(job, deliveries[index]) });
      }
    }
  }

  async #finish(job: Job, delivery: Promise<JobResult>): Promise<void> {
    const { log, metrics } = this.#context;
    try {
      const outcome = await delivery;
      metrics.jobs.inc({ kind: job.kind, result: outcome.result });
      if ('status' in outcome) log.warn({ kind: job.kind, lane: job.lane, ...outcome }, 'delivery failed');
      await this.#settle({ job, outcome });
    } catch (error) {
      log.error({ err: error, jobId: job.id }, 'a job failed, and will run again when its lease ends');
    }
    this.#running.delete(job.id);
    if (this.#backlog && !this.#fullLanes().includes(job.lane)) this.wake();
  }
}
