// Finding players, and what the operator is shown of them.

import { readProfile } from '../account/profile.ts';
import type { Context } from '../core/context.ts';
import type * as Row from '../core/db/generated/client.ts';
import type { Queries } from '../core/db/queries.ts';
import { Problem } from '../core/problems.ts';
import { isUuid } from '../core/secrets.ts';
import { URGENCY } from '../matches/stored-match.ts';
import { readAddress } from '../players/mail/address.ts';
import type { Profile } from '../players/schemas.ts';
import { namePatterns } from './name-pattern.ts';

export type FoundPlayer = Pick<Row.Player, 'id' | 'name' | 'externalId' | 'suspended'> & {
  /** Taken off the top lists by the operator. */
  unlisted: boolean;
  createdAt: string;
};

export type PlayerDetails = FoundPlayer &
  Pick<Profile, 'record' | 'rating' | 'hasRecoveryCode'> & {
    matches: { all: number; unfinished: number };
    openReports: number;
    devices: { label: string; lastSeenAt: string; notifications: boolean }[];
  };

export function describePlayer({ id, name, externalId, suspended, barred, createdAt }: Row.Player): FoundPlayer {
  return { id, name, externalId, suspended, unlisted: barred, createdAt: createdAt.toISOString() };
}

/** By id, or else by the host app's id. */
export async function requirePlayer(queries: Queries, id: string): Promise<Row.Player> {
  const player =
    (isUuid(id) && (await queries.player.findUnique({ where: { id } }))) ||
    (await queries.player.findUnique({ where: { externalId: id } }));
  if (!player) throw new Problem('player_not_found', `No player has the id "${id}". "carrom admin find" gives ids.`);
  if (player.deleted) throw new Problem('player_not_found', `The player ${id} has been deleted.`);
  return player;
}

/** An id's or an email address's players first, then the shortest names, which are the nearest. */
export async function findPlayers(queries: Queries, text: string, most: number): Promise<FoundPlayer[]> {
  const { start, whole } = namePatterns(text.replace(/\s+/g, ' '));
  const found = await queries.$queryRaw<{ id: string }[]>`
    SELECT id FROM players,
      LATERAL (SELECT (id = ${isUuid(text) ? text : null}::uuid OR external_id = ${text}
        OR id = ANY (ARRAY (SELECT player_id FROM mailboxes WHERE address = ${readAddress(text)}))) IS TRUE AS by_id) exact
    WHERE NOT deleted AND (by_id OR (name ~ ${start} AND name ~ ${whole}))
      -- A name from a list that has lost its place is only waiting to be deleted.
      AND (NOT unclaimed OR (SELECT true FROM entrants WHERE player_id = players.id LIMIT 1))
    ORDER BY by_id DESC, char_length(name), created_at DESC LIMIT ${most}`;
  const ids = found.map(({ id }) => id);
  const players = await queries.player.findMany({ where: { id: { in: ids } } });
  const byId = new Map(players.map((player) => [player.id, describePlayer(player)]));
  return ids.flatMap((id) => byId.get(id) ?? []);
}

export async function readDetails(context: Context, player: Row.Player): Promise<PlayerDetails> {
  const { prisma, clock } = context;
  const playerId = player.id;
  const { record, rating, hasRecoveryCode } = await readProfile(context, playerId);
  const sessions = await prisma.session.findMany({
    where: { playerId, parentId: null, expiresAt: { gt: clock() } },
    include: { subscription: true },
    orderBy: { lastSeenAt: 'desc' },
  });
  return {
    ...describePlayer(player),
    record,
    rating,
    hasRecoveryCode,
    matches: {
      all: await prisma.seat.count({ where: { playerId } }),
      unfinished: await prisma.seat.count({ where: { playerId, urgency: { not: URGENCY.ended } } }),
    },
    openReports: await prisma.report.count({ where: { playerId, closedAt: null } }),
    devices: sessions.map(({ label, lastSeenAt, subscription }) => ({
      label,
      lastSeenAt: lastSeenAt.toISOString(),
      notifications: subscription !== null,
    })),
  };
}
