import { route } from '../core/http/route.ts';
import { changeMatch, type MatchContext } from './change.ts';
import { acceptInvite, describeInvite, findInvite, lookUpInvite } from './invites.ts';
import { findLeads } from './links/current.ts';
import { noteLinked } from './links/joining.ts';
import { acceptanceSchema, inviteSchema, removalSchema, seatingSchema, viewSchema } from './schemas.ts';
import { seatRoute } from './seat-route.ts';
import { cancel, confirmTeams, giveUpSeat, removeGuest, welcome } from './seating.ts';
import { seatOf } from './stored-match.ts';
import { viewOf } from './view.ts';

export const seatingRoutes = [
  route({
    name: 'getInvite',
    summary: 'Who invites the caller to what, by `inviteToken` or by the short code. It takes no seat.',
    address: 'GET /api/invites/:code',
    access: 'anyone',
    byKey: 'filtered',
    answers: { 200: inviteSchema },
    problems: ['invite_not_found'],
    async handle({ caller, params, request }, context) {
      const guesser = { request, playerId: caller?.seats ? undefined : caller?.playerId };
      const match = await findInvite(context, guesser, params.code);
      return { status: 200, body: describeInvite(match, await findLeads(context.prisma, match, caller)) };
    },
  }),

  route({
    name: 'acceptInvite',
    summary:
      'Takes a free seat, by `inviteToken` or by the short code. Either may be in any letter case, with spaces or hyphens. Repeats are harmless.',
    address: 'POST /api/invites/:code/accept',
    body: acceptanceSchema,
    answers: { 200: viewSchema },
    problems: ['invite_not_found', 'match_full', 'removed', 'match_cancelled', 'not_reachable', 'limit_reached'],
    async handle({ caller: { playerId }, params, body, request }, context: MatchContext) {
      const { id, form } = await lookUpInvite(context, { request, playerId }, params.code);
      return {
        status: 200,
        body: viewOf(context, await acceptInvite(context, id, playerId, form, body.seatLink), playerId),
      };
    },
  }),

  seatRoute({
    name: 'acceptChallenge',
    summary: 'Accepts a challenge or a rematch. Repeats are harmless.',
    address: 'POST /api/matches/:id/acceptance',
    byKey: 'match',
    problems: ['match_cancelled', 'not_reachable', 'limit_reached'],
    decide(change, seat, _body, _context, caller) {
      if (!seat.pending) return;
      welcome(change, seat);
      change.writes.push(...noteLinked(change.match.id, caller));
    },
  }),

  seatRoute({
    name: 'startMatch',
    summary: 'The host confirms the teams of a four-seat match, which starts it.',
    address: 'POST /api/matches/:id/start',
    body: seatingSchema,
    problems: ['host_only', 'seats_free', 'stale', 'already_started', 'match_cancelled'],
    decide: (change, seat, { players }) => confirmTeams(change, seat, players),
  }),

  seatRoute({
    name: 'cancelMatch',
    summary: 'Withdraws an invite or a challenge, or declines a challenge. Repeats are harmless.',
    address: 'POST /api/matches/:id/cancellation',
    byKey: 'match',
    problems: ['host_only', 'already_started'],
    decide: cancel,
  }),

  seatRoute({
    name: 'removeGuest',
    summary: 'The host takes a guest out of a four-seat match that has not started. The invite no longer admits them.',
    address: 'POST /api/matches/:id/removals',
    body: removalSchema,
    problems: ['host_only', 'already_started', 'match_cancelled', 'wrong_action'],
    decide: (change, seat, { player }) => removeGuest(change, seat, player),
  }),

  route({
    name: 'giveUpSeat',
    summary: 'A guest leaves a four-seat match that has not started.',
    address: 'DELETE /api/matches/:id/seat',
    answers: { 204: null },
    problems: ['already_started', 'match_cancelled', 'wrong_action'],
    async handle({ caller, params }, context: MatchContext) {
      await changeMatch(context, params.id, (change) => giveUpSeat(change, seatOf(change.match, caller.playerId)));
      return { status: 204 };
    },
  }),
];
