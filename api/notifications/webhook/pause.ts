// Once a site has had a WEBHOOK_URL, its events are kept while they cannot be sent, until the operator says otherwise.
import type { Context } from '../../core/context.ts';
import type { Queries } from '../../core/db/queries.ts';
import { hastenJobs } from '../../core/jobs/outbox.ts';
import type { Settings } from '../../core/settings.ts';

export const LANE = 'webhook';

/** `gone` is after a 410, and holds for every node. `no-url` is on a node that was started without WEBHOOK_URL. */
type WebhookState = 'unused' | 'sending' | 'gone' | 'no-url';
export type WebhookStatus = { state: WebhookState; waiting: number; oldest: string | null };

export const isPaused = (state: WebhookState): boolean => state === 'gone' || state === 'no-url';

export async function readState({ prisma, settings }: Context): Promise<WebhookState> {
  const lane = await prisma.lane.findUnique({ where: { name: LANE } });
  if (lane?.paused) return 'gone';
  if (settings.WEBHOOK_URL) return 'sending';
  return lane ? 'no-url' : 'unused';
}

export async function readWebhookStatus(context: Context): Promise<WebhookStatus> {
  const where = { kind: 'webhook' } as const;
  const { _count, _min } = await context.prisma.job.aggregate({ where, _count: true, _min: { createdAt: true } });
  return { state: await readState(context), waiting: _count, oldest: _min.createdAt?.toISOString() ?? null };
}

export async function setPaused({ prisma }: Context, paused: boolean): Promise<void> {
  await prisma.lane.upsert({ where: { name: LANE }, create: { name: LANE, paused }, update: { paused } });
}

export async function resumeWebhook(queries: Queries, now: Date): Promise<void> {
  await queries.lane.updateMany({ where: { name: LANE }, data: { paused: false } });
  await hastenJobs(queries, ['webhook'], now);
}

/** Says how many events went. From here only a server that has a WEBHOOK_URL queues any. */
export async function discardWebhook(queries: Queries, settings: Settings): Promise<number> {
  if (!settings.WEBHOOK_URL) await queries.lane.deleteMany({ where: { name: LANE } });
  return (await queries.job.deleteMany({ where: { kind: 'webhook' } })).count;
}
