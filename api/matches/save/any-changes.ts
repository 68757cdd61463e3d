import { CHANNEL } from '../../core/db/broadcast.ts';
import { direct, type Queries } from '../../core/db/queries.ts';
import { INSERT_JOBS } from '../../core/jobs/outbox.ts';
import { urgencyOf } from '../stored-match.ts';
import { AS_ASSUMED, type Save, type Saved, timesToStore } from './edit.ts';
import { MATCH, SEAT } from './fields.ts';

function toRow({ edit, jobs, broadcasts }: Save): object {
  const { before, match, now, actions, seatUse, assumed } = edit;
  const seats = match.seats.flatMap((seat, index) => {
    const [old, urgency] = [before.seats[index], urgencyOf(match, seat)];
    if (urgency === urgencyOf(before, old) && !SEAT.differ(seat, old)) return [];
    return Object.assign(SEAT.pick(seat), { seat: seat.seat, urgency, notes: seat.notes[0] && seat.notes });
  });
  return Object.assign(MATCH.pick(match), assumed, timesToStore(edit), {
    id: match.id,
    readRev: before.rev,
    now,
    seats,
    actions: actions.map(({ seq, hash, action }) => ({ ...action, seq, hash, seatUse })),
    jobs,
    broadcasts,
  });
}

/**
 * Everything hangs on `saved`, which lacks a match that is no longer as it was read. Unless it `waits`, it also lacks one
 * that is locked, so that the others need not wait. `= ANY` keeps each look-up on its key, whatever the planner expects.
 */
export function writeAny(queries: Queries, saves: Save[], waits = saves.length === 1): Promise<Saved[]> {
  return direct(queries)<Saved>`
    WITH saved AS (
      UPDATE matches SET ${MATCH.assigned}
      FROM json_to_recordset((SELECT ${JSON.stringify(saves.map(toRow))}::text::json)) AS new (id uuid, ${MATCH.declared},
        "readRev" int, "readHash" text, "playerIds" uuid[], "matchStamp" text, "sessionId" uuid, "sessionStamp" xid,
        now timestamptz, seats json, actions json, jobs json, broadcasts json)
      WHERE matches.id = ANY (ARRAY[new.id]) AND matches.rev = ANY (ARRAY["readRev"]) AND ${AS_ASSUMED}
        AND ((SELECT ${waits}::bool) OR (SELECT true FROM matches WHERE id = new.id FOR NO KEY UPDATE SKIP LOCKED))
      RETURNING new.id, now, seats, actions, jobs, broadcasts
    ), seated AS (
      UPDATE seats SET ${SEAT.assigned}, urgency = new.urgency,
        active_at = CASE WHEN (seats.urgency, seats.player_id) = (new.urgency, new."playerId") THEN active_at ELSE now END
      FROM saved, json_to_recordset(saved.seats) AS new (seat int, urgency int, ${SEAT.declared})
      WHERE seats.match_id = ANY (ARRAY[saved.id]) AND seats.seat = ANY (ARRAY[new.seat])
    ), logged AS (
      INSERT INTO actions (match_id, at, seq, seat, type, placement, angle, power, x, y, reason, hash, seat_use)
      SELECT id, now, new.* FROM saved, json_to_recordset(actions) AS new (seq int, seat int,
        type action_type, placement int, angle int, power int, x int, y int, reason text, hash text, "seatUse" uuid)
    ), outgoing AS (
      SELECT jobs, now FROM saved
    ), queued AS (
      ${INSERT_JOBS} RETURNING 1
    )
    SELECT id, EXISTS (SELECT FROM queued) AS queued,
      (SELECT count(pg_notify(${CHANNEL}, item::text)) FROM json_array_elements(broadcasts) item)::int
    FROM saved`;
}
