import { later, MINUTE } from '../core/clock.ts';
import type { Context } from '../core/context.ts';
import { route } from '../core/http/route.ts';
import { limit } from '../core/limits.ts';
import { loadOwnMatch } from '../matches/store.ts';
import { isTaken, type StoredMatch } from '../matches/stored-match.ts';
import { iceServersFor } from './ice-servers.ts';
import { iceServersSchema } from './schemas.ts';

/** A relay's traffic is the operator's to pay for, so it is only for a player who has someone to call. */
async function hasSomeoneToCall({ prisma, clock }: Context, match: StoredMatch, playerId: string): Promise<boolean> {
  const others = match.seats.filter((seat) => isTaken(seat) && !seat.deleted && seat.playerId !== playerId);
  if (others.length === 0) return false;
  if (!match.endedAt || match.endedAt > later(clock(), -limit.callAfterMatchMinutes * MINUTE)) return true;
  return (await prisma.presence.count({ where: { matchId: match.id, playerId: { not: playerId } } })) > 0;
}

export const callRoutes = [
  route({
    name: 'getIceServers',
    summary:
      "The servers for a call between the match's players, by default none. TURN and its short-lived credentials need someone to call.",
    address: 'GET /api/matches/:id/ice-servers',
    byKey: 'match',
    answers: { 200: iceServersSchema },
    async handle({ caller: { playerId }, params }, context) {
      const match = await loadOwnMatch(context.prisma, params.id, playerId);
      const mayRelay = await hasSomeoneToCall(context, match, playerId);
      return {
        status: 200,
        body: { iceServers: iceServersFor(context.settings, context.clock(), playerId, mayRelay) },
      };
    },
  }),
];
