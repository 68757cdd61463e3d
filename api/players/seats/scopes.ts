// What a key gives. Every check, list, count and push of a limited session goes by `COVERS`.
import { Prisma } from '../../core/db/generated/client.ts';
import { direct, type Queries } from '../../core/db/queries.ts';
import type { HeldSeat } from '../../core/http/route.ts';

type Scope = {
  /** SQL over one row of `seat_keys` and one of `matches`: whether the key gives its player's seat there, if they have one. */
  covers: string;
  /** The name by which a player knows the link. */
  nameOf(queries: Queries, scopeId: string): Promise<string>;
};

/** SQL over rows of `fixtures` and `matches`. Its first half lets it use the index, which has only the few that were replayed. */
const WAS_ITS_MATCH = 'cardinality(earlier_matches) > 0 AND earlier_matches @> ARRAY[matches.id]';

/** SQL over a row of `matches`: it is for two, and neither a quick match nor a fixture, nor one that was replayed. */
export const IS_FRIENDLY = `(NOT matches.rated
  AND NOT EXISTS (SELECT FROM seats WHERE match_id = matches.id AND seat = 2)
  AND NOT EXISTS (SELECT FROM fixtures WHERE match_id = matches.id)
  AND NOT EXISTS (SELECT FROM fixtures WHERE ${WAS_ITS_MATCH}))`;

/** It was asked for, or accepted, from a seat that this key's link gave. */
const IS_OWN_REMATCH = `EXISTS (SELECT FROM seats
  WHERE match_id = matches.id AND player_id = seat_keys.player_id AND linked_by = seat_keys.scope_id)`;

export const SCOPES = {
  /** A turn link. Its `scopeId` is the opponent who sends it. */
  opponent: {
    // These are tried in order, and the last costs the most.
    covers: `(matches.ended_at IS NULL OR matches.ended_at >= seat_keys.since)
      AND EXISTS (SELECT FROM seats WHERE match_id = matches.id AND player_id = seat_keys.scope_id) AND ${IS_FRIENDLY}`,
    nameOf: async (queries, id) => (await queries.player.findUnique({ where: { id } }))?.name ?? '',
  },
  /** A member's link. Its `scopeId` is the competition. Of rematches it gives only those that it asked for itself. */
  member: {
    covers: `((SELECT competition_id FROM fixtures WHERE match_id = matches.id) IS NOT DISTINCT FROM seat_keys.scope_id
      OR EXISTS (SELECT FROM fixtures WHERE competition_id = seat_keys.scope_id AND ${WAS_ITS_MATCH})
      OR ${IS_OWN_REMATCH})`,
    nameOf: async (queries, id) => (await queries.competition.findUnique({ where: { id } }))?.name ?? '',
  },
  /** The link in a mail. Its `scopeId` is the match. Nobody sends it but us, so it has no name. */
  mail: { covers: `(matches.id = seat_keys.scope_id OR ${IS_OWN_REMATCH})`, nameOf: async () => '' },
} satisfies Record<string, Scope>;

export type ScopeName = keyof typeof SCOPES;

/** Whose seat, and where. */
export type Grant = { playerId: string; scope: ScopeName; scopeId: string };

export const COVERS = Prisma.raw(
  `CASE seat_keys.scope ${Object.entries(SCOPES)
    .map(([name, { covers }]) => `WHEN '${name}' THEN ${covers}`)
    .join(' ')} ELSE false END`,
);

/** SQL for the seats that a row of `sessions` holds, as JSON for `heldAt`. Null for a session that is not limited. */
export const HELD_SEATS = Prisma.raw(`CASE WHEN sessions.limited THEN (
  SELECT coalesce(json_agg(json_build_object('id', seat_uses.id, 'takenAt', taken_at, 'endsAt', seat_keys.expires_at,
    'scope', seat_keys.scope, 'scopeId', seat_keys.scope_id)), '[]')
  FROM seat_uses JOIN seat_keys ON hash = key_hash WHERE session_id = sessions.id) END`);

export type StoredSeats = (Omit<HeldSeat, 'takenAt'> & { takenAt: string; endsAt: string | null })[] | null;

export function heldAt(now: Date, stored: StoredSeats): HeldSeat[] | null {
  if (!stored) return null;
  const live = stored.filter(({ endsAt }) => endsAt === null || new Date(endsAt) > now);
  return live.map(({ id, takenAt, scope, scopeId }) => ({ id, takenAt: new Date(takenAt), scope, scopeId }));
}

export async function findHeldSeats(queries: Queries, now: Date, sessionId: string): Promise<HeldSeat[] | null> {
  const [row] = await direct(queries)<{ seats: StoredSeats }>`
    SELECT ${HELD_SEATS} AS seats FROM sessions WHERE id = ${sessionId}::uuid`;
  return row ? heldAt(now, row.seats) : [];
}

/** The earliest taken of these that gives a seat in the match. */
export async function findCovering(queries: Queries, held: HeldSeat[], matchId: string): Promise<HeldSeat | undefined> {
  const [row] = await direct(queries)<{ id: string }>`
    SELECT seat_uses.id FROM seat_uses JOIN seat_keys ON hash = key_hash
    JOIN seats own ON own.match_id = ${matchId}::uuid AND own.player_id = seat_keys.player_id
    JOIN matches ON matches.id = ${matchId}::uuid
    WHERE seat_uses.id = ANY (${held.map(({ id }) => id)}::uuid[]) AND ${COVERS} ORDER BY taken_at LIMIT 1`;
  return held.find(({ id }) => id === row?.id);
}

/** The only matches that a caller may know of; undefined for one who is not limited. */
export async function listCovered(queries: Queries, held: HeldSeat[] | null): Promise<string[] | undefined> {
  if (!held) return undefined;
  const rows = await queries.$queryRaw<{ id: string }[]>`
    SELECT DISTINCT matches.id FROM seat_uses JOIN seat_keys ON hash = key_hash
    JOIN seats own ON own.player_id = seat_keys.player_id JOIN matches ON matches.id = own.match_id
    WHERE seat_uses.id = ANY (${held.map(({ id }) => id)}::uuid[]) AND ${COVERS}`;
  return rows.map(({ id }) => id);
}

/** The competitions whose members' links gave these seats. */
export const competitionsHeld = (held: HeldSeat[]): string[] =>
  held.filter(({ scope }) => scope === 'member').map(({ scopeId }) => scopeId);

/** SQL for the matches that a seat was able to play in, as rows of `matches` and `seats`. It outlasts the key. */
export const matchesOpenedBy = (uses: Prisma.Sql): Prisma.Sql => Prisma.sql`
  (SELECT player_id, scope, scope_id, min(taken_at) AS since FROM seat_uses WHERE ${uses} GROUP BY 1, 2, 3) seat_keys
  JOIN seats ON seats.player_id = seat_keys.player_id JOIN matches ON matches.id = seats.match_id AND ${COVERS}`;
