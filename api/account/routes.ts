import { randomUUID } from 'node:crypto';
import { route } from '../core/http/route.ts';
import type { MatchContext } from '../matches/change.ts';
import { SESSION_COOKIE, setSessionCookie } from '../players/auth/cookies.ts';
import { deviceLabel } from '../players/auth/devices.ts';
import { findPlayer, startSession } from '../players/auth/sessions.ts';
import { awaySchema, newPlayerSchema, profileChangeSchema, profileSchema, signedInSchema } from '../players/schemas.ts';
import { deletePlayer } from './deletion.ts';
import { changeProfile, readLimitedProfile, readProfile, setAway } from './profile.ts';
import { sendExport } from './send-export.ts';
import { admitNewPlayer } from './sign-up.ts';

export const playerRoutes = [
  route({
    name: 'createPlayer',
    summary: 'Makes a player and signs this device in. A caller who has a session gets 200 and the same player.',
    address: 'POST /api/players',
    access: 'anyone',
    body: newPlayerSchema,
    answers: { 200: signedInSchema, 201: signedInSchema },
    problems: ['sign_up_closed'],
    async handle({ caller, body, request, response }, context) {
      const { prisma, clock } = context;
      if (caller)
        return { status: 200, body: { player: await findPlayer(prisma, caller.playerId), token: caller.token } };
      await admitNewPlayer(request, context);

      const player = { id: randomUUID(), name: body.name };
      const token = await prisma.$transaction(async (transaction) => {
        await transaction.player.create({ data: { ...player, createdAt: clock() } });
        return startSession(transaction, clock(), {
          playerId: player.id,
          label: deviceLabel(request.get('user-agent')),
        });
      });
      setSessionCookie(request, response, context, token);
      return { status: 201, body: { player, token } };
    },
  }),

  route({
    name: 'getProfile',
    summary: "The caller's name, preferences and record.",
    address: 'GET /api/me',
    byKey: 'filtered',
    answers: { 200: profileSchema },
    handle: async ({ caller }, context) => ({
      status: 200,
      body: await (caller.seats ? readLimitedProfile(context, caller) : readProfile(context, caller.playerId)),
    }),
  }),

  route({
    name: 'changeProfile',
    summary: "Changes the caller's name or preferences. Fields left out stay as they are.",
    address: 'PATCH /api/me',
    body: profileChangeSchema,
    answers: { 200: profileSchema },
    problems: ['managed_by_host'],
    async handle({ caller, body }, context: MatchContext) {
      if (body.name !== undefined) await context.rates.count('accountChanges', caller.playerId);
      await changeProfile(context, caller.playerId, body);
      return { status: 200, body: await readProfile(context, caller.playerId) };
    },
  }),

  route({
    name: 'setAway',
    summary: 'Says until when the caller is away, which their opponents see. It holds their unrated `anytime` turns.',
    address: 'PUT /api/me/away',
    rate: 'accountChanges',
    body: awaySchema,
    answers: { 200: profileSchema },
    problems: ['invalid_absence'],
    async handle({ caller, body }, context: MatchContext) {
      await setAway(context, caller.playerId, body.until);
      return { status: 200, body: await readProfile(context, caller.playerId) };
    },
  }),

  route({
    name: 'exportPlayer',
    summary: 'Everything kept about the caller, with the view, record, reactions and messages of each match.',
    address: 'GET /api/me/export',
    access: 'device',
    rate: 'accountChanges',
    answers: { 200: 'application/json' },
    async handle({ caller, response }, context) {
      await sendExport(context, caller, response);
      return undefined;
    },
  }),

  route({
    name: 'deletePlayer',
    summary: 'Deletes the caller, who leaves any match in play. Opponents keep their matches.',
    address: 'DELETE /api/me',
    access: 'device',
    answers: { 204: null },
    async handle({ caller, response }, context: MatchContext) {
      await deletePlayer(context, caller.playerId);
      response.clearCookie(SESSION_COOKIE);
      return { status: 204 };
    },
  }),
];
