import { teamOf } from '../../shared-sim/internal.ts';
import { route } from '../core/http/route.ts';
import { Problem } from '../core/problems.ts';
import { giveMoreTime } from '../matches/clocks.ts';
import { idempotencyHeaders, offerStepSchema } from '../matches/schemas.ts';
import { seatRoute } from '../matches/seat-route.ts';
import { loadOwnMatch } from '../matches/store.ts';
import { isTaken, NOT_IN_PLAY, requirePlaying } from '../matches/stored-match.ts';
import { findCutOffSeats, isHeard } from '../players/blocks.ts';
import { listLocalTimes } from './local-times.ts';
import { answerOffer } from './offers.ts';
import { localTimesSchema } from './schemas.ts';

export const waitingRoutes = [
  seatRoute({
    name: 'nudge',
    summary: 'Reminds the player whose turn it is, at most once a turn.',
    address: 'POST /api/matches/:id/nudge',
    headers: idempotencyHeaders,
    byKey: 'match',
    problems: [...NOT_IN_PLAY, 'not_waiting', 'already_nudged', 'not_reachable'],
    async decide(change, seat, _body, { prisma }) {
      const { match } = change;
      requirePlaying(match);
      const slow = match.seats[match.state.turn];
      if (slow === seat) throw new Problem('not_waiting');
      if (match.nudged) throw new Problem('already_nudged');
      match.nudged = true;
      if (await isHeard(prisma, seat.playerId as string, [slow])) change.events.push({ type: 'nudge', by: seat.seat });
    },
  }),

  seatRoute({
    name: 'giveTime',
    summary: "The waiting side adds another turn's time to what the other side has left.",
    address: 'POST /api/matches/:id/extensions',
    headers: idempotencyHeaders,
    byKey: 'match',
    problems: [...NOT_IN_PLAY, 'not_waiting', 'no_time_limit', 'limit_reached'],
    async decide(change, giver, _body, { prisma }) {
      const { match, events } = change;
      requirePlaying(match);
      if (teamOf(giver.seat) === teamOf(match.state.turn)) throw new Problem('not_waiting');
      giveMoreTime(change);
      const cutOff = await findCutOffSeats(prisma, giver, match.seats);
      if (!cutOff.includes(match.state.turn)) events.push({ type: 'time', by: giver.seat });
    },
  }),

  seatRoute({
    name: 'answerOffer',
    summary:
      'Makes, withdraws, accepts or declines an offer to stop the shot clock, or to call the match off with no result. It takes every seat to agree.',
    address: 'POST /api/matches/:id/offers',
    byKey: 'match',
    body: offerStepSchema,
    problems: [...NOT_IN_PLAY, 'no_such_offer'],
    decide: (change, seat, body, { prisma }) => answerOffer(prisma, change, seat, body),
  }),

  seatRoute({
    name: 'reportMissedCall',
    summary: 'Leaves the others a note that the caller rang and had no answer.',
    address: 'POST /api/matches/:id/missed-calls',
    byKey: 'match',
    async decide({ match, events }, caller, _body, { prisma }) {
      const cutOff = await findCutOffSeats(prisma, caller, match.seats);
      // Anyone can report a call at any time, so it must not undo a player's tidying of Home.
      const called = match.seats.filter(
        (seat) => seat !== caller && isTaken(seat) && !seat.cleared && !cutOff.includes(seat.seat),
      );
      events.push({ type: 'missed-call', by: caller.seat, to: called.map(({ seat }) => seat) });
    },
  }),

  route({
    name: 'listLocalTimes',
    summary: 'The local times of the other players in a match, of those who share theirs.',
    address: 'GET /api/matches/:id/local-times',
    answers: { 200: localTimesSchema },
    async handle({ caller: { playerId }, params }, context) {
      const match = await loadOwnMatch(context.prisma, params.id, playerId);
      return { status: 200, body: { times: await listLocalTimes(context, match, playerId) } };
    },
  }),
];
