import { z } from 'zod';
import { SECOND } from '../core/clock.ts';
import { isDiskFull } from '../core/db/errors.ts';
import { route } from '../core/http/route.ts';
import { isUpgrade } from '../core/http/upgrade.ts';
import { Problem } from '../core/problems.ts';
import { isSameSecret } from '../core/secrets.ts';
import type { LiveContext } from '../live/rooms.ts';
import { isPaused, readWebhookStatus } from '../notifications/webhook/pause.ts';
import { bearerToken } from '../players/auth/admit.ts';
import { waySchema } from './schemas.ts';

export type ProbeContext = LiveContext & { requireWritable(): Promise<void> };

const okSchema = z.object({ status: z.literal('ok') });
const OK = { status: 200, body: { status: 'ok' } } as const;

async function outboxAgeSeconds({ prisma, clock }: LiveContext): Promise<number> {
  const now = clock();
  const { _min } = await prisma.job.aggregate({
    _min: { createdAt: true },
    where: { OR: [{ runAt: { lte: now } }, { failures: { gt: 0 } }] },
  });
  return (now.getTime() - (_min.createdAt ?? now).getTime()) / SECOND;
}

export const probeRoutes = [
  route({
    name: 'health',
    summary: 'Whether the process is running.',
    address: 'GET /healthz',
    urgent: true,
    access: 'probe',
    answers: { 200: okSchema },
    handle: async () => OK,
  }),

  route({
    name: 'readiness',
    summary: 'Whether it can reach its database, and that has room to store more.',
    address: 'GET /readyz',
    urgent: true,
    access: 'probe',
    answers: { 200: okSchema },
    problems: ['unavailable', 'storage_full'],
    async handle(_call, { requireWritable }: ProbeContext) {
      await requireWritable().catch((error: unknown) => {
        throw new Problem(isDiskFull(error) ? 'storage_full' : 'unavailable');
      });
      return OK;
    },
  }),

  route({
    name: 'getWay',
    summary: 'What the proxies in front made of this request. `carrom doctor` asks it.',
    address: 'GET /api/way',
    access: 'probe',
    answers: { 200: waySchema },
    handle: async ({ request }) => ({
      status: 200,
      body: {
        proxies: request.get('X-Forwarded-For')?.split(',').length ?? 0,
        believed: request.ips.length,
        sockets: isUpgrade(request),
      },
    }),
  }),

  route({
    name: 'metrics',
    summary: 'Prometheus metrics, for a caller whose bearer token is `METRICS_TOKEN`.',
    address: 'GET /metrics',
    urgent: true,
    access: 'probe',
    answers: { 200: 'text/plain' },
    problems: ['not_found'],
    async handle({ request, response }, context: LiveContext) {
      const { settings, metrics, rooms } = context;
      const allowed = settings.METRICS_TOKEN && isSameSecret(bearerToken(request) ?? '', settings.METRICS_TOKEN);
      if (!allowed) throw new Problem('not_found');
      metrics.sockets.set(rooms.size);
      // The rest are most wanted just when the database is away.
      metrics.outboxAge.set(await outboxAgeSeconds(context).catch(() => Number.NaN));
      const webhook = await readWebhookStatus(context).catch(() => null);
      metrics.webhookPaused.set(webhook ? Number(isPaused(webhook.state)) : Number.NaN);
      metrics.webhookWaiting.set(webhook?.waiting ?? Number.NaN);
      response.set('Content-Type', metrics.registry.contentType).end(await metrics.registry.metrics());
      return undefined;
    },
  }),
];
