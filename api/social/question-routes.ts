import { seatRoute } from '../matches/seat-route.ts';
import { answer, ask, deleteWords } from './question.ts';
import { answerSchema, askSchema } from './schemas.ts';

export const questionRoutes = [
  seatRoute({
    name: 'ask',
    summary: 'The winner puts one question to the loser, under the rules of messages. Only the players ever see it.',
    address: 'PUT /api/matches/:id/question',
    body: askSchema,
    problems: ['match_not_over', 'not_winner', 'already_asked', 'not_reachable', 'messages_off', 'phrases_only'],
    decide: ask,
  }),

  seatRoute({
    name: 'answer',
    summary: "The loser answers the winner's question, or declines.",
    address: 'PUT /api/matches/:id/answer',
    body: answerSchema,
    problems: ['nothing_to_answer', 'not_reachable', 'messages_off', 'phrases_only'],
    decide: answer,
  }),

  seatRoute({
    name: 'deleteQuestionOrAnswer',
    summary: 'Deletes whichever the caller wrote: the question or its answer. Repeats are harmless.',
    address: 'DELETE /api/matches/:id/question',
    decide: (change, seat) => void deleteWords(change, seat),
  }),
];
