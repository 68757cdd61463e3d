import type { Context } from '../context.ts';
import type { Job } from '../db/generated/client.ts';
import { deliverWebhook } from '../integration/webhook.ts';
import { deliverPush } from '../push/deliver.ts';
import { claimJobs, settleJob, type Verdict } from './outbox.ts';

const DELIVER: Record<Job['kind'], (context: Context, job: Job) => Promise<Verdict>> = {
  push: deliverPush,
  webhook: deliverWebhook,
};

const BATCH = 16;
/** A lane with this many jobs running is given no more, so a hung service ties up only its own share. */
const RUNNING_PER_LANE = 16;
const RUNNING_IN_ALL = 512;

/** Runs the outbox's jobs. Every node has one, and any of them may take any job. */
export class Worker {
  readonly #context: Context;
  readonly #running = new Map<string, { lane: string; done: Promise<void> }>();
  #claiming: Promise<void> | null = null;
  #wanted = false;
  /** Whether the last claim may have left due jobs behind. */
  #backlog = false;
  #stopped = false;

  constructor(context: Context) {
    this.#context = context;
  }

  wake(): void {
    this.#wanted = true;
    this.#claiming ??= this.#claimWhileWanted().finally(() => {
      this.#claiming = null;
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
    try {
      while (this.#wanted && !this.#stopped && this.#running.size < RUNNING_IN_ALL) {
        this.#wanted = false;
        const lanes = this.#fullLanes();
        const jobs = await claimJobs(this.#context, BATCH, { lanes, ids: [...this.#running.keys()] });
        for (const job of jobs) this.#running.set(job.id, { lane: job.lane, done: this.#run(job) });
        this.#backlog = jobs.length === BATCH || lanes.length > 0;
        this.#wanted ||= jobs.length === BATCH;
      }
    } catch (error) {
      this.#context.log.warn({ err: error }, 'could not read the outbox');
    }
  }

  async #run(job: Job): Promise<void> {
    const { log, metrics } = this.#context;
    try {
      const verdict = await DELIVER[job.kind](this.#context, job);
      metrics.jobs.inc({ kind: job.kind, result: verdict.result });
      if ('status' in verdict) log.warn({ kind: job.kind, lane: job.lane, ...verdict }, 'delivery failed');
      await settleJob(this.#context, job, verdict);
    } catch (error) {
      log.error({ err: error, jobId: job.id }, 'a job failed, and will run again when its lease ends');
    }
    this.#running.delete(job.id);
    if (this.#backlog && !this.#fullLanes().includes(job.lane)) this.wake();
  }
}
