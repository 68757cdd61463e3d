import { HOUR, later, SECOND } from '../clock.ts';
import type { Context } from '../context.ts';
import { type Job, Prisma } from '../db/generated/client.ts';
import type { Queries } from '../db/queries.ts';
import { limit } from '../limits.ts';

/**
 * Each of a player's subscribed devices, in the lane of its push service; or one named lane. With `onlyIfOpen` the job
 * is queued only while that lane has a row in `lanes`, and with `mailboxOf` only if that player wants turn mail.
 */
export type Destination = { devicesOf: string } | { lane: string; onlyIfOpen?: boolean; mailboxOf?: string };

export type NewJob = { kind: Job['kind']; payload: object } & Destination;

/** How a job's run ended. After all but the last two it is finished with. */
export type JobResult =
  | { result: 'sent' | 'stale' | 'muted' | 'gone' }
  | { result: 'refused'; status: number | null; reason?: string }
  | { result: 'failed'; status: number | null; reason?: string; retryAfterMs: number }
  | { result: 'postponed'; until: Date };

/** Longer than a push or an event can take, so that one is sent twice only if its worker died. Mail keeps its own. */
const LEASE_MS = (Math.max(limit.deliverySeconds, limit.webhookSeconds) + 5) * SECOND;
const LONGEST_BACK_OFF = HOUR;

/** Doubles from a second, and is spread out so that jobs that failed together do not come back together. */
function backOff(failures: number): number {
  return Math.min(SECOND * 2 ** failures, LONGEST_BACK_OFF) * (1 - Math.random() / 4);
}

/** The one way into the outbox. The statement that holds it gives rows `outgoing`, with `jobs` as JSON and `now`. */
export const INSERT_JOBS = Prisma.raw(`
  INSERT INTO jobs (kind, lane, session_id, payload, run_at, created_at)
  SELECT kind, coalesce(lane, service), session_id, payload::jsonb, now, now
  FROM outgoing, json_to_recordset(outgoing.jobs)
    AS new (kind job_kind, payload text, "devicesOf" uuid, lane text, "onlyIfOpen" bool, "mailboxOf" uuid)
  LEFT JOIN push_subscriptions ON player_id = ANY (ARRAY["devicesOf"])
  WHERE CASE WHEN "onlyIfOpen" THEN (SELECT true FROM lanes WHERE name = lane)
    WHEN "mailboxOf" IS NOT NULL THEN (SELECT turns AND NOT refused FROM mailboxes WHERE player_id = "mailboxOf")
    ELSE coalesce(lane, service) IS NOT NULL END`);

/** For jobs that do not go in a match's own statement. */
export async function queueJobs(transaction: Queries, jobs: NewJob[], now: Date): Promise<void> {
  if (jobs.length === 0) return;
  await transaction.$executeRaw`
    WITH outgoing AS (SELECT ${JSON.stringify(jobs)}::json AS jobs, ${now}::timestamptz AS now) ${INSERT_JOBS}`;
}

/** Makes waiting jobs due, in their first order. One that is due as soon as a lease could end may be running. */
export async function hastenJobs(queries: Queries, kinds: Job['kind'][], now: Date, playerId?: string): Promise<void> {
  const theirs = playerId ? Prisma.sql`AND payload->>'playerId' = ${playerId} AND failures = 0` : Prisma.empty;
  await queries.$executeRaw`
    UPDATE jobs SET run_at = least(created_at, ${now})
    WHERE run_at > ${later(now, LEASE_MS)} AND kind::text = ANY (${kinds}::text[]) ${theirs}`;
}

/** Takes jobs that are due, oldest first. Rows that another node is taking are skipped, not waited for. */
export function claimJobs(
  { prisma, clock }: Context,
  count: number,
  except: { lanes: string[]; ids: string[] },
): Promise<Job[]> {
  const now = clock();
  return prisma.$queryRaw<Job[]>`
    WITH due AS MATERIALIZED (
      SELECT id FROM jobs
      WHERE run_at <= ${now} AND lane <> ALL (${except.lanes}::text[]) AND id <> ALL (${except.ids}::uuid[])
      ORDER BY run_at LIMIT ${count} FOR UPDATE SKIP LOCKED
    )
    UPDATE jobs SET run_at = ${later(now, LEASE_MS)} FROM due WHERE jobs.id = due.id
    RETURNING jobs.id, kind::text, lane, session_id AS "sessionId", payload, run_at AS "runAt", failures,
      created_at AS "createdAt"`;
}

export type Finished = { job: Job; outcome: JobResult };

function nextRun({ job, outcome }: Finished, now: Date): { runAt: Date | null; failures: number } {
  const { failures } = job;
  if (outcome.result === 'postponed') return { runAt: outcome.until, failures };
  if (outcome.result !== 'failed') return { runAt: null, failures };
  return { runAt: later(now, Math.max(outcome.retryAfterMs, backOff(failures))), failures: failures + 1 };
}

/** Deletes the jobs that are finished with, counts the pushes among them, and says when each of the others runs next. */
export async function settleJobs({ prisma, clock }: Context, runs: Finished[]): Promise<void> {
  const rows = runs.map((run) => ({ id: run.job.id, ...nextRun(run, clock()) }));
  const pushes = (...results: JobResult['result'][]): number =>
    runs.filter(({ job, outcome }) => job.kind === 'push' && results.includes(outcome.result)).length;
  await prisma.$executeRaw`
    WITH run AS (
      SELECT * FROM json_to_recordset(${JSON.stringify(rows)}::json) AS run (id uuid, "runAt" timestamptz, failures int)
    ), done AS (
      DELETE FROM jobs WHERE id = ANY (ARRAY (SELECT id FROM run WHERE "runAt" IS NULL))
    ), counted AS (
      INSERT INTO push_days (day, delivered, lost)
      SELECT * FROM (VALUES (${clock().toISOString()}::text::date, ${pushes('sent')}::int, ${pushes('refused', 'gone')}::int))
        AS new (day, delivered, lost) WHERE delivered + lost > 0
      ON CONFLICT (day) DO UPDATE SET delivered = push_days.delivered + excluded.delivered, lost = push_days.lost + excluded.lost
    )
    UPDATE jobs SET run_at = "runAt", failures = run.failures FROM run WHERE jobs.id = run.id AND "runAt" IS NOT NULL`;
}
