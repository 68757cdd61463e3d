import { deletePlayer } from '../account/deletion.ts';
import { route } from '../core/http/route.ts';
import type { MatchContext } from '../matches/change.ts';
import { issueTicket, openFrameSession } from '../players/auth/one-time-codes.ts';
import { endSessions, startSession } from '../players/auth/sessions.ts';
import { signedInSchema, ticketSchema } from '../players/schemas.ts';
import { findHostedPlayer, findUnsuspended, parseExternalId, readHostedProfile, saveHostedPlayer } from './hosted.ts';
import { hostedNameSchema, hostedPlayerSchema, hostedProfileSchema, redemptionSchema } from './schemas.ts';

export const hostedPlayerRoutes = [
  route({
    name: 'saveHostedPlayer',
    summary: "Makes a player for one of the host's users, or finds them and brings their name up to date.",
    address: 'PUT /api/service/players/:externalId',
    access: 'service',
    body: hostedNameSchema,
    answers: { 200: hostedPlayerSchema, 201: hostedPlayerSchema },
    async handle({ params, body }, context) {
      const { player, created } = await saveHostedPlayer(context, parseExternalId(params.externalId), body.name);
      return { status: created ? 201 : 200, body: { player } };
    },
  }),

  route({
    name: 'getHostedPlayer',
    summary: "A player's name, record and rating, and how many matches are waiting on them.",
    address: 'GET /api/service/players/:externalId',
    access: 'service',
    answers: { 200: hostedProfileSchema },
    problems: ['player_not_found'],
    handle: async ({ params }, context) => ({ status: 200, body: await readHostedProfile(context, params.externalId) }),
  }),

  route({
    name: 'deleteHostedPlayer',
    summary: 'Deletes a player, as they could themselves.',
    address: 'DELETE /api/service/players/:externalId',
    access: 'service',
    answers: { 204: null },
    problems: ['player_not_found'],
    async handle({ params }, context: MatchContext) {
      await deletePlayer(context, (await findHostedPlayer(context.prisma, params.externalId)).id);
      return { status: 204 };
    },
  }),

  route({
    name: 'startHostedSession',
    summary: "A session token to hand to the user's browser.",
    address: 'POST /api/service/players/:externalId/sessions',
    access: 'service',
    answers: { 201: signedInSchema },
    problems: ['player_not_found', 'suspended'],
    async handle({ params }, { prisma, clock }) {
      const player = await findUnsuspended(prisma, params.externalId);
      const token = await prisma.$transaction((transaction) =>
        startSession(transaction, clock(), { playerId: player.id, label: 'Another app' }),
      );
      return { status: 201, body: { player, token } };
    },
  }),

  route({
    name: 'endHostedSessions',
    summary: 'Signs a player out everywhere, and ends any recovery code with which they could come back.',
    address: 'DELETE /api/service/players/:externalId/sessions',
    access: 'service',
    answers: { 204: null },
    problems: ['player_not_found'],
    async handle({ params }, { prisma }) {
      const { id } = await findHostedPlayer(prisma, params.externalId);
      await prisma.$transaction(async (transaction) => {
        await transaction.player.update({ where: { id }, data: { recoveryHash: null, nextRecoveryHashes: [] } });
        await endSessions(transaction, id);
      });
      return { status: 204 };
    },
  }),

  route({
    name: 'issueTicket',
    summary: 'A short-lived, single-use stand-in for the caller, to open the socket or a framed match page with.',
    address: 'POST /api/tickets',
    byKey: 'session',
    answers: { 201: ticketSchema },
    handle: async ({ caller }, context) => ({ status: 201, body: await issueTicket(context, caller.sessionId) }),
  }),

  route({
    name: 'openFrameSession',
    summary: 'Swaps a ticket for a token. The framed match page does this itself.',
    address: 'POST /api/tickets/redemption',
    access: 'anyone',
    body: redemptionSchema,
    answers: { 201: signedInSchema },
    problems: ['bad_ticket', 'seat_only'],
    handle: async ({ body }, context) => ({ status: 201, body: await openFrameSession(context, body.ticket) }),
  }),
];
