// The host app's users and matches.

import { randomUUID } from 'node:crypto';
import type { z } from 'zod';
import { readProfile, rename } from '../account/profile.ts';
import type { Context } from '../core/context.ts';
import { retryOnConflict } from '../core/db/errors.ts';
import type * as Row from '../core/db/generated/client.ts';
import type { Queries } from '../core/db/queries.ts';
import { parseInput } from '../core/http/input.ts';
import { Problem } from '../core/problems.ts';
import type { Plan } from '../matches/create.ts';
import { addressesOf } from '../matches/links/addresses.ts';
import { momentOf } from '../matches/links/token.ts';
import type { StoredMatch } from '../matches/stored-match.ts';
import { sharedViewOf, watchViewOf } from '../matches/view.ts';
import type { Player } from '../players/schemas.ts';
import { externalIdSchema, type HostedMatch, type HostedProfile, type newHostedMatchSchema } from './schemas.ts';

export const parseExternalId = (text: string): string => parseInput(externalIdSchema, text, 'The externalId');

export async function findHostedPlayer(queries: Queries, externalId: string): Promise<Row.Player> {
  const player = await queries.player.findUnique({ where: { externalId: parseExternalId(externalId) } });
  if (!player) throw new Problem('player_not_found', `No player has the externalId ${JSON.stringify(externalId)}.`);
  return player;
}

export async function findUnsuspended(queries: Queries, externalId: string): Promise<Player> {
  const { id, name, suspended } = await findHostedPlayer(queries, externalId);
  if (suspended) throw new Problem('suspended', `The operator has suspended ${JSON.stringify(externalId)}.`);
  return { id, name };
}

export async function readHostedProfile(context: Context, externalId: string): Promise<HostedProfile> {
  const { id, suspended, createdAt } = await findHostedPlayer(context.prisma, externalId);
  const { player, record, rating, waiting } = await readProfile(context, id);
  return { player, externalId, record, rating, waiting, suspended, createdAt: createdAt.toISOString() };
}

export function saveHostedPlayer(
  { prisma, clock }: Context,
  externalId: string,
  name: string,
): Promise<{ player: Player; created: boolean }> {
  return retryOnConflict(() =>
    prisma.$transaction(async (transaction) => {
      const known = await transaction.player.findUnique({ where: { externalId } });
      const id = known?.id ?? randomUUID();
      if (known) await rename(transaction, id, name);
      else await transaction.player.create({ data: { id, name, externalId, createdAt: clock() } });
      return { player: { id, name }, created: !known };
    }),
  );
}

export async function planHostedMatch(queries: Queries, request: z.output<typeof newHostedMatchSchema>): Promise<Plan> {
  const { players, metadata, ...options } = request;
  const named = players.filter((externalId) => externalId !== null);
  if (players.length === 3 || new Set(named).size < named.length) {
    throw new Problem('invalid_setup', 'A match needs one, two or four different players.');
  }
  if (named.length === 0) throw new Problem('invalid_setup', 'At least one seat needs a player.');
  const seats: Plan['seats'] = [];
  for (const externalId of named) {
    const { id } = await findUnsuspended(queries, externalId);
    seats[players.indexOf(externalId)] = { playerId: id, host: seats.length === 0 };
  }
  return {
    options: { ...options, seats: players.length as 1 | 2 | 4 },
    seats,
    origin: named.length < players.length ? 'invite' : 'service',
    metadata: metadata && JSON.stringify(metadata),
  };
}

/** What a watcher sees, and what ties it to the host's own data. The winner's question stays between the players. */
export function hostedViewOf(context: Context, match: StoredMatch): HostedMatch {
  const { id, code, inviteToken, expiresAt, rematchId, metadata } = sharedViewOf(context, match);
  const view = watchViewOf(context, match);
  const players = view.players.map((player, seat) => player && { ...player, externalId: match.seats[seat].externalId });
  const addresses = addressesOf(context, momentOf(match, match.seats[match.state.turn]));
  return { id, code, inviteToken, expiresAt, rematchId, metadata, ...view, players, ...addresses };
}
