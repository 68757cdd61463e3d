import { voidMatch } from '../admin/moderation.ts';
import type { Context } from '../core/context.ts';
import { route } from '../core/http/route.ts';
import type { MatchContext } from '../matches/change.ts';
import { createOnce } from '../matches/create.ts';
import { acceptInvite } from '../matches/invites.ts';
import { type Listing, listNewest } from '../matches/listing.ts';
import { idempotencyHeaders, recordQuerySchema } from '../matches/schemas.ts';
import { recordSchema } from '../matches/sim-schemas.ts';
import { loadMatch, readRecord } from '../matches/store.ts';
import { listChanges } from './changes.ts';
import { findHostedPlayer, findUnsuspended, hostedViewOf, planHostedMatch } from './hosted.ts';
import {
  changesQuerySchema,
  changesSchema,
  type HostedMatchPage,
  hostedListSchema,
  hostedMatchSchema,
  hostedSeatSchema,
  matchFilterSchema,
  newHostedMatchSchema,
  playersMatchFilterSchema,
} from './schemas.ts';

async function listHosted(context: Context, listing: Listing): Promise<HostedMatchPage> {
  const { matches, next } = await listNewest(context.prisma, listing);
  return { matches: matches.map((match) => hostedViewOf(context, match)), next };
}

export const hostedMatchRoutes = [
  route({
    name: 'createHostedMatch',
    summary: 'Makes a match with its players seated. One with an open seat has an invite code.',
    address: 'POST /api/service/matches',
    access: 'service',
    body: newHostedMatchSchema,
    headers: idempotencyHeaders,
    answers: { 201: hostedMatchSchema },
    problems: ['player_not_found', 'suspended', 'invalid_setup', 'key_reused', 'limit_reached', 'not_reachable'],
    async handle({ body, headers }, context: MatchContext) {
      const idempotency = { owner: 'service', key: headers['idempotency-key'], body };
      const match = await createOnce(context, idempotency, (transaction) => planHostedMatch(transaction, body));
      return { status: 201, body: hostedViewOf(context, match) };
    },
  }),

  route({
    name: 'seatHostedPlayer',
    summary: 'Gives a player the first open seat, as if they had accepted the invite. Repeats are harmless.',
    address: 'POST /api/service/matches/:id/seats',
    access: 'service',
    body: hostedSeatSchema,
    answers: { 200: hostedMatchSchema },
    problems: [
      'match_not_found',
      'player_not_found',
      'suspended',
      'match_full',
      'removed',
      'match_cancelled',
      'not_reachable',
      'limit_reached',
    ],
    async handle({ params, body }, context: MatchContext) {
      const player = await findUnsuspended(context.prisma, body.player);
      return { status: 200, body: hostedViewOf(context, await acceptInvite(context, params.id, player.id)) };
    },
  }),

  route({
    name: 'getHostedMatch',
    summary: 'Any match as it stands.',
    address: 'GET /api/service/matches/:id',
    access: 'service',
    answers: { 200: hostedMatchSchema },
    problems: ['match_not_found'],
    handle: async ({ params }, context) => ({
      status: 200,
      body: hostedViewOf(context, await loadMatch(context.prisma, params.id)),
    }),
  }),

  route({
    name: 'getHostedRecord',
    summary: "Any match's setup and actions, with every hash.",
    address: 'GET /api/service/matches/:id/record',
    access: 'service',
    query: recordQuerySchema,
    answers: { 200: recordSchema },
    problems: ['match_not_found'],
    handle: async ({ params, query }, { prisma }) => ({
      status: 200,
      body: await readRecord(prisma, await loadMatch(prisma, params.id), query.after),
    }),
  }),

  route({
    name: 'voidHostedMatch',
    summary: 'Cancels a match at any stage, and takes its result out of records and ratings. Repeats are harmless.',
    address: 'POST /api/service/matches/:id/void',
    access: 'service',
    answers: { 200: hostedMatchSchema },
    problems: ['match_not_found'],
    async handle({ params }, context: MatchContext) {
      const { match } = await voidMatch({ ...context, by: 'the host app' }, params.id);
      return { status: 200, body: hostedViewOf(context, match) };
    },
  }),

  route({
    name: 'listHostedMatches',
    summary: 'Every match, the newest first.',
    address: 'GET /api/service/matches',
    access: 'service',
    query: matchFilterSchema,
    answers: { 200: hostedListSchema },
    handle: async ({ query }, context) => ({ status: 200, body: await listHosted(context, query) }),
  }),

  route({
    name: 'listHostedPlayersMatches',
    summary: "One player's matches, the newest first.",
    address: 'GET /api/service/players/:externalId/matches',
    access: 'service',
    query: playersMatchFilterSchema,
    answers: { 200: hostedListSchema },
    problems: ['player_not_found'],
    async handle({ params, query }, context) {
      const { id: playerId } = await findHostedPlayer(context.prisma, params.externalId);
      return { status: 200, body: await listHosted(context, { ...query, playerId }) };
    },
  }),

  route({
    name: 'listChanges',
    summary: 'The matches that have changed since a cursor, or with none, every match. No change is ever skipped.',
    address: 'GET /api/service/changes',
    access: 'service',
    query: changesQuerySchema,
    answers: { 200: changesSchema },
    handle: async ({ query }, context) => ({
      status: 200,
      body: await listChanges(context, query.limit, query.cursor),
    }),
  }),
];
