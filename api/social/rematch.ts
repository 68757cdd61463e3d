import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { coinsOf } from '../../shared-sim/internal.ts';
import { Problem } from '../core/problems.ts';
import { changeMatch, type MatchContext } from '../matches/change.ts';
import { insertMatch, type Plan } from '../matches/create.ts';
import type { MatchOptions } from '../matches/schemas.ts';
import { welcome } from '../matches/seating.ts';
import { loadMatch } from '../matches/store.ts';
import { isTaken, type StoredMatch, seatOf } from '../matches/stored-match.ts';
import type { Coins } from './head-start.ts';
import { carryConversation } from './messages/conversation.ts';

/** By the rematch's teams. Each player's coins move round with them, unless they belong to a position, which stays as it was. */
function coinsInRematch({ state: { setup } }: StoredMatch, asked?: Coins): Coins {
  const [first, second] = asked ?? coinsOf(setup);
  if (setup.seats > 1 && !setup.position) return [second, first];
  if (asked) throw new Problem('invalid_setup', 'The coins cannot change in practice, or from a set position.');
  return [first, second];
}

/** The same match again with everyone moved round one seat, so that the other side breaks and partners stay partners. */
function planRematch(match: StoredMatch, hostId: string, coins: Coins): Plan & { id: string } {
  const { setup } = match.state;
  const { rules, format, seats, table, position } = setup;
  const { pace, guide, autoPlace } = match;
  const turnDays = match.turnDays as MatchOptions['turnDays'];
  return {
    id: randomUUID(),
    origin: 'rematch',
    options: { rules, format, seats, table, coins, position, pace, turnDays, guide, autoPlace },
    metadata: match.metadata,
    seats: match.seats.map(({ seat }) => {
      const playerId = match.seats[(seat + 1) % seats].playerId as string;
      return { playerId, host: playerId === hostId, pending: playerId !== hostId };
    }),
  };
}

/**
 * The first to ask offers the rematch, and each later one accepts that offer: two taps at once make one match. Someone
 * who asks for other coins than those on offer has agreed to nothing, and gets the offer still to answer.
 */
export async function rematch(
  context: MatchContext,
  matchId: string,
  playerId: string,
  asked?: Coins,
): Promise<StoredMatch> {
  const { prisma } = context;
  const { match: ended, value: rematchId } = await changeMatch(context, matchId, async (change) => {
    const { match } = change;
    seatOf(match, playerId);
    if (match.status !== 'over') throw new Problem('match_not_over');
    if (match.rematchId && (await loadMatch(prisma, match.rematchId)).status !== 'cancelled') return match.rematchId;

    if (match.seats.some((seat) => seat.deleted || !isTaken(seat))) throw new Problem('not_reachable');
    const plan = planRematch(match, playerId, coinsInRematch(match, asked));
    match.rematchId = plan.id;
    change.writes.push((transaction) => insertMatch(transaction, context, plan));
    change.writes.push((transaction) => carryConversation(transaction, match.id, plan.id));
    return plan.id;
  });

  const { match } = await changeMatch(context, rematchId, (change) => {
    const seat = seatOf(change.match, playerId);
    const isAgreed = isDeepStrictEqual(coinsOf(change.match.state.setup), coinsInRematch(ended, asked));
    if (seat.pending && isAgreed) welcome(change, seat);
  });
  return match;
}
