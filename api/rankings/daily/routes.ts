import { route } from '../../core/http/route.ts';
import { limit } from '../../core/limits.ts';
import type { RankingContext } from '../referees.ts';
import { readResults, takeAttempt } from './attempts.ts';
import { boardOf } from './boards.ts';
import { readDay } from './days.ts';
import { attemptSchema, dailyBoardSchema, dailyResultsSchema, scoredSchema } from './schemas.ts';

export const dailyRoutes = [
  route({
    name: 'getDailyBoard',
    summary: 'The board for a date, as YYYY-MM-DD, from 2026-01-01 to the latest that has begun somewhere on Earth.',
    address: 'GET /api/daily/:date',
    access: 'anyone',
    answers: { 200: dailyBoardSchema },
    problems: ['day_not_found'],
    async handle({ params: { date } }, context: RankingContext) {
      const { setup, par } = await boardOf(context, readDay(date, context.clock()));
      return { status: 200, body: { date, setup, par } };
    },
  }),

  route({
    name: 'sendDailyAttempt',
    summary: "Replays an attempt for its score. A player's first is kept, and sending it again changes nothing.",
    address: 'POST /api/daily/:date/attempts',
    rate: 'dailyAttempts',
    body: attemptSchema,
    bodyBytes: limit.recordBodyBytes,
    heavy: true,
    answers: { 201: scoredSchema },
    problems: ['day_not_found', 'record_refused'],
    handle: async ({ caller, params, body }, context: RankingContext) => ({
      status: 201,
      body: await takeAttempt(context, caller.playerId, readDay(params.date, context.clock()), body.actions),
    }),
  }),

  route({
    name: 'getDailyResults',
    summary: 'How everyone did on a date and, once the caller has a score, how the people they play with did.',
    address: 'GET /api/daily/:date/results',
    access: 'anyone',
    answers: { 200: dailyResultsSchema },
    problems: ['day_not_found'],
    handle: async ({ caller, params }, { prisma, clock }) => ({
      status: 200,
      body: await readResults(prisma, readDay(params.date, clock()), caller?.playerId),
    }),
  }),
];
