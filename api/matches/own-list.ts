// A player's own matches, those that need them most first.

import { z } from 'zod';
import type { Context } from '../core/context.ts';
import { Prisma } from '../core/db/generated/client.ts';
import type { Queries } from '../core/db/queries.ts';
import type { Caller } from '../core/http/route.ts';
import { Problem } from '../core/problems.ts';
import { listCovered } from '../players/seats/scopes.ts';
import { loadInOrder } from './listing.ts';
import type { ListedView, ListQuery, listSchema } from './schemas.ts';
import { findSeat, hasEnded, URGENCY } from './stored-match.ts';
import { viewFor } from './view.ts';

/** Above the seats' own urgencies for ended and in play. */
const SHELF = { unread: 2, waiting: 3, due: 4 } as const;
/** A deadline's key is counted back from this, so that on every shelf the highest comes first. */
const LAST_KEY = 9_999_999_999_999;

/** A row's place in the list. The cursor is the last one on a page, so a page costs the same however deep it is. */
type Place = { shelf: number; key: number; id: string };

type Found = Place & { movedAt: Date; competition: ListedView['competition'] | null };

const TOP: Place = { shelf: SHELF.due + 1, key: 0, id: '00000000-0000-0000-0000-000000000000' };

const cursorSchema = z.tuple([z.string().regex(/^\d$/), z.string().regex(/^\d{1,13}$/), z.guid()]);

const makeCursor = ({ shelf, key, id }: Place): string => [shelf, key, id].join('_');

function parseCursor(cursor: string): Place {
  const parsed = cursorSchema.safeParse(cursor.split('_'));
  if (!parsed.success) throw new Problem('malformed', 'The cursor is not one that this list gave out.');
  const [shelf, key, id] = parsed.data;
  return { shelf: Number(shelf), key: Number(key), id };
}

/** The top shelves hold few matches, and are sorted here. The rest, which grow for ever, come in order from the index. */
function findPlaces(queries: Queries, playerId: string, query: ListQuery, only?: string[]): Promise<Found[]> {
  const after = query.cursor === undefined ? TOP : parseCursor(query.cursor);
  const hidesCleared = query.order === 'home';
  return queries.$queryRaw`
    WITH mine AS NOT MATERIALIZED (
      SELECT *, round(date_part('epoch', active_at) * 1000) AS key FROM seats WHERE player_id = ${playerId}::uuid
        ${only ? Prisma.sql`AND match_id = ANY (${only}::uuid[])` : Prisma.empty}
    ), places AS (
      SELECT CASE WHEN due IS NULL THEN ${SHELF.waiting}::int ELSE ${SHELF.due}::int END AS shelf,
        coalesce(${LAST_KEY}::float - due, key) AS key, match_id AS id
      FROM mine LEFT JOIN LATERAL (
        SELECT round(date_part('epoch', least(deadline, finish_by)) * 1000) AS due FROM matches
        WHERE id = match_id AND status = 'playing' LIMIT 1
      ) turn ON true
      WHERE urgency = ${URGENCY.waiting}
      UNION ALL
      SELECT ${SHELF.unread}::int, key, match_id FROM mine
      WHERE notes IS NOT NULL AND urgency < ${URGENCY.waiting}
      UNION ALL
      (SELECT urgency, key, match_id FROM mine
        WHERE urgency < ${URGENCY.waiting} AND notes IS NULL AND NOT (${hidesCleared} AND cleared)
          AND (urgency, active_at, match_id) < (${after.shelf}::smallint, ${new Date(after.key)}::timestamptz, ${after.id}::uuid)
        ORDER BY urgency DESC, active_at DESC, match_id DESC LIMIT ${query.limit + 1})
    )
    SELECT *, (SELECT max(active_at) FROM seats WHERE match_id = id) AS "movedAt",
      (SELECT json_build_object('id', competition_id, 'name', name) FROM fixtures
        JOIN competitions ON competitions.id = competition_id WHERE match_id = places.id) AS competition
    FROM places
    WHERE (shelf, key, id) < (${after.shelf}::int, ${after.key}::float, ${after.id}::uuid)
    ORDER BY shelf DESC, key DESC, id DESC LIMIT ${query.limit + 1}`;
}

/**
 * Those waiting on the player, the nearest deadline first; then those with something unread; then those in play; then the
 * rest. Where there is no deadline to go by, the most recently active comes first.
 */
export async function listOwnMatches(
  context: Context,
  caller: Caller,
  query: ListQuery,
): Promise<z.infer<typeof listSchema>> {
  const { prisma } = context;
  const { playerId } = caller;
  const only = await listCovered(prisma, caller.seats);
  const places = await findPlaces(prisma, playerId, query, only);
  const page = places.slice(0, query.limit);
  const found = new Map(page.map((place) => [place.id, place]));
  const matches = (await loadInOrder(prisma, page))
    .filter((match) => findSeat(match, playerId))
    .map((match) => ({
      ...viewFor(context, match, caller),
      waitingSince: hasEnded(match) ? null : (found.get(match.id)?.movedAt.toISOString() ?? null),
      competition: found.get(match.id)?.competition ?? undefined,
    }));
  if (places.length > page.length) return { matches, next: makeCursor(page[page.length - 1]) };
  const anyCleared =
    (await prisma.seat.findFirst({ where: { playerId, cleared: true, matchId: only && { in: only } } })) !== null;
  return { matches, next: null, anyCleared };
}
