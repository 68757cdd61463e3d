import { retryOnConflict } from '../../core/db/errors.ts';
import { publicOrigin } from '../../core/http/origin.ts';
import { route } from '../../core/http/route.ts';
import { Problem } from '../../core/problems.ts';
import { loadDeliveries } from '../delivery.ts';
import type { Notification } from '../kinds/all.ts';
import { parseEndpoint, serviceOf } from './endpoint.ts';
import { pushCheckSchema, pushKeySchema, subscriptionSchema, subscriptionStatusSchema } from './schemas.ts';
import { findDevices, type PushContext, sendPush } from './send.ts';

/** Well within the ten seconds that the client waits, or a hung push service would look like a hung server. */
const CHECK_SECONDS = 5;

export const pushRoutes = [
  route({
    name: 'getPushKey',
    summary: 'The key to subscribe with.',
    address: 'GET /api/push/key',
    access: 'probe',
    answers: { 200: pushKeySchema },
    handle: async (_call, { vapid }: PushContext) => ({ status: 200, body: { publicKey: vapid.publicKey } }),
  }),

  route({
    name: 'subscribe',
    summary: "Stores a browser's push subscription. It belongs to the session and ends with it.",
    address: 'PUT /api/push/subscription',
    byKey: 'session',
    access: 'device',
    body: subscriptionSchema,
    answers: { 204: null },
    problems: ['endpoint_refused'],
    async handle({ caller: { sessionId, playerId }, body: { endpoint, keys }, request }, { prisma, settings }) {
      const url = parseEndpoint(endpoint, settings.PUSH_ALLOW_ORIGINS);
      if (!url) throw new Problem('endpoint_refused');
      const service = serviceOf(url);
      const data = { sessionId, playerId, endpoint, ...keys, service, origin: publicOrigin(request, settings) };
      await retryOnConflict(() =>
        prisma.$transaction([
          // One browser has one endpoint, so it moves to whichever session sent it last.
          prisma.pushSubscription.deleteMany({ where: { OR: [{ endpoint }, { sessionId }] } }),
          prisma.pushSubscription.create({ data }),
        ]),
      );
      return { status: 204 };
    },
  }),

  route({
    name: 'getSubscription',
    summary: 'Whether the server still holds a subscription for this session.',
    address: 'GET /api/push/subscription',
    byKey: 'session',
    access: 'device',
    answers: { 200: subscriptionStatusSchema },
    async handle({ caller: { sessionId } }, { prisma }) {
      const subscription = await prisma.pushSubscription.findUnique({ where: { sessionId } });
      return { status: 200, body: { endpoint: subscription?.endpoint ?? null } };
    },
  }),

  route({
    name: 'unsubscribe',
    summary: 'Stops notifications to this device.',
    address: 'DELETE /api/push/subscription',
    byKey: 'session',
    access: 'device',
    answers: { 204: null },
    async handle({ caller: { sessionId } }, { prisma }) {
      await prisma.pushSubscription.deleteMany({ where: { sessionId } });
      return { status: 204 };
    },
  }),

  route({
    name: 'checkPush',
    summary: 'Sends this device a test notification at once, and says what its push service answered.',
    address: 'POST /api/push/check',
    byKey: 'session',
    access: 'device',
    rate: 'testPushes',
    answers: { 200: pushCheckSchema },
    problems: ['not_subscribed'],
    async handle({ caller: { sessionId, playerId } }, context: PushContext) {
      const payload = { kind: 'test', playerId, matchId: null } satisfies Notification;
      const job = { id: sessionId, sessionId, payload, failures: 0, createdAt: context.clock() };
      const [device] = await findDevices(context, [job]);
      const [delivery] = await loadDeliveries(context, [job], 'alerts');
      if (!device || !delivery) throw new Problem('not_subscribed');
      const words = delivery.wordsAt(job.createdAt);
      const { result } = await sendPush(context, device, delivery, words, CHECK_SECONDS);
      return { status: 200, body: { result: pushCheckSchema.shape.result.catch('refused').parse(result) } };
    },
  }),
];
