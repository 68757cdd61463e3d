import { route } from '../../core/http/route.ts';
import { Problem } from '../../core/problems.ts';
import { isUuid } from '../../core/secrets.ts';
import { devicesSchema, keptCodeSchema, linkCodeSchema, linkStatusSchema, recoveryCodeSchema } from '../schemas.ts';
import { SESSION_COOKIE } from './cookies.ts';
import { listDevices, makeLinkCode } from './devices.ts';
import { confirmRecoveryCode, makeNextRecoveryCode } from './recovery.ts';
import { endSessions } from './sessions.ts';

export const deviceRoutes = [
  route({
    name: 'listDevices',
    summary: 'The devices that are signed in as the caller.',
    address: 'GET /api/me/devices',
    access: 'device',
    answers: { 200: devicesSchema },
    handle: async ({ caller }, context) => ({ status: 200, body: { devices: await listDevices(context, caller) } }),
  }),

  route({
    name: 'signOut',
    summary: 'Signs a device out, and ends its notifications and sockets.',
    address: 'DELETE /api/me/devices/:id',
    access: 'device',
    byKey: 'session',
    answers: { 204: null },
    problems: ['device_not_found'],
    async handle({ caller, params, response }, { prisma }) {
      const ended =
        (caller.seats ? params.id === caller.sessionId : isUuid(params.id)) &&
        (await prisma.$transaction((transaction) => endSessions(transaction, caller.playerId, [params.id])));
      if (!ended) throw new Problem('device_not_found');
      if (params.id === caller.sessionId) response.clearCookie(SESSION_COOKIE);
      return { status: 204 };
    },
  }),

  route({
    name: 'makeLinkCode',
    summary:
      'A short-lived code that signs one more device in as the caller. It replaces any earlier one from this device.',
    address: 'POST /api/me/link-codes',
    access: 'device',
    rate: 'accountChanges',
    answers: { 201: linkCodeSchema },
    handle: async ({ caller }, context) => ({ status: 201, body: await makeLinkCode(context, caller) }),
  }),

  route({
    name: 'getLinkCodeStatus',
    summary: "Whether this device's link code is still waiting to be used.",
    address: 'GET /api/me/link-codes',
    access: 'device',
    answers: { 200: linkStatusSchema },
    async handle({ caller: { sessionId } }, { prisma, clock }) {
      const count = await prisma.oneTimeCode.count({
        where: { sessionId, purpose: 'link', expiresAt: { gt: clock() } },
      });
      return { status: 200, body: { unused: count > 0 } };
    },
  }),

  route({
    name: 'makeNextRecoveryCode',
    summary:
      'A code to keep, which brings the caller back after losing every device. Earlier ones work until a new one is confirmed or used.',
    address: 'POST /api/me/recovery-code/next',
    access: 'device',
    rate: 'accountChanges',
    answers: { 201: recoveryCodeSchema },
    problems: ['managed_by_host'],
    handle: async ({ caller }, { prisma, settings }) => ({
      status: 201,
      body: await makeNextRecoveryCode(prisma, settings, caller.playerId),
    }),
  }),

  route({
    name: 'confirmRecoveryCode',
    summary: 'Says that a new recovery code has been kept, which ends all the others. It is safe to repeat.',
    address: 'PUT /api/me/recovery-code',
    access: 'device',
    rate: 'accountChanges',
    body: keptCodeSchema,
    answers: { 204: null },
    problems: ['code_not_found'],
    async handle({ caller, body }, { prisma }) {
      if (await confirmRecoveryCode(prisma, caller.playerId, body.code)) return { status: 204 };
      throw new Problem('code_not_found', 'That recovery code has been replaced, and it does not work. Make another.');
    },
  }),
];
