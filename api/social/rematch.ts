import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { coinsOf } from '../../shared-sim/internal.ts';
import type { Caller } from '../core/http/route.ts';
import { Problem } from '../core/problems.ts';
import { changeMatch, type MatchContext } from '../matches/change.ts';
import { insertMatch, type Plan } from '../matches/create.ts';
import { noteLinked } from '../matches/links/joining.ts';
import type { MatchOptions } from '../matches/schemas.ts';
import { welcome } from '../matches/seating.ts';
import { loadMatch } from '../matches/store.ts';
import { type StoredMatch, type StoredSeat, seatOf } from '../matches/stored-match.ts';
import type { Coins } from './head-start.ts';
import { carryConversation } from './messages/conversation.ts';
import type { NewRematch } from './schemas.ts';

/** How many seats everyone moves round. One lets the other side break, and keeps partners together. */
function stepsFor(match: StoredMatch, asker: StoredSeat, breaks?: boolean): number {
  if (!breaks) return 1;
  const { seats, position } = match.state.setup;
  if (seats === 2 && !position) return asker.seat;
  throw new Problem('invalid_setup', 'You can choose to break only in a match for two, and not from a set position.');
}

/** By the rematch's teams. Each player's coins move round with them, unless they belong to a position, which stays as it was. */
function coinsInRematch({ state: { setup } }: StoredMatch, steps: number, asked?: Coins): Coins {
  const [first, second] = asked ?? coinsOf(setup);
  if (setup.seats > 1 && !setup.position) return steps % 2 === 1 ? [second, first] : [first, second];
  if (asked) throw new Problem('invalid_setup', 'The coins cannot change in practice, or from a set position.');
  return [first, second];
}

function planRematch(match: StoredMatch, hostId: string, steps: number, coins: Coins): Plan & { id: string } {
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
      const playerId = match.seats[(seat + steps) % seats].playerId as string;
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
  caller: Caller,
  { coins: asked, breaks }: NewRematch,
): Promise<StoredMatch> {
  const { prisma } = context;
  const { playerId } = caller;
  const { match: ended, value: rematchId } = await changeMatch(context, matchId, async (change) => {
    const { match } = change;
    const asker = seatOf(match, playerId);
    if (match.status !== 'over') throw new Problem('match_not_over');
    if (match.rematchId && (await loadMatch(prisma, match.rematchId)).status !== 'cancelled') return match.rematchId;

    // A challenge can be won in its first turn, so one of the players may never have accepted it.
    if (match.seats.some((seat) => seat.deleted || !seat.playerId)) throw new Problem('not_reachable');
    const steps = stepsFor(match, asker, breaks);
    const plan = planRematch(match, playerId, steps, coinsInRematch(match, steps, asked));
    match.rematchId = plan.id;
    change.writes.push((transaction) => insertMatch(transaction, context, plan));
    change.writes.push((transaction) => carryConversation(transaction, match.id, plan.id));
    change.writes.push(...noteLinked(plan.id, caller));
    return plan.id;
  });

  const { match } = await changeMatch(context, rematchId, (change) => {
    const seat = seatOf(change.match, playerId);
    const steps = Math.abs(seatOf(ended, playerId).seat - seat.seat);
    const isAgreed = isDeepStrictEqual(coinsOf(change.match.state.setup), coinsInRematch(ended, steps, asked));
    if (!seat.pending) return;
    if (isAgreed) welcome(change, seat);
    change.writes.push(...noteLinked(rematchId, caller));
  });
  return match;
}
