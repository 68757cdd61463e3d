import type { Context, Guesser } from '../core/context.ts';
import { Problem } from '../core/problems.ts';
import { parseCode } from '../core/secrets.ts';
import { changeMatch, type MatchContext } from './change.ts';
import type { Invite } from './schemas.ts';
import { welcome } from './seating.ts';
import { loadMatch } from './store.ts';
import { findSeat, occupant, refuseIfCancelled, type StoredMatch } from './stored-match.ts';

/** Every way of trying a code comes through here, so that each wrong one counts as a guess. */
export async function findInviteId({ prisma, rates }: Context, guesser: Guesser, typed: string): Promise<string> {
  const code = parseCode(typed, 'invite');
  const found =
    code &&
    (await rates.guess(guesser, code, () => prisma.match.findUnique({ where: { code }, select: { id: true } })));
  if (!found) throw new Problem('invite_not_found');
  return found.id;
}

export async function findInvite(context: Context, guesser: Guesser, typed: string): Promise<StoredMatch> {
  return loadMatch(context.prisma, await findInviteId(context, guesser, typed));
}

export function describeInvite(match: StoredMatch, playerId: string | undefined): Invite {
  const { rules, format, seats, table, coins, position } = match.state.setup;
  const host = match.seats.find((seat) => seat.host);
  return {
    host: host?.name ?? '',
    rules,
    format,
    seats,
    table,
    coins,
    position: match.status === 'open' ? position : undefined,
    hostSeat: host?.seat ?? 0,
    pace: match.pace,
    turnDays: match.turnDays as Invite['turnDays'],
    status: match.status,
    cancelReason: match.cancellation?.reason,
    freeSeats: match.seats.filter((seat) => !seat.playerId).length,
    matchId: playerId && findSeat(match, playerId) ? match.id : null,
  };
}

export async function acceptInvite(context: MatchContext, matchId: string, playerId: string): Promise<StoredMatch> {
  const { prisma } = context;
  const { match } = await changeMatch(context, matchId, async (change) => {
    const { seats, removed } = change.match;
    if (findSeat(change.match, playerId)) return;
    if (removed.includes(playerId)) throw new Problem('removed');
    refuseIfCancelled(change.match);
    const free = seats.find((seat) => !seat.playerId);
    if (!free) throw new Problem('match_full');
    Object.assign(free, occupant(await prisma.player.findUniqueOrThrow({ where: { id: playerId } })));
    welcome(change, free);
  });
  return match;
}
