import { route } from '../../core/http/route.ts';
import { limit } from '../../core/limits.ts';
import { Problem } from '../../core/problems.ts';
import { isUuid } from '../../core/secrets.ts';
import type { MatchContext } from '../../matches/change.ts';
import { idempotencyHeaders } from '../../matches/schemas.ts';
import { loadOwnMatch } from '../../matches/store.ts';
import { conversationOf, heardBy, listMessages } from './conversation.ts';
import { deleteMessage } from './delete.ts';
import {
  consentSchema,
  messageSchema,
  messagesQuerySchema,
  messagesSchema,
  newMessageSchema,
  readSchema,
  termsSchema,
} from './schemas.ts';
import { say } from './send.ts';
import { consent, termsOf } from './strangers.ts';
import { markRead } from './unread.ts';

export const messageRoutes = [
  route({
    name: 'sendMessage',
    summary: 'Says something to those who have a seat in the match now, at any stage of it.',
    address: 'POST /api/matches/:id/messages',
    byKey: 'match',
    rate: 'messages',
    body: newMessageSchema,
    bodyBytes: limit.messageBodyBytes,
    headers: idempotencyHeaders,
    answers: { 201: messageSchema },
    problems: ['messages_off', 'phrases_only', 'not_reachable', 'key_reused', 'message_not_found', 'limit_reached'],
    handle: async ({ caller, params, body, headers }, context: MatchContext) => ({
      status: 201,
      body: await say(context, params.id, caller, body, headers['idempotency-key']),
    }),
  }),

  route({
    name: 'listMessages',
    summary: 'What the caller has said and been told in a match and its rematches, and what they may send.',
    address: 'GET /api/matches/:id/messages',
    byKey: 'match',
    query: messagesQuerySchema,
    answers: { 200: messagesSchema },
    async handle({ caller: { playerId, seat }, params, query }, context) {
      const match = await loadOwnMatch(context.prisma, params.id, playerId);
      const page = await listMessages(context.prisma, match, playerId, query, seat);
      return { status: 200, body: { ...page, ...(await termsOf(context, match, playerId)) } };
    },
  }),

  route({
    name: 'deleteMessage',
    summary:
      "Deletes one of the caller's own messages, for everyone. An open report keeps its quote. Repeats are harmless.",
    address: 'DELETE /api/matches/:id/messages/:messageId',
    byKey: 'match',
    rate: 'messages',
    answers: { 204: null },
    problems: ['message_not_found'],
    async handle({ caller: { playerId, seat }, params }, context: MatchContext) {
      const { prisma } = context;
      const conversationId = await conversationOf(prisma, (await loadOwnMatch(prisma, params.id, playerId)).id);
      const where = {
        id: params.messageId,
        conversationId,
        playerId,
        ...(seat && { byKey: true }),
        AND: await heardBy(prisma, seat),
      };
      const message = isUuid(where.id) && (await prisma.message.findFirst({ where }));
      if (!message) throw new Problem('message_not_found', 'You have written no such message here.');
      await deleteMessage(context, message);
      return { status: 204 };
    },
  }),

  route({
    name: 'markMessagesRead',
    summary: "Marks a message, and all before it, as read on all the caller's devices.",
    address: 'PUT /api/matches/:id/messages/read',
    byKey: 'match',
    body: readSchema,
    answers: { 204: null },
    problems: ['message_not_found'],
    async handle({ caller: { playerId, seat }, params, body }, context: MatchContext) {
      const { id } = await loadOwnMatch(context.prisma, params.id, playerId);
      await markRead(context, id, playerId, body.upTo, seat);
      return { status: 204 };
    },
  }),

  route({
    name: 'consentToText',
    summary:
      'Agrees to more than set phrases with a stranger, in all matches with them, or takes that back. From a host, it confirms the guests.',
    address: 'PUT /api/matches/:id/messages/consent',
    rate: 'messages',
    body: consentSchema,
    answers: { 200: termsSchema },
    handle: async ({ caller, params, body }, context: MatchContext) => ({
      status: 200,
      body: await consent(context, params.id, caller.playerId, body.agree),
    }),
  }),
];
