// The finish-by rule: whoever has kept the other waiting longer loses. The score plays no part, so nobody who is ahead
// gains by sitting still, and nor does the turn, so nobody gains by shooting at the last second.
import { teamOf } from '../../shared-sim/internal.ts';
import { SECOND } from '../core/clock.ts';
import type { Queries } from '../core/db/queries.ts';
import type { Change, Effects } from '../matches/change.ts';
import { awaitsPlayers } from '../matches/clocks.ts';
import type { StoredMatch } from '../matches/stored-match.ts';
import type { Pair } from './competition.ts';

export type Waiting = {
  /** The seconds that each side had taken by `since`, over all the fixture's matches. */
  taken: Pair<number>;
  /** The seat whose move it is, or in a live match that has not begun, who was last waited for at the board. */
  heldBy: number;
  since: number;
  until: number | null;
};

/** By match, for fixtures that are not settled. A forfeit may come out of turn, so it is nobody's move. */
export async function readWaiting(queries: Queries, matchIds: string[]): Promise<Map<string, Waiting>> {
  if (matchIds.length === 0) return new Map();
  type Row = Omit<Waiting, 'since' | 'until'> & { id: string; since: Date; until: Date | null };
  const rows = await queries.$queryRaw<Row[]>`
    SELECT id, taken, coalesce(last, start) AS since, ended_at AS until,
      coalesce(awaited_seat, (state->>'turn')::int) AS "heldBy"
    FROM matches JOIN fixtures ON match_id = id, LATERAL (SELECT coalesce(counted_to, created_at) AS start) counted, LATERAL (
      SELECT (array_agg(at ORDER BY seq DESC))[1] AS last, ARRAY[
        waited[1] + coalesce(sum(seconds) FILTER (WHERE seat % 2 = 0), 0)::int,
        waited[2] + coalesce(sum(seconds) FILTER (WHERE seat % 2 = 1), 0)::int
      ] AS taken
      FROM (
        SELECT seq, seat, at, date_part('epoch', at - lag(at, 1, start) OVER (ORDER BY seq)) AS seconds
        FROM actions WHERE actions.match_id = id AND type <> 'forfeit' AND awaited_seat IS NULL
      ) moves
    ) turns
    WHERE id = ANY (${matchIds}::uuid[])`;
  return new Map(
    rows.map(({ id, taken, heldBy, since, until }) => {
      // Time that was lost during this turn is owed back to its holder, so their turn counts from that much later.
      const owed = Math.max(0, -taken[teamOf(heldBy)]);
      const waiting: Waiting = {
        taken: taken.map((seconds) => Math.max(0, seconds)) as Pair<number>,
        heldBy,
        since: since.getTime() + owed * SECOND,
        until: until?.getTime() ?? null,
      };
      return [id, waiting];
    }),
  );
}

/** In seconds. */
export function waitedBy({ taken, heldBy, since, until }: Waiting, now: number): Pair<number> {
  const held = Math.round(((until ?? now) - since) / SECOND);
  return taken.map((seconds, side) => Math.max(0, seconds + (side === teamOf(heldBy) ? held : 0))) as Pair<number>;
}

/**
 * An outage or a jump of the clock is nobody's time, so it is taken off whoever held each fixture's turn. A jump back
 * is negative. `during` is a moment inside it: a shot may have been stored since, before it was noticed.
 */
export async function discountLostTime(queries: Queries, milliseconds: number, during: Date | null): Promise<void> {
  const seconds = Math.round(milliseconds / SECOND);
  await queries.$executeRaw`
    WITH held AS (
      SELECT match_id, coalesce(
        awaited_seat,
        (SELECT seat FROM actions WHERE actions.match_id = matches.id AND at > ${during}::timestamptz AND type <> 'forfeit'
          ORDER BY seq LIMIT 1),
        (state->>'turn')::int
      ) AS seat
      FROM competitions JOIN fixtures ON competition_id = competitions.id JOIN matches ON matches.id = match_id
      WHERE due_at IS NOT NULL AND (matches.created_at > ${during}::timestamptz) IS NOT TRUE
        AND (decided_by IS NULL OR (matches.ended_at > ${during}::timestamptz AND matches.status = 'over'))
    )
    UPDATE fixtures SET waited[seat % 2 + 1] = waited[seat % 2 + 1] - ${seconds}::int
    FROM held WHERE fixtures.match_id = held.match_id`;
}

/** Once a shot is taken only turns count, or a mere visit would pass the blame to someone who cannot shoot. */
const isGathering = (match: StoredMatch): boolean => awaitsPlayers(match) && match.seq === 0;

/** Someone of the side with more missing. With as many of each, the side that was waited for still is. */
function awaitedAmong(missing: number[], heldBy: number): number {
  const [held, other] = [true, false].map((isHeld) =>
    missing.filter((seat) => (teamOf(seat) === teamOf(heldBy)) === isHeld),
  );
  if (other.length > held.length) return other[0];
  return held.includes(heldBy) ? heldBy : held[0];
}

/** Until a live match begins, coming to the board is as a move: it stops one's own time and starts the other's. */
export function followAttendance({ before, match, events, now }: Change): Effects {
  const visit = events.find((event) => event.type === 'attended');
  if (!isGathering(before) || (!visit && isGathering(match))) return {};
  async function write(transaction: Queries): Promise<void> {
    const waiting = (await readWaiting(transaction, [match.id])).get(match.id);
    if (!waiting) return;
    const missing = match.seats.flatMap(({ seat }) => (visit?.present.includes(seat) ? [] : seat));
    const awaitedSeat = visit ? awaitedAmong(missing, waiting.heldBy) : null;
    await transaction.fixture.updateMany({
      // Someone who is missed again has been holding things up since the first time.
      where: { matchId: match.id, decidedBy: null, OR: [{ awaitedSeat: null }, { awaitedSeat: { not: awaitedSeat } }] },
      data: { waited: waitedBy(waiting, now.getTime()), countedTo: now, awaitedSeat },
    });
  }
  return { writes: [write] };
}

/** The side that loses at the finish-by date: one that is suspended, or else the slower. Null if nothing parts them. */
export function seatAtFault(waited: Pair<number>, suspended: boolean[]): number | null {
  if (suspended[0] !== suspended[1]) return suspended.indexOf(true);
  if (waited[0] === waited[1]) return null;
  return waited[0] > waited[1] ? 0 : 1;
}
