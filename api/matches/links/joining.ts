import type { Queries } from '../../core/db/queries.ts';
import type { Caller } from '../../core/http/route.ts';
import { setLeave } from '../../players/seats/leave.ts';
import type { Write } from '../change.ts';
import type { StoredMatch, StoredSeat } from '../stored-match.ts';

/**
 * Keeps what the host and their guest each said of turn links. A typed code may have been a stranger's guess, and a
 * host app signs its own users in, so neither gives leave.
 */
export async function keepLeaveOnJoining(
  transaction: Queries,
  now: Date,
  match: StoredMatch,
  guest: StoredSeat,
  guestAllows: boolean | undefined,
): Promise<void> {
  const { seats } = match;
  if (seats.length !== 2 || guest.joinedBy !== 'token' || seats.some(({ externalId }) => externalId !== null)) return;
  const [guestId, hostId] = [guest.playerId, seats[1 - guest.seat].playerId];
  if (!guestId || !hostId) return;
  if (guestAllows !== undefined)
    await setLeave(transaction, now, { playerId: guestId, opponentId: hostId }, guestAllows);

  const hosts = { playerId: hostId, opponentId: guestId };
  const { seatLink } = await transaction.match.findUniqueOrThrow({
    where: { id: match.id },
    select: { seatLink: true },
  });
  // An old invite must not undo what the host has said since.
  if (
    seatLink === null ||
    (await transaction.seatLink.count({ where: { ...hosts, answeredAt: { gt: match.createdAt } } }))
  )
    return;
  await setLeave(transaction, now, hosts, seatLink);
}

/** The player is in this match because a seat that was taken by key asked for it, or accepted it. */
export function noteLinked(matchId: string, { playerId, seat }: Caller): Write[] {
  if (!seat) return [];
  const where = { matchId, playerId };
  return [(transaction) => transaction.seat.updateMany({ where, data: { linkedBy: seat.scopeId } })];
}
