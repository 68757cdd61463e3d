import { isDeepStrictEqual } from 'node:util';
import type { z } from 'zod';
import type { Action } from '../../shared-sim/index.ts';
import { type Address, type Caller, type Heading, route } from '../core/http/route.ts';
import { Problem } from '../core/problems.ts';
import type { MatchContext } from './change.ts';
import { claim, play, resign } from './play.ts';
import { changeByMove } from './recent.ts';
import {
  type Played,
  passRequestSchema,
  placeRequestSchema,
  playedSchema,
  resignationSchema,
  type Stored,
  shotRequestSchema,
  storedSchema,
} from './schemas.ts';
import { seatRoute } from './seat-route.ts';
import { loadOwnMatch, toAction } from './store.ts';
import { mayActEarly, NOT_IN_PLAY, requirePlaying, seatOf } from './stored-match.ts';

type Aimed = { seq: number; hash?: string };
type Answer = { status: 201; body: Played } | { status: 200; body: Stored };

/** The stored action that this one repeats, if it does. */
async function findRepeat(
  { prisma }: MatchContext,
  matchId: string,
  seq: number,
  action: Action,
): Promise<Stored | null> {
  const row = await prisma.action.findUnique({ where: { matchId_seq: { matchId, seq: seq + 1 } } });
  // Through JSON, where -0 is 0.
  const same = row && isDeepStrictEqual(toAction(row), JSON.parse(JSON.stringify(action)));
  return same ? { seq: row.seq, hash: row.hash } : null;
}

/** A player's move. It may be sent any number of times, and is stored once. */
function submit(
  context: MatchContext,
  matchId: string,
  caller: Caller,
  move: Aimed & Pick<Action, 'type'>,
): Promise<Answer> {
  const { seq, hash, ...values } = move;
  return changeByMove(context, { id: matchId, seq, caller }, async (change): Promise<Answer> => {
    const { match } = change;
    change.seatUse = caller.seat?.id;
    const seat = seatOf(match, caller.playerId);
    const action = { ...values, seat: seat.seat } as Action;

    const repeat = seq < match.seq ? await findRepeat(context, match.id, seq, action) : null;
    if (repeat) return { status: 200, body: repeat };

    if (!mayActEarly(match, seat)) requirePlaying(match);
    if (seq !== match.seq) throw new Problem('stale');
    if (hash !== undefined && hash !== match.hash) throw new Problem('stale', "Your board differs from the server's.");
    if (match.state.turn !== seat.seat) throw new Problem('out_of_turn');
    return { status: 201, body: play(change, action) };
  });
}

function moveRoute<At extends Address, Body extends z.ZodType<Aimed>>(
  type: Action['type'],
  definition: Heading<At> & { body: Body },
) {
  return route({
    ...definition,
    byKey: 'match',
    recalls: true,
    urgent: true,
    answers: { 200: storedSchema, 201: playedSchema },
    problems: ['stale', 'out_of_turn', 'wrong_action', ...NOT_IN_PLAY, 'illegal_placement'],
    handle: ({ caller, params, body }, context: MatchContext) => submit(context, params.id, caller, { type, ...body }),
  });
}

export const playRoutes = [
  moveRoute('shot', {
    name: 'shoot',
    summary: 'Takes a shot. One sent twice is stored once, and the repeat gets 200 however much has happened since.',
    address: 'POST /api/matches/:id/shots',
    body: shotRequestSchema,
  }),

  moveRoute('place', {
    name: 'place',
    summary: "Places an `icf` due, in position steps in the board's frame. Repeats are answered as for a shot.",
    address: 'POST /api/matches/:id/placements',
    body: placeRequestSchema,
  }),

  moveRoute('pass', {
    name: 'pass',
    summary: 'Gives up a shot, or lets a due go where a returned coin would. Repeats are answered as for a shot.',
    address: 'POST /api/matches/:id/passes',
    body: passRequestSchema,
  }),

  seatRoute({
    name: 'resign',
    summary: 'Forfeits the match, or cancels one that has not begun. Repeats are harmless.',
    address: 'POST /api/matches/:id/resignation',
    byKey: 'match',
    body: resignationSchema,
    problems: ['outcome_changed'],
    decide: (change, seat, { reason, outcome }) => resign(change, seat, reason, outcome),
  }),

  seatRoute({
    name: 'claim',
    summary:
      'From `claimableAt`, the waiting side ends the match, and the other side loses on time. Repeats are harmless.',
    address: 'POST /api/matches/:id/claim',
    byKey: 'match',
    problems: ['not_started', 'match_cancelled', 'not_waiting', 'not_gone'],
    decide: claim,
  }),

  route({
    name: 'reportMismatch',
    summary: "Reports that the caller computed a hash that differs from the server's, so that it is counted.",
    address: 'POST /api/matches/:id/mismatches',
    byKey: 'match',
    body: storedSchema,
    answers: { 204: null },
    async handle({ caller, params, body }, { prisma, metrics, log }) {
      const { id } = await loadOwnMatch(prisma, params.id, caller.playerId);
      metrics.mismatches.inc();
      log.warn({ matchId: id, seq: body.seq, clientHash: body.hash }, 'a client computed a different hash');
      return { status: 204 };
    },
  }),
];
