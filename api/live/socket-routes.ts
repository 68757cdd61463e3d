import type { Request } from 'express';
import type { z } from 'zod';
import { addressOf } from '../core/http/rate-limits.ts';
import { type HeldSeat, type Identity, route } from '../core/http/route.ts';
import { isUpgrade } from '../core/http/upgrade.ts';
import { Problem } from '../core/problems.ts';
import { awaitsPlayers } from '../matches/clocks.ts';
import { findWatched, loadOwnMatch } from '../matches/store.ts';
import { seatOf } from '../matches/stored-match.ts';
import { takeTicket } from '../players/auth/one-time-codes.ts';
import { noteSeen } from '../players/mail/mailbox.ts';
import { rateKeyOf, requireCovered } from '../players/seats/access.ts';
import { competitionsHeld, findHeldSeats } from '../players/seats/scopes.ts';
import { seeWhoIsHere } from './attendance.ts';
import { listAttendees, notePoll, presentSeats } from './presence.ts';
import type { LiveContext } from './rooms.ts';
import { pollRequestSchema, pollSchema, socketQuerySchema } from './schemas.ts';
import { type Follower, type Guest, openCompetitionSocket, openSocket } from './socket.ts';

type Query = z.output<typeof socketQuerySchema>;
type Asking = { caller: Identity | null; query: Query; request: Request };

async function playerFor(
  { prisma, clock }: LiveContext,
  { caller, query }: Asking,
): Promise<Identity & { held: HeldSeat[] | null; rateKey: string }> {
  const identity = query.ticket === undefined ? caller : await takeTicket(prisma, clock(), query.ticket);
  if (!identity) throw new Problem('unauthenticated');
  const { playerId, sessionId } = identity;
  const held = await findHeldSeats(prisma, clock(), sessionId);
  return { playerId, sessionId, held, rateKey: rateKeyOf({ playerId, seats: held }) };
}

async function followerFor(context: LiveContext, asking: Asking): Promise<Follower> {
  const { follow: followToken, competition: id = '' } = asking.query;
  if (followToken !== undefined) {
    const followed = await context.audiences.competitions.idByLink(followToken);
    return { id: followed, caller: addressOf(asking.request), pass: { followToken } };
  }
  const { held, rateKey, ...pass } = await playerFor(context, asking);
  if (held && !competitionsHeld(held).includes(id)) throw new Problem('competition_not_found');
  return { id, caller: rateKey, pass };
}

async function guestFor(context: LiveContext, asking: Asking): Promise<Guest> {
  const { prisma } = context;
  const { query, request } = asking;
  if (query.watch !== undefined) {
    const { id: matchId } = await findWatched(prisma, query.watch);
    const nobody = { seat: null, playerId: null, sessionId: null };
    return { ...nobody, caller: addressOf(request), matchId, watchToken: query.watch, visible: true };
  }
  const { playerId, sessionId, held, rateKey } = await playerFor(context, asking);
  const heldSeat = held ? await requireCovered(prisma, held, query.match ?? '') : undefined;
  const match = await loadOwnMatch(prisma, query.match ?? '', playerId);
  return {
    caller: rateKey,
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
    summary:
      'A WebSocket with news of one match or competition: see ServerMessage and ClientMessage. On a gap, fetch the record.',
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
      'competition_not_found',
      'follow_link_not_found',
      'limit_reached',
    ],
    async handle({ caller, query, request, response }, context: LiveContext) {
      if (!isUpgrade(request)) throw new Problem('upgrade_required');
      const asking = { caller, query, request };
      if ((query.competition ?? query.follow) === undefined) {
        await openSocket(context, request, response, await guestFor(context, asking));
      } else {
        await openCompetitionSocket(context, request, response, await followerFor(context, asking));
      }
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
