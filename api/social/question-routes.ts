import { seatRoute } from '../matches/seat-route.ts';
import { findCutOffSeats, isHeard } from '../players/blocks.ts';
import { answer, ask } from './question.ts';
import { answerSchema, askSchema } from './schemas.ts';

export const questionRoutes = [
  seatRoute({
    name: 'ask',
    summary: 'The winner puts one question to the loser. Only the players ever see it.',
    address: 'PUT /api/matches/:id/question',
    body: askSchema,
    problems: ['match_not_over', 'not_winner', 'already_asked', 'not_reachable'],
    async decide(change, seat, { text }, { prisma }) {
      ask(change, seat, text, await isHeard(prisma, seat.playerId as string, change.match.seats));
    },
  }),

  seatRoute({
    name: 'answer',
    summary: "The loser answers the winner's question, or declines.",
    address: 'PUT /api/matches/:id/answer',
    body: answerSchema,
    problems: ['nothing_to_answer', 'not_reachable'],
    async decide(change, seat, { text }, { prisma }) {
      const { seats } = change.match;
      // Whoever made a block may still decline, and is not refused.
      const heard =
        text === null
          ? (await findCutOffSeats(prisma, seat, seats)).length === 0
          : await isHeard(prisma, seat.playerId as string, seats);
      answer(change, seat, text, heard);
    },
  }),
];
