// Short accounts of competitions, which load neither their fixtures nor their entrants.
import { Prisma } from '../core/db/generated/client.ts';
import type { Queries } from '../core/db/queries.ts';
import { pastCursor } from '../matches/listing.ts';
import { type LostTime, NO_LOST_TIME } from '../matches/lost-time.ts';
import type { CompetitionPage, CompetitionSummary, MatchFixture } from './schemas.ts';
import { fromStore } from './store.ts';

export type Listing = { playerId?: string; among?: string[] | null; cursor?: string; limit: number };

/** The ids of those that a player organises, has organised or has entered. */
export const competitionsOf = (playerId: string): Prisma.Sql => Prisma.sql`
  SELECT competition_id AS id FROM entrants WHERE player_id = ${playerId}::uuid
  UNION SELECT id FROM competitions WHERE organiser_id = ${playerId}::uuid OR former_organisers @> ARRAY[${playerId}::uuid]`;

/** The newest first. */
export async function listCompetitions(
  queries: Queries,
  { playerId, among, cursor, limit }: Listing,
): Promise<CompetitionPage> {
  type Row = Omit<CompetitionSummary, 'createdAt' | 'endedAt'> & { createdAt: Date; endedAt: Date | null };
  const rows = await queries.$queryRaw<Row[]>`
    SELECT id, name, kind, status, json_array_length(finish_by) AS rounds, created_at AS "createdAt", ended_at AS "endedAt",
      (SELECT count(DISTINCT entrant_id)::int FROM entrants WHERE competition_id = id) AS "entrantCount",
      (SELECT min(fixtures.round)::int FROM fixtures
        WHERE competition_id = id AND decided_by IS NULL AND status = 'playing') AS round,
      (SELECT json_build_object('id', entrant_id, 'name', string_agg(players.name, ' & ' ORDER BY place))
        FROM entrants JOIN players ON players.id = player_id
        WHERE competition_id = competitions.id AND entrant_id = winner_id GROUP BY entrant_id) AS winner,
      ARRAY (SELECT player_id::text FROM entrants WHERE competition_id = id AND entrant_id = winner_id ORDER BY place) AS champions
    FROM competitions
    WHERE ${playerId ? Prisma.sql`id = ANY (ARRAY (${competitionsOf(playerId)}))` : Prisma.sql`true`}
      AND ${among ? Prisma.sql`id = ANY (${among}::uuid[])` : Prisma.sql`true`}
      AND ${cursor === undefined ? Prisma.sql`true` : pastCursor(cursor)}
    ORDER BY created_at DESC, id DESC LIMIT ${limit + 1}`;
  const last = rows.length > limit && rows[limit - 1];
  return {
    competitions: rows.slice(0, limit).map((row) => ({
      ...row,
      createdAt: row.createdAt.toISOString(),
      endedAt: row.endedAt?.toISOString() ?? null,
    })),
    next: last ? `${last.createdAt.getTime()}_${last.id}` : null,
  };
}

export async function findFixtureOf(queries: Queries, matchId: string, playerId: string): Promise<MatchFixture | null> {
  const [row] = await queries.$queryRaw<(Omit<MatchFixture, 'finishBy'> & { stored: number; lost: LostTime | null })[]>`
    SELECT id AS "competitionId", name, fixtures.round, decided_by AS "decidedBy", reason,
      (SELECT seats.match_id FROM seats WHERE (seats.match_id, player_id) = (fixtures.match_id, ${playerId}::uuid)
        AND seats.match_id <> ${matchId}::uuid) AS "replayedIn",
      (finish_by->>(fixtures.round - 1))::float8 AS stored,
      (SELECT lost FROM uptime WHERE uptime.id = 1)
    FROM fixtures JOIN competitions ON id = competition_id
    WHERE match_id = ${matchId}::uuid OR (cardinality(earlier_matches) > 0 AND earlier_matches @> ARRAY[${matchId}::uuid])`;
  if (!row) return null;
  const { stored, lost, ...fixture } = row;
  return { ...fixture, finishBy: fromStore(stored, lost ?? NO_LOST_TIME).toISOString() };
}
