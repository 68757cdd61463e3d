import type { Context, Guesser } from '../core/context.ts';
import type { InviteForm } from '../core/db/generated/enums.ts';
import { Problem } from '../core/problems.ts';
import { parseCode } from '../core/secrets.ts';
import { changeMatch, type MatchContext } from './change.ts';
import type { Leads } from './links/current.ts';
import { keepLeaveOnJoining } from './links/joining.ts';
import type { Invite } from './schemas.ts';
import { welcome } from './seating.ts';
import { loadMatch } from './store.ts';
import { findSeat, isInviting, occupant, refuseIfCancelled, type StoredMatch } from './stored-match.ts';

/** Every way of trying an invite comes through here, so that each wrong code counts as a guess. */
export async function lookUpInvite(
  { prisma, rates }: Context,
  guesser: Guesser,
  typed: string,
): Promise<{ id: string; form: InviteForm }> {
  const token = parseCode(typed, 'inviteToken');
  const code = token ?? parseCode(typed, 'invite');
  const where = token ? { inviteToken: token } : { code };
  const found =
    code && (await rates.guess(guesser, code, () => prisma.match.findFirst({ where, select: { id: true } })));
  if (!found) throw new Problem('invite_not_found');
  return { id: found.id, form: token ? 'token' : 'code' };
}

export async function findInvite(context: Context, guesser: Guesser, typed: string): Promise<StoredMatch> {
  return loadMatch(context.prisma, (await lookUpInvite(context, guesser, typed)).id);
}

export function describeInvite(match: StoredMatch, leads: Leads): Invite {
  const { rules, format, seats, table, coins, position } = match.state.setup;
  const host = match.seats.find((seat) => seat.host);
  const isSeated = leads.matchId !== null;
  return {
    host: host && (isSeated || isInviting(match)) ? host.name : '',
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
    ...leads,
  };
}

/** With no `form`, a host app is seating its own user. */
export async function acceptInvite(
  context: MatchContext,
  matchId: string,
  playerId: string,
  form: InviteForm | null = null,
  seatLink?: boolean,
): Promise<StoredMatch> {
  const { prisma } = context;
  const { match } = await changeMatch(context, matchId, async (change) => {
    const { seats, removed } = change.match;
    if (findSeat(change.match, playerId)) return;
    if (removed.includes(playerId)) throw new Problem('removed');
    refuseIfCancelled(change.match);
    const free = seats.find((seat) => !seat.playerId);
    if (!free) throw new Problem('match_full');
    Object.assign(free, occupant(await prisma.player.findUniqueOrThrow({ where: { id: playerId } })));
    Object.assign(free, { joinedBy: form, unconfirmed: form === 'code' });
    welcome(change, free);
    change.writes.push((transaction) => keepLeaveOnJoining(transaction, change.now, change.match, free, seatLink));
  });
  // Read again for the new guest's channels.
  return loadMatch(prisma, match.id);
}
