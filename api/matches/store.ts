// Reading a match is one statement and so is writing one. They are SQL, not Prisma calls, because they are the way of
// every shot, and because one statement sees one instant and is its own transaction.

import type { Action, ForfeitReason, MatchRecord } from '../../shared-sim/index.ts';
import { later } from '../core/clock.ts';
import { batched } from '../core/db/batch.ts';
import { CHANNEL } from '../core/db/broadcast.ts';
import { Outraced } from '../core/db/errors.ts';
import type * as Row from '../core/db/generated/client.ts';
import { direct, type Queries } from '../core/db/queries.ts';
import { INSERT_JOBS, type NewJob } from '../core/jobs/outbox.ts';
import { Problem } from '../core/problems.ts';
import { isUuid } from '../core/secrets.ts';
import { CHANNELS } from '../players/reachable.ts';
import { deadlineFromStore, deadlineToStore, NO_LOST_TIME } from './lost-time.ts';
import { type StoredMatch, seatOf, urgencyOf } from './stored-match.ts';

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
      ) each_seat) AS seats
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

export type Edit = {
  readonly before: StoredMatch;
  /** A copy to edit. Its state, tally, question and notes are replaced, never edited in place. */
  readonly match: StoredMatch;
  readonly now: Date;
  readonly actions: { seq: number; action: Action; hash: string }[];
  /** Set if the change comes from a seat that was taken by key. */
  seatUse?: string;
};

/**
 * Writes the snapshot, the seats, the new actions and the jobs, and queues the broadcasts for the commit. All of it
 * hangs on `saved`, which is empty if the match is no longer at the rev that was read. Returns how many jobs it wrote.
 */
export async function saveMatch(queries: Queries, edit: Edit, jobs: NewJob[], broadcasts: object[]): Promise<number> {
  const { before, match, now } = edit;
  const seats = match.seats
    .map((seat) => ({ ...seat, urgency: urgencyOf(match, seat) }))
    .filter((seat, index) => {
      const old = before.seats[index];
      return JSON.stringify(seat) !== JSON.stringify({ ...old, urgency: urgencyOf(before, old) });
    });
  const actions = edit.actions.map(({ seq, hash, action }) => ({ ...action, seq, hash }));
  const { lost = NO_LOST_TIME } = before;
  const deadline = match.deadline && deadlineToStore(match.deadline, match.pace, lost);
  const finishBy = match.finishBy && deadlineToStore(match.finishBy, 'anytime', lost);
  const steady = (time: Date | null): Date | null => time && later(time, -lost.jumped);
  const json = JSON.stringify;

  const [row] = await direct(queries)<{ jobs: number }>`
    WITH saved AS (
      UPDATE matches SET rev = ${match.rev}, state = ${json(match.state)}::json, seq = ${match.seq}, hash = ${match.hash},
        status = ${match.status}::match_status, pace = ${match.pace}::pace, watch_token = ${match.watchToken},
        rematch_id = ${match.rematchId}::uuid, deadline = ${deadline}, remind_at = ${steady(match.remindAt)},
        tally = ${json(match.tally)}::jsonb, nudged = ${match.nudged},
        question = ${match.question && json(match.question)}::jsonb, ended_at = ${match.endedAt},
        ending = ${match.ending}::ending, turn_days = ${match.turnDays}, counted = ${match.counted},
        claimable_at = ${steady(match.claimableAt)}, held_until = ${steady(match.heldUntil)}, finish_by = ${finishBy},
        ruling = ${match.ruling && json(match.ruling)}::jsonb, forfeited_by = ${match.forfeitedBy},
        cancellation = ${match.cancellation && json(match.cancellation)}::jsonb, removed = ${match.removed}::uuid[]
      WHERE id = ${match.id}::uuid AND rev = ${before.rev}
      RETURNING id, ${now}::timestamptz AS now
    ), seated AS (
      UPDATE seats SET player_id = new."playerId", host = new.host, pending = new.pending, acted_seq = new."actedSeq",
        potted = new.potted, opened = new.opened, timeouts = new.timeouts, wants_anytime = new."wantsAnytime",
        wants_off = new."wantsOff", has_shot = new."hasShot", notes = nullif(new.notes, '[]'), cleared = new.cleared,
        joined_by = new."joinedBy", unconfirmed = new.unconfirmed, urgency = new.urgency,
        active_at = CASE WHEN (seats.urgency, seats.player_id) = (new.urgency, new."playerId") THEN active_at ELSE now END
      FROM saved, json_to_recordset(${json(seats)}::json) AS new (seat int, "playerId" uuid, host bool, pending bool,
        "actedSeq" int, potted int, opened bool, timeouts int, "wantsAnytime" bool, "wantsOff" bool, "hasShot" bool,
        notes jsonb, cleared bool, "joinedBy" invite_form, unconfirmed bool, urgency int)
      WHERE seats.match_id = ${match.id}::uuid AND seats.seat = new.seat
    ), logged AS (
      INSERT INTO actions (match_id, at, seq, seat, type, placement, angle, power, x, y, reason, hash, seat_use)
      SELECT id, now, new.*, ${edit.seatUse ?? null}::uuid FROM saved, json_to_recordset(${json(actions)}::json) AS new (seq int, seat int,
        type action_type, placement int, angle int, power int, x int, y int, reason text, hash text)
    ), outgoing AS (
      SELECT ${json(jobs)}::json AS jobs, now FROM saved
    ), queued AS (
      ${INSERT_JOBS} RETURNING 1
    )
    SELECT (SELECT count(*) FROM queued)::int AS jobs,
      (SELECT count(pg_notify(${CHANNEL}, item::text)) FROM saved, json_array_elements(${json(broadcasts)}::json) item)::int
    FROM saved`;
  if (!row) throw new Outraced();
  return row.jobs;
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
