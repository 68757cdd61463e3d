// The way of every notification: a job for each transport, which is held back or sent once the change has committed.

import { setImmediate as letOthersRun } from 'node:timers/promises';
import type { Job } from '../core/db/generated/client.ts';
import type { Queries } from '../core/db/queries.ts';
import { hastenJobs, type JobResult, type NewJob } from '../core/jobs/outbox.ts';
import type { Settings } from '../core/settings.ts';
import { loadDeliveries, type Transport } from './delivery.ts';
import { holdBack } from './hold-back.ts';
import { kindOf, type Notification } from './kinds/all.ts';
import type { MailContext } from './mail/mailer.ts';
import { mailTransport } from './mail/transport.ts';
import type { PushContext } from './push/send.ts';
import { pushTransport } from './push/transport.ts';
import { webhookTransport } from './webhook/transport.ts';

type Senders = PushContext & MailContext;

/** One for each `JobKind` in the Prisma schema. */
const TRANSPORTS: Record<Job['kind'], Transport<Senders>> = {
  push: pushTransport,
  webhook: webhookTransport,
  mail: mailTransport,
};

const NAMES = Object.keys(TRANSPORTS) as Job['kind'][];

/** Alerts interrupt a player, and are sometimes to be spared them. Events go to a program, which hears of everything. */
export function jobsOf(payload: Notification, settings: Settings, wanted: 'all' | 'alerts' | 'events'): NewJob[] {
  return NAMES.flatMap((kind) => {
    const { carries, destinationOf } = TRANSPORTS[kind];
    if ((wanted !== 'all' && wanted !== carries) || (carries === 'alerts' && !kindOf(payload).mutedBy)) return [];
    const destination = destinationOf(payload, settings);
    return destination ? { kind, payload, ...destination } : [];
  });
}

export async function startTransports(context: Senders): Promise<void> {
  for (const name of NAMES) await TRANSPORTS[name].start?.(context);
}

let lastStart: Promise<void> = Promise.resolve();

/** Sealing a push takes as long as a shot, so a round's hundreds start one by one, with requests between them. */
function nextStart(): Promise<void> {
  lastStart = lastStart.then(() => letOthersRun());
  return lastStart;
}

/** One result for each of a transport's jobs. They share their queries, and from there each goes its own way. */
export function deliverJobs(context: Senders, kind: Job['kind'], jobs: Job[]): Promise<JobResult>[] {
  const { carries, prepare } = TRANSPORTS[kind];
  const prepared = Promise.all([loadDeliveries(context, jobs, carries), prepare(context, jobs)]).then(
    ([deliveries, send]) => {
      const held = deliveries.map((each) => (each && carries === 'alerts' ? holdBack(each, context.clock()) : null));
      const due = deliveries.flatMap((each, index) => (each && !held[index] ? each : []));
      return deliveries.map(
        (each, index) =>
          held[index] ?? (each ? nextStart().then(() => send(each, due)) : ({ result: 'stale' } as const)),
      );
    },
  );
  return jobs.map(async (_job, index) => (await prepared)[index]);
}

/** Has the alerts that a player's quiet hours were holding looked at again now. */
export async function releaseAlerts(queries: Queries, playerId: string, now: Date): Promise<void> {
  const kinds = NAMES.filter((name) => TRANSPORTS[name].carries === 'alerts');
  await hastenJobs(queries, kinds, now, playerId);
}
