import type { Queries } from '../core/db/queries.ts';
import { type Caller, route } from '../core/http/route.ts';
import type { MatchContext } from '../matches/change.ts';
import { viewSchema } from '../matches/schemas.ts';
import { loadOwnMatch } from '../matches/store.ts';
import { viewFor } from '../matches/view.ts';
import { requireCovered } from '../players/seats/access.ts';
import { adviseHeadStart } from './head-start.ts';
import { rematch } from './rematch.ts';
import { rematchAdviceSchema, rematchSchema } from './schemas.ts';

/** A rematch that the player took up on their own device is one of their other matches, and no member's or mailed link gives it. */
async function refuseOwnRematch(queries: Queries, id: string, { playerId, seats }: Caller): Promise<void> {
  const { rematchId: matchId } = await loadOwnMatch(queries, id, playerId);
  const where = { playerId, pending: false, match: { status: { not: 'cancelled' } } } as const;
  if (matchId && (await queries.seat.count({ where: { ...where, matchId } })))
    await requireCovered(queries, seats ?? [], matchId);
}

export const rematchRoutes = [
  route({
    name: 'rematch',
    summary:
      'Offers a rematch, in which by default the other side breaks, or accepts the one on offer if it has the same coins. Answers with the new match.',
    address: 'POST /api/matches/:id/rematch',
    byKey: 'match',
    rate: 'newMatches',
    body: rematchSchema,
    answers: { 200: viewSchema },
    problems: ['match_not_over', 'match_cancelled', 'not_reachable', 'limit_reached', 'invalid_setup'],
    async handle({ caller, params, body }, context: MatchContext) {
      if (caller.seat && caller.seat.scope !== 'opponent') await refuseOwnRematch(context.prisma, params.id, caller);
      const match = await rematch(context, params.id, caller, body);
      return { status: 200, body: viewFor(context, match, caller) };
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
