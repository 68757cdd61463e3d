import { MINUTE } from '../core/clock.ts';
import type { Context } from '../core/context.ts';
import type { StoredMatch } from '../matches/stored-match.ts';
import { reachableBy } from '../players/blocks.ts';
import type { LocalTime } from './schemas.ts';

function offsetMinutes(timeZone: string, now: Date): number {
  // Swedish writes a time as ISO 8601 does.
  const wallClock = Date.parse(`${now.toLocaleString('sv', { timeZone }).replace(' ', 'T')}Z`);
  return Math.round((wallClock - now.getTime()) / MINUTE);
}

/** Of the other players who share theirs. It gives an offset, because a zone's name would say where they live. */
export async function listLocalTimes(
  { prisma, clock }: Context,
  match: StoredMatch,
  playerId: string,
): Promise<LocalTime[]> {
  const sharing = await prisma.seat.findMany({
    where: {
      matchId: match.id,
      pending: false,
      player: { id: { not: playerId }, sharesLocalTime: true, ...reachableBy(playerId) },
    },
    select: { seat: true, player: { select: { timeZone: true } } },
    orderBy: { seat: 'asc' },
  });
  return sharing.flatMap(({ seat, player }) =>
    player ? { seat, offsetMinutes: offsetMinutes(player.timeZone, clock()) } : [],
  );
}
