import type { z } from 'zod';
import { type Identity, route } from '../core/http/route.ts';
import { isUpgrade } from '../core/http/upgrade.ts';
import { Problem } from '../core/problems.ts';
import type { MatchContext } from '../matches/change.ts';
import { awaitsPlayers } from '../matches/clocks.ts';
import { findWatched, loadOwnMatch } from '../matches/store.ts';
import { seatOf } from '../matches/stored-match.ts';
import { takeTicket } from '../players/auth/one-time-codes.ts';
import { noteSeen } from '../players/mail/mailbox.ts';
import { requireCovered } from '../players/seats/access.ts';
import { findHeldSeats } from '../players/seats/scopes.ts';
import { seeWhoIsHere } from './attendance.ts';
import { listAttendees, notePoll, presentSeats } from './presence.ts';
import type { LiveContext } from './rooms.ts';
import { pollRequestSchema, pollSchema, socketQuerySchema } from './schemas.ts';
import { type Guest, openSocket } from './socket.ts';

async function guestFor(
  context: MatchContext,
  caller: Identity | null,
  query: z.output<typeof socketQuerySchema>,
): Promise<Guest> {
  const { prisma, clock } = context;
  if (query.watch !== undefined) {
    const { id } = await findWatched(prisma, query.watch);
    return { matchId: id, seat: null, playerId: null, sessionId: null, watchToken: query.watch, visible: true };
  }
  const identity = query.ticket === undefined ? caller : await takeTicket(prisma, clock(), query.ticket);
  if (!identity) throw new Problem('unauthenticated');
  const { playerId, sessionId } = identity;
  const held = await findHeldSeats(prisma, clock(), sessionId);
  const heldSeat = held ? await requireCovered(prisma, held, query.match ?? '') : undefined;
  const match = await loadOwnMatch(prisma, query.match ?? '', playerId);
  return {
    matchId: match.id,
    seat: seatOf(match, playerId).seat,
    playerId,
    sessionId,
    heldSeat,
    watchToken: null,
    visible: !query.hidden,
  };
}

export const socketRoutes = [
  route({
    name: 'openSocket',
    summary: 'A WebSocket with news of one match: see ServerMessage and ClientMessage. On a gap, fetch the record.',
    address: 'GET /api/live',
    byKey: 'filtered',
    access: 'anyone',
    query: socketQuerySchema,
    answers: { 101: null },
    problems: [
      'upgrade_required',
      'unauthenticated',
      'bad_ticket',
      'match_not_found',
      'removed',
      'watch_link_not_found',
      'limit_reached',
    ],
    async handle({ caller, query, request, response }, context: LiveContext) {
      if (!isUpgrade(request)) throw new Problem('upgrade_required');
      await openSocket(context, request, response, await guestFor(context, caller, query));
      return undefined;
    },
  }),

  route({
    name: 'poll',
    summary:
      'Stands in for the socket where that is blocked: says that the caller is here, and where the match stands.',
    address: 'POST /api/matches/:id/presence',
    byKey: 'match',
    body: pollRequestSchema,
    answers: { 200: pollSchema },
    async handle({ caller, params, body }, context: LiveContext) {
      const match = await loadOwnMatch(context.prisma, params.id, caller.playerId);
      await notePoll(context, match.id, caller, body.visible);
      await noteSeen(context, { ...caller, ...body, matchId: match.id });
      const { id, seq, rev } = awaitsPlayers(match) ? await seeWhoIsHere(context, match.id) : match;
      return { status: 200, body: { seq, rev, present: presentSeats(await listAttendees(context.prisma, id)) } };
    },
  }),
];
