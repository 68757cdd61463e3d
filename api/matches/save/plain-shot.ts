// Most changes are one shot that leads to nothing else. PostgreSQL stores one sooner from parameters than from JSON.
import { CHANNEL } from '../../core/db/broadcast.ts';
import { direct, type Queries } from '../../core/db/queries.ts';
import { INSERT_JOBS } from '../../core/jobs/outbox.ts';
import { urgencyOf } from '../stored-match.ts';
import { AS_ASSUMED, type Save, type Saved, timesToStore } from './edit.ts';
import { differOnlyByMove } from './fields.ts';

/** As `writeAny` does, or undefined if the change is no plain shot. The subqueries hide what would have it planned again. */
export function writePlainShot(queries: Queries, { edit, jobs, broadcasts }: Save): Promise<Saved[]> | undefined {
  const { before, match, now, actions, seatUse, assumed } = edit;
  const shot = actions[0]?.action;
  if (
    match.status !== 'playing' ||
    shot?.type !== 'shot' ||
    actions.length > 1 ||
    broadcasts.length !== 1 ||
    !differOnlyByMove(before, match)
  )
    return;
  const [shooter, next] = [match.seats[shot.seat], match.seats[match.state.turn]];
  const { deadline, remindAt, claimableAt } = timesToStore(edit);
  return direct(queries)<Saved>`
    WITH saved AS (
      UPDATE matches SET rev = ${match.rev}, state = ${JSON.stringify(match.state)}, seq = ${match.seq}, hash = ${match.hash},
        tally = ${JSON.stringify(match.tally)}, deadline = ${deadline}, remind_at = ${remindAt}, claimable_at = ${claimableAt}
      FROM (SELECT ${assumed?.readHash}::text, (SELECT ${assumed?.playerIds}::uuid[]), ${assumed?.matchStamp}::text,
        ${assumed?.sessionId}::uuid, ${assumed?.sessionStamp}::xid)
        AS assumed ("readHash", "playerIds", "matchStamp", "sessionId", "sessionStamp")
      WHERE id = ${match.id} AND rev = ${before.rev} AND ${AS_ASSUMED}
      RETURNING id, seq, hash, ${now.toISOString()}::timestamptz AS now, ${shot.seat}::int AS shooter, ${next.seat}::int AS next
    ), seated AS (
      UPDATE seats SET urgency = CASE seat WHEN next THEN ${urgencyOf(match, next)}::int ELSE ${urgencyOf(match, shooter)} END,
        active_at = CASE shooter WHEN next THEN active_at ELSE now END,
        acted_seq = CASE seat WHEN shooter THEN ${shooter.actedSeq} ELSE acted_seq END,
        potted = CASE seat WHEN shooter THEN ${shooter.potted} ELSE potted END
      FROM saved WHERE match_id = ANY (ARRAY[id]) AND seat = ANY (ARRAY[shooter, next])
    ), logged AS (
      INSERT INTO actions (match_id, at, seq, hash, seat, type, placement, angle, power, seat_use)
      SELECT id, now, seq, hash, shooter, 'shot', ${shot.placement}, ${shot.angle}, ${shot.power}, ${seatUse} FROM saved
    ), outgoing AS (
      SELECT (SELECT ${JSON.stringify(jobs)}::json) AS jobs, now FROM saved
    ), queued AS (
      ${INSERT_JOBS} RETURNING 1
    )
    SELECT id, EXISTS (SELECT FROM queued) AS queued FROM saved
    WHERE pg_notify(${CHANNEL}, ${JSON.stringify(broadcasts[0])}) IS NOT NULL`;
}
