import { route } from '../../core/http/route.ts';
import { listPairMatches, readPair } from './page.ts';
import { pairMatchesSchema, pairQuerySchema, pairSchema } from './schemas.ts';

export const pairRoutes = [
  route({
    name: 'getPair',
    summary: 'The story of the caller and one opponent: their score and form, days in a row, and best shots.',
    address: 'GET /api/me/opponents/:playerId/story',
    answers: { 200: pairSchema },
    problems: ['player_not_found'],
    handle: async ({ caller, params }, context) => ({
      status: 200,
      body: await readPair(context, caller.playerId, params.playerId),
    }),
  }),

  route({
    name: 'listPairMatches',
    summary: 'The ended matches that the caller has shared with one player, the latest first. None is a voided one.',
    address: 'GET /api/me/opponents/:playerId/matches',
    query: pairQuerySchema,
    answers: { 200: pairMatchesSchema },
    problems: ['player_not_found'],
    handle: async ({ caller, params, query }, context) => ({
      status: 200,
      body: await listPairMatches(context, caller.playerId, params.playerId, query),
    }),
  }),
];
