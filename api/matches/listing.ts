// Matches by when they were made, the newest first, for those who may see them all.
import { z } from 'zod';
import { Prisma } from '../core/db/generated/client.ts';
import { MatchStatus } from '../core/db/generated/enums.ts';
import type { Queries } from '../core/db/queries.ts';
import { Problem } from '../core/problems.ts';
import { loadMatches } from './store.ts';
import { type StoredMatch, URGENCY } from './stored-match.ts';

export type Listing = {
  playerId?: string;
  /** With a player: whether the match is waiting on them. */
  waiting?: boolean;
  status?: MatchStatus;
  since?: string;
  before?: string;
  cursor?: string;
  limit: number;
};

const cursorSchema = z.tuple([z.string().regex(/^\d{1,13}$/), z.guid()]);

/** A cursor's time and id, as a row to compare with. */
export function readCursor(cursor: string): Prisma.Sql {
  const [time, id] = cursorSchema.safeParse(cursor.split('_')).data ?? [];
  if (!id) throw new Problem('malformed', 'The cursor is not one that this list gave out.');
  return Prisma.sql`(${new Date(Number(time))}::timestamptz, ${id}::uuid)`;
}

export const pastCursor = (cursor: string): Prisma.Sql => Prisma.sql`(created_at, id) < ${readCursor(cursor)}`;

function conditionsOf({ playerId, waiting, since, before, cursor }: Listing): Prisma.Sql[] {
  const seats = Prisma.sql`
    SELECT match_id FROM seats WHERE player_id = ${playerId}::uuid
    ${waiting === undefined ? Prisma.empty : Prisma.sql`AND (urgency = ${URGENCY.waiting}) = ${waiting}`}`;
  return [
    // As an array, so that the planner starts from the player's few matches and not from everybody's newest.
    playerId ? Prisma.sql`id = ANY (ARRAY (${seats}))` : [],
    since ? Prisma.sql`created_at >= ${new Date(since)}` : [],
    before ? Prisma.sql`created_at < ${new Date(before)}` : [],
    cursor === undefined ? [] : pastCursor(cursor),
  ].flat();
}

/** The index is by status first, so each status gives its own newest, and those are merged. */
export function newestMatches(listing: Listing): Prisma.Sql {
  const { status, playerId, limit } = listing;
  const statuses = status ? [status] : Object.values(MatchStatus);
  const conditions = Prisma.join([Prisma.sql`status = wanted::match_status`, ...conditionsOf(listing)], ' AND ');
  const newest = Prisma.sql`ORDER BY created_at DESC, id DESC LIMIT ${limit}`;
  return Prisma.sql`
    SELECT id FROM unnest(${statuses}::text[]) wanted,
      LATERAL (SELECT id, created_at FROM matches WHERE ${conditions} ${playerId ? Prisma.sql`OFFSET 0` : newest}) found
    ${newest}`;
}

export async function loadInOrder(queries: Queries, rows: { id: string }[]): Promise<StoredMatch[]> {
  const ids = rows.map(({ id }) => id);
  return (await loadMatches(queries, ids)).sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
}

export async function listNewest(
  queries: Queries,
  listing: Listing,
): Promise<{ matches: StoredMatch[]; next: string | null }> {
  const rows = await queries.$queryRaw<{ id: string }[]>(newestMatches({ ...listing, limit: listing.limit + 1 }));
  const matches = await loadInOrder(queries, rows.slice(0, listing.limit));
  const last = rows.length > listing.limit && matches.at(-1);
  return { matches, next: last ? `${last.createdAt.getTime()}_${last.id}` : null };
}
