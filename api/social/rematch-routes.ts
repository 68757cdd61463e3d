import { route } from '../core/http/route.ts';
import type { MatchContext } from '../matches/change.ts';
import { viewSchema } from '../matches/schemas.ts';
import { loadOwnMatch } from '../matches/store.ts';
import { viewFor } from '../matches/view.ts';
import { adviseHeadStart } from './head-start.ts';
import { rematch } from './rematch.ts';
import { rematchAdviceSchema, rematchSchema } from './schemas.ts';

export const rematchRoutes = [
  route({
    name: 'rematch',
    summary:
      'Offers a rematch in which the other side breaks, or accepts the one on offer if it has the same coins. Answers with the new match.',
    address: 'POST /api/matches/:id/rematch',
    byKey: 'match',
    rate: 'newMatches',
    body: rematchSchema,
    answers: { 200: viewSchema },
    problems: ['match_not_over', 'match_cancelled', 'not_reachable', 'limit_reached', 'invalid_setup'],
    async handle({ caller, params, body }, context: MatchContext) {
      return {
        status: 200,
        body: viewFor(context, await rematch(context, params.id, caller.playerId, body.coins), caller),
      };
    },
  }),

  route({
    name: 'adviseRematch',
    summary: 'A head start for the rematch, if one of two players has won their last three matches.',
    address: 'GET /api/matches/:id/rematch-advice',
    answers: { 200: rematchAdviceSchema },
    async handle({ caller, params }, { prisma }) {
      const match = await loadOwnMatch(prisma, params.id, caller.playerId);
      return { status: 200, body: { coins: await adviseHeadStart(prisma, match) } };
    },
  }),
];
