import { route } from '../core/http/route.ts';
import { loadOwnMatch } from '../matches/store.ts';
import { listReactions, react } from './reactions.ts';
import { newReactionSchema, reactionsSchema } from './schemas.ts';

export const reactionRoutes = [
  route({
    name: 'react',
    summary: "Sets the caller's reaction to a shot.",
    address: 'PUT /api/matches/:id/reactions',
    byKey: 'match',
    rate: 'reactions',
    body: newReactionSchema,
    answers: { 204: null },
    problems: ['no_such_action', 'not_reachable'],
    async handle({ caller: { playerId }, params, body }, context) {
      await react(context, await loadOwnMatch(context.prisma, params.id, playerId), playerId, body);
      return { status: 204 };
    },
  }),

  route({
    name: 'listReactions',
    summary: "Every reaction to a match's shots.",
    address: 'GET /api/matches/:id/reactions',
    byKey: 'match',
    answers: { 200: reactionsSchema },
    async handle({ caller, params }, { prisma }) {
      const { id } = await loadOwnMatch(prisma, params.id, caller.playerId);
      return { status: 200, body: { reactions: await listReactions(prisma, id) } };
    },
  }),
];
