import { route } from '../core/http/route.ts';
import { loadOwnMatch } from '../matches/store.ts';
import { iceServersFor } from './ice-servers.ts';
import { iceServersSchema } from './schemas.ts';

export const callRoutes = [
  route({
    name: 'getIceServers',
    summary: "The servers for a call between the match's players, with short-lived credentials. By default, none.",
    address: 'GET /api/matches/:id/ice-servers',
    answers: { 200: iceServersSchema },
    async handle({ caller: { playerId }, params }, context) {
      await loadOwnMatch(context.prisma, params.id, playerId);
      return { status: 200, body: { iceServers: iceServersFor(context.settings, context.clock(), playerId) } };
    },
  }),
];
