import type { Queries } from '../core/db/queries.ts';
import { route } from '../core/http/route.ts';
import { limit } from '../core/limits.ts';
import { levelSchema } from '../matches/sim-schemas.ts';
import { loadOwnMatch } from '../matches/store.ts';
import { countWin } from './computer-wins.ts';
import type { RankingContext } from './referees.ts';
import {
  computerWinSchema,
  countedSchema,
  matchRatingSchema,
  type TopPlayers,
  topPlayersSchema,
  topQuerySchema,
} from './schemas.ts';

/** The players who may appear in a list. */
export const LISTED = { listed: true, barred: false, suspended: false } as const;

async function listTopPlayers(queries: Queries, callerId: string | undefined, withIds: boolean): Promise<TopPlayers> {
  const listed = { player: LISTED };
  const top = { include: { player: { select: { name: true } } }, take: limit.topPlayers } as const;
  const who = (row: { playerId: string; player: { name: string } }): { id?: string; name: string; you: boolean } => ({
    id: withIds ? row.playerId : undefined,
    name: row.player.name,
    you: row.playerId === callerId,
  });

  const ratings = await queries.rating.findMany({
    ...top,
    where: listed,
    orderBy: [{ score: 'desc' }, { matches: 'asc' }, { playerId: 'asc' }],
  });
  const computer = {} as TopPlayers['computer'];
  for (const level of levelSchema.options) {
    const totals = await queries.computerTotal.findMany({
      ...top,
      where: { ...listed, level },
      orderBy: [{ wins: 'desc' }, { playerId: 'asc' }],
    });
    computer[level] = totals.map((row) => ({ ...who(row), wins: row.wins }));
  }
  return { rating: ratings.map((row) => ({ ...who(row), rating: row.score, matches: row.matches })), computer };
}

export const rankingRoutes = [
  route({
    name: 'listTopPlayers',
    summary: 'The best ratings from quick matches, and the most wins against each level of the computer.',
    address: 'GET /api/top-players',
    access: 'anyone',
    query: topQuerySchema,
    answers: { 200: topPlayersSchema },
    handle: async ({ caller, query }, { prisma }) => ({
      status: 200,
      body: await listTopPlayers(prisma, caller?.playerId, query.include === 'ids'),
    }),
  }),

  route({
    name: 'getMatchRating',
    summary: "What a match did to the caller's rating. Null if it did nothing, or no move was stored for it.",
    address: 'GET /api/matches/:id/rating',
    answers: { 200: matchRatingSchema },
    async handle({ caller: { playerId }, params }, { prisma }) {
      const { id: matchId } = await loadOwnMatch(prisma, params.id, playerId);
      const move = await prisma.ratingMove.findFirst({
        where: { matchId, playerId },
        select: { score: true, change: true },
      });
      return { status: 200, body: { move } };
    },
  }),

  route({
    name: 'reportComputerWin',
    summary:
      "Counts a win against the computer, once the server has replayed it and every one of the computer's choices.",
    address: 'POST /api/computer-wins',
    rate: 'computerWins',
    body: computerWinSchema,
    bodyBytes: limit.recordBodyBytes,
    heavy: true,
    answers: { 200: countedSchema },
    problems: ['record_refused'],
    handle: async ({ caller, body }, context: RankingContext) => ({
      status: 200,
      body: { counted: await countWin(context, caller.playerId, body) },
    }),
  }),
];
