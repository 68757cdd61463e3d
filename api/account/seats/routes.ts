import type { Context } from '../../core/context.ts';
import { retryOnConflict } from '../../core/db/errors.ts';
import type * as Row from '../../core/db/generated/client.ts';
import type { Queries } from '../../core/db/queries.ts';
import { route } from '../../core/http/route.ts';
import { Problem } from '../../core/problems.ts';
import { isUuid } from '../../core/secrets.ts';
import type { MatchContext } from '../../matches/change.ts';
import { isManaged } from '../../players/managed.ts';
import { setLeave } from '../../players/seats/leave.ts';
import { denialSchema, seatLinkSchema, seatLinksSchema, seatUsesSchema } from './schemas.ts';
import { confirmUse, denyUse, listUses } from './uses.ts';

/** Someone who has been in a match with the player, or has their leave from one that has since been removed. */
async function findOpponent(queries: Queries, playerId: string, id: string): Promise<Row.Player> {
  const opponent = isUuid(id) && (await queries.player.findFirst({ where: { id, deleted: false } }));
  const haveMet = async (): Promise<unknown> =>
    (await queries.seatLink.findFirst({ where: { playerId, opponentId: id } })) ??
    (await queries.seat.findFirst({ where: { playerId, match: { seats: { some: { playerId: id } } } } }));
  if (opponent && opponent.id !== playerId && (await haveMet())) return opponent;
  throw new Problem('player_not_found', 'You have not played with this player.');
}

async function answer({ prisma, clock }: Context, playerId: string, id: string, allowed: boolean): Promise<void> {
  const pair = { playerId, opponentId: (await findOpponent(prisma, playerId, id)).id };
  await retryOnConflict(() => prisma.$transaction((transaction) => setLeave(transaction, clock(), pair, allowed)));
}

export const seatLinkRoutes = [
  route({
    name: 'listSeatLinks',
    summary: 'The opponents whose turn links may seat the caller.',
    address: 'GET /api/me/seat-links',
    access: 'device',
    answers: { 200: seatLinksSchema },
    async handle({ caller: { playerId } }, { prisma }) {
      const players = await prisma.$queryRaw<{ id: string; name: string }[]>`
        SELECT id, name FROM seat_links JOIN players ON id = opponent_id
        WHERE player_id = ${playerId}::uuid AND allowed ORDER BY name, id`;
      return { status: 200, body: { players } };
    },
  }),

  route({
    name: 'getSeatLink',
    summary: "Whether an opponent's turn link may seat the caller.",
    address: 'GET /api/me/seat-links/:playerId',
    access: 'device',
    answers: { 200: seatLinkSchema },
    problems: ['player_not_found'],
    async handle({ caller: { playerId }, params }, { prisma }) {
      const { id } = await findOpponent(prisma, playerId, params.playerId);
      const leave = await prisma.seatLink.findFirst({ where: { playerId, opponentId: id } });
      const strangers = await prisma.stranger.count({ where: { playerId, otherId: id } });
      const hosted = await prisma.player.count({ where: { id: { in: [playerId, id] }, externalId: { not: null } } });
      return { status: 200, body: { allowed: leave?.allowed ?? false, ask: !leave && strangers + hosted === 0 } };
    },
  }),

  route({
    name: 'allowSeatLink',
    summary: "Lets an opponent's turn link seat the caller in their friendly matches. The opponent holds its key too.",
    address: 'PUT /api/me/seat-links/:playerId',
    access: 'device',
    answers: { 204: null },
    problems: ['player_not_found', 'managed_by_host'],
    async handle({ caller: { playerId }, params }, context) {
      const player = await context.prisma.player.findUniqueOrThrow({ where: { id: playerId } });
      if (isManaged(context.settings, player)) throw new Problem('managed_by_host');
      await answer(context, playerId, params.playerId, true);
      return { status: 204 };
    },
  }),

  route({
    name: 'withdrawSeatLink',
    summary: 'Withdraws that leave, and ends its keys and the seats taken by them. Allowing it again gives a new key.',
    address: 'DELETE /api/me/seat-links/:playerId',
    access: 'device',
    answers: { 204: null },
    problems: ['player_not_found'],
    async handle({ caller, params }, context) {
      await answer(context, caller.playerId, params.playerId, false);
      return { status: 204 };
    },
  }),

  route({
    name: 'listSeatUses',
    summary:
      "Each time that a key took the caller's seat, until they confirm or deny it. Each link's oldest come first.",
    address: 'GET /api/me/seat-uses',
    access: 'device',
    answers: { 200: seatUsesSchema },
    handle: async ({ caller }, { prisma }) => ({
      status: 200,
      body: { uses: await listUses(prisma, caller.playerId) },
    }),
  }),

  route({
    name: 'confirmSeatUse',
    summary: '"That was me", of this use of a link and those before it. Repeats are harmless.',
    address: 'POST /api/me/seat-uses/:id/confirmation',
    access: 'device',
    answers: { 204: null },
    problems: ['seat_use_not_found'],
    async handle({ caller, params }, { prisma }) {
      await confirmUse(prisma, caller.playerId, params.id);
      return { status: 204 };
    },
  }),

  route({
    name: 'denySeatUse',
    summary:
      '"That was not me". Ends the link\'s keys and seats, withdraws the leave, and strikes out the matches that this use or a later one decided, began or has moved in. Repeats are harmless.',
    address: 'POST /api/me/seat-uses/:id/denial',
    access: 'device',
    answers: { 200: denialSchema },
    problems: ['seat_use_not_found'],
    handle: async ({ caller, params }, context: MatchContext) => ({
      status: 200,
      body: { struckOut: await denyUse(context, caller.playerId, params.id) },
    }),
  }),
];
