// Reading a match is one statement. It is SQL, not Prisma calls, because nearly every request makes it, and because one
// statement sees one instant.

import type { Action, ForfeitReason, MatchRecord } from '../../shared-sim/index.ts';
import { later } from '../core/clock.ts';
import { batched } from '../core/db/batch.ts';
import type * as Row from '../core/db/generated/client.ts';
import { Prisma } from '../core/db/generated/client.ts';
import { direct, type Queries } from '../core/db/queries.ts';
import { Problem } from '../core/problems.ts';
import { isUuid } from '../core/secrets.ts';
import { CHANNELS } from '../players/reachable.ts';
import { deadlineFromStore, NO_LOST_TIME } from './lost-time.ts';
import { type StoredMatch, seatOf } from './stored-match.ts';

/** SQL that changes with whatever a decision reads that `rev` does not follow: these players, and lost time. */
export const matchStamp = (playerIds: string): string => `concat((SELECT lost FROM uptime WHERE id = 1),
  ARRAY (SELECT (SELECT xmin FROM players WHERE id = player) FROM unnest(${playerIds}) player))`;

const STAMP = Prisma.raw(matchStamp('ARRAY (SELECT player_id FROM seats WHERE match_id = matches.id ORDER BY seat)'));

/**
 * The ids are hidden in a subquery, since a planner that could count them would plan again at every call. The LIMITs
 * keep each look-up on its key, so that a plan made while the tables were small stays good.
 */
export async function loadMatches(queries: Queries, ids: string[]): Promise<StoredMatch[]> {
  const matches = await direct(queries)<StoredMatch>`
    SELECT id, state, seq, hash, rev, status::text, pace::text, turn_days AS "turnDays", guide::text,
      auto_place AS "autoPlace", rated, code, watch_token AS "watchToken", rematch_id AS "rematchId", deadline,
      remind_at AS "remindAt", tally, nudged, question, created_at AS "createdAt", ended_at AS "endedAt",
      ending::text, metadata, claimable_at AS "claimableAt", held_until AS "heldUntil", counted, cancellation,
      ruling, forfeited_by AS "forfeitedBy",
      finish_by AS "finishBy", removed::text[], invite_token AS "inviteToken", (SELECT lost FROM uptime WHERE id = 1),
      (SELECT true FROM messages WHERE match_id = matches.id LIMIT 1) IS NOT NULL AS "hadMessages",
      (SELECT json_agg(each_seat ORDER BY seat) FROM (
        SELECT seat, player_id AS "playerId", coalesce(name, '') AS name, coalesce(deleted, false) AS deleted,
          suspended IS TRUE AS suspended, external_id AS "externalId", host, pending, acted_seq AS "actedSeq", potted, opened, timeouts,
          wants_anytime AS "wantsAnytime", wants_off AS "wantsOff", has_shot AS "hasShot",
          joined_by AS "joinedBy", unconfirmed, locale,
          coalesce(notes, '[]') AS notes, cleared, absences->-1->'until' AS "awayUntil",
          CASE WHEN quiet_from IS NOT NULL THEN
            json_build_object('quietFrom', quiet_from, 'quietTo', quiet_to, 'timeZone', time_zone) END AS quiet,
          ${CHANNELS} AS channels
        FROM seats LEFT JOIN LATERAL (SELECT * FROM players WHERE id = player_id LIMIT 1) players ON true
        WHERE match_id = matches.id
      ) each_seat) AS seats, ${STAMP} AS stamp
    FROM unnest((SELECT ${[...new Set(ids)]}::uuid[])) wanted, LATERAL (SELECT * FROM matches WHERE id = wanted LIMIT 1) matches`;
  for (const match of matches) {
    match.lost ??= NO_LOST_TIME;
    match.deadline &&= deadlineFromStore(match.deadline, match.pace, match.lost);
    match.finishBy &&= deadlineFromStore(match.finishBy, 'anytime', match.lost);
    for (const time of ['remindAt', 'claimableAt', 'heldUntil'] as const)
      match[time] &&= later(match[time], match.lost.jumped);
  }
  return matches;
}

const findMatch = batched(loadMatches, ({ id }) => id);

export async function loadMatch(queries: Queries, id: string): Promise<StoredMatch> {
  const match = isUuid(id) && (await findMatch(queries, id.toLowerCase()));
  if (!match) throw new Problem('match_not_found');
  return match;
}

export async function loadOwnMatch(queries: Queries, id: string, playerId: string): Promise<StoredMatch> {
  const match = await loadMatch(queries, id);
  seatOf(match, playerId);
  return match;
}

export async function findWatched(queries: Queries, watchToken: string): Promise<StoredMatch> {
  const wellFormed = /^[\w-]+$/.test(watchToken);
  const found = wellFormed && (await queries.match.findUnique({ where: { watchToken }, select: { id: true } }));
  if (!found) throw new Problem('watch_link_not_found');
  return loadMatch(queries, found.id);
}

/** A row has the columns of every type of action. Those of its own type are never null. */
export function toAction({ seat, type, placement, angle, power, x, y, reason }: ActionRow): Action {
  if (type === 'shot') return { seat, type, placement, angle, power } as Action;
  if (type === 'place') return { seat, type, x, y } as Action;
  if (type === 'forfeit') return { seat, type, reason: reason as ForfeitReason };
  return { seat, type };
}

type ActionRow = Pick<Row.Action, 'seat' | 'type' | 'placement' | 'angle' | 'power' | 'x' | 'y' | 'reason'>;

/** The actions from `after` up to each match as it was read, so that its record agrees with it. */
export async function readRecords(queries: Queries, matches: StoredMatch[], after = 0): Promise<MatchRecord[]> {
  // As JSON, which is read several times as fast as so many rows.
  const logs = await direct(queries)<{ log: (ActionRow & { hash: string })[] | null }>`
    SELECT (SELECT json_agg(logged) FROM (
      SELECT seat, type, placement, angle, power, x, y, reason, hash FROM actions
      WHERE match_id = id AND seq > ${after}::int AND seq <= last ORDER BY seq
    ) logged) AS log
    FROM unnest((SELECT ${matches.map(({ id }) => id)}::uuid[]), (SELECT ${matches.map(({ seq }) => seq)}::int[]))
      WITH ORDINALITY AS wanted (id, last, place) ORDER BY place`;
  return matches.map((match, index) => ({
    version: 1,
    setup: match.state.setup,
    actions: (logs[index].log ?? []).map((row) => Object.assign(toAction(row), { hash: row.hash })),
    meta: {
      players: match.seats.map((seat) => seat.name),
      createdAt: match.createdAt.toISOString(),
      endedAt: match.endedAt?.toISOString() ?? null,
    },
  }));
}

export async function readRecord(queries: Queries, match: StoredMatch, after = 0): Promise<MatchRecord> {
  return (await readRecords(queries, [match], after))[0];
}
