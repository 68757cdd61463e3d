import { randomInt } from 'node:crypto';
import type { z } from 'zod';
import type { Queries } from '../core/db/queries.ts';
import { route } from '../core/http/route.ts';
import { Problem } from '../core/problems.ts';
import { isManaged } from '../players/managed.ts';
import { setLeave } from '../players/seats/leave.ts';
import type { MatchContext } from './change.ts';
import { createOnce, type Plan } from './create.ts';
import { requireChallengeable } from './opponents.ts';
import { listOwnMatches } from './own-list.ts';
import { rememberMatch } from './recent.ts';
import {
  clearedSchema,
  idempotencyHeaders,
  listQuerySchema,
  listSchema,
  newMatchSchema,
  recordQuerySchema,
  seenSchema,
  viewSchema,
} from './schemas.ts';
import { seatRoute } from './seat-route.ts';
import { recordSchema } from './sim-schemas.ts';
import { loadOwnMatch, readRecord } from './store.ts';
import { hasEnded } from './stored-match.ts';
import { dropUnread } from './unread-items.ts';
import { notesFor, viewFor, viewOf } from './view.ts';

async function planMatch(
  queries: Queries,
  context: MatchContext,
  playerId: string,
  request: z.output<typeof newMatchSchema>,
): Promise<Plan> {
  const { seat: wanted, opponent, seatLink, ...options } = request;
  const tossed = options.rules === 'practice' ? 0 : randomInt(2);
  const seat = wanted === 'toss' ? tossed : wanted;
  const seats: Plan['seats'] = [];
  seats[seat] = { playerId, host: true };
  if (!opponent) return { options, seats, origin: 'invite', seatLink };

  if (options.seats === 4) throw new Problem('invalid_setup', 'A challenge is for two. Invite the others to doubles.');
  await requireChallengeable(queries, playerId, opponent);
  if (
    seatLink !== undefined &&
    !isManaged(context.settings, await queries.player.findUniqueOrThrow({ where: { id: playerId } }))
  ) {
    await setLeave(queries, context.clock(), { playerId, opponentId: opponent }, seatLink);
  }
  seats[1 - seat] = { playerId: opponent, pending: true };
  return { options, seats, origin: 'challenge' };
}

export const matchRoutes = [
  route({
    name: 'createMatch',
    summary: 'Makes a match with an invite code, or challenges a past opponent to one.',
    address: 'POST /api/matches',
    rate: 'newMatches',
    body: newMatchSchema,
    headers: idempotencyHeaders,
    answers: { 201: viewSchema },
    problems: ['invalid_setup', 'key_reused', 'limit_reached', 'not_reachable'],
    async handle({ caller: { playerId }, body, headers }, context: MatchContext) {
      const idempotency = { owner: playerId, key: headers['idempotency-key'], body };
      const match = await createOnce(context, idempotency, (transaction) =>
        planMatch(transaction, context, playerId, body),
      );
      return { status: 201, body: viewOf(context, match, playerId) };
    },
  }),

  route({
    name: 'listMatches',
    summary: "The caller's matches, first those waiting on them, by the nearest deadline, and then those with notes.",
    address: 'GET /api/matches',
    byKey: 'filtered',
    query: listQuerySchema,
    answers: { 200: listSchema },
    handle: async ({ caller, query }, context) => ({
      status: 200,
      body: await listOwnMatches(context, caller, query),
    }),
  }),

  route({
    name: 'getMatch',
    summary: 'A match as the caller sees it.',
    address: 'GET /api/matches/:id',
    byKey: 'match',
    answers: { 200: viewSchema },
    async handle({ caller, params }, context) {
      const match = await loadOwnMatch(context.prisma, params.id, caller.playerId);
      rememberMatch(match);
      return { status: 200, body: viewFor(context, match, caller) };
    },
  }),

  seatRoute({
    name: 'markSeen',
    summary: "Drops the caller's notes of these types.",
    address: 'POST /api/matches/:id/seen',
    byKey: 'match',
    body: seenSchema,
    decide(_change, seat, { types }, _context, caller) {
      const shown = notesFor(caller, seat.notes).map(({ type }) => type);
      dropUnread(
        seat,
        types.filter((type) => shown.includes(type)),
      );
    },
  }),

  seatRoute({
    name: 'clearMatch',
    summary: "Clears a match that has ended from the caller's Home, or puts it back. A new note puts it back too.",
    address: 'PUT /api/matches/:id/cleared',
    body: clearedSchema,
    problems: ['match_not_over'],
    decide({ match }, seat, { cleared }) {
      if (!hasEnded(match)) throw new Problem('match_not_over');
      seat.cleared = cleared;
      if (cleared) seat.notes = [];
    },
  }),

  route({
    name: 'getRecord',
    summary: "A match's setup and actions, with every hash.",
    address: 'GET /api/matches/:id/record',
    byKey: 'match',
    query: recordQuerySchema,
    answers: { 200: recordSchema },
    async handle({ caller, params, query }, { prisma }) {
      const match = await loadOwnMatch(prisma, params.id, caller.playerId);
      return { status: 200, body: await readRecord(prisma, match, query.after) };
    },
  }),
];
