import { route } from '../core/http/route.ts';
import type { MatchContext } from '../matches/change.ts';
import { listOpponents, requireOpponent } from '../matches/opponents.ts';
import { opponentSchema } from '../matches/schemas.ts';
import { block, listBlocked, unblock } from './blocks.ts';
import { blocksSchema, opponentsSchema } from './schemas.ts';

export const opponentRoutes = [
  route({
    name: 'listOpponents',
    summary: 'Those whom the caller has played with, and the head-to-head score against each.',
    address: 'GET /api/me/opponents',
    answers: { 200: opponentsSchema },
    handle: async ({ caller }, { prisma }) => ({
      status: 200,
      body: { opponents: await listOpponents(prisma, caller.playerId) },
    }),
  }),

  route({
    name: 'getOpponent',
    summary: 'The head-to-head score against one player.',
    address: 'GET /api/me/opponents/:playerId',
    answers: { 200: opponentSchema },
    problems: ['player_not_found'],
    handle: async ({ caller, params }, { prisma }) => ({
      status: 200,
      body: await requireOpponent(prisma, caller.playerId, params.playerId),
    }),
  }),

  route({
    name: 'listBlocked',
    summary: 'Those whom the caller has blocked.',
    address: 'GET /api/me/blocks',
    answers: { 200: blocksSchema },
    handle: async ({ caller }, { prisma }) => ({
      status: 200,
      body: { players: await listBlocked(prisma, caller.playerId) },
    }),
  }),

  route({
    name: 'block',
    summary:
      'Stops new matches, nudges, messages, reactions, questions and calls between the two. Matches in play go on. The other is not told.',
    address: 'PUT /api/me/blocks/:playerId',
    answers: { 204: null },
    problems: ['player_not_found', 'limit_reached'],
    async handle({ caller, params }, context: MatchContext) {
      await block(context, caller.playerId, params.playerId);
      return { status: 204 };
    },
  }),

  route({
    name: 'unblock',
    summary: 'Lifts a block.',
    address: 'DELETE /api/me/blocks/:playerId',
    answers: { 204: null },
    async handle({ caller, params }, { prisma }) {
      await unblock(prisma, caller.playerId, params.playerId);
      return { status: 204 };
    },
  }),
];
