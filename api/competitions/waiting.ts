// The finish-by rule: whoever has kept the other waiting longer loses. The score plays no part, so nobody who is ahead
// gains by sitting still, and nor does the turn, so nobody gains by shooting at the last second.
import { SECOND } from '../core/clock.ts';
import type { Queries } from '../core/db/queries.ts';
import type { Change, Effects } from '../matches/change.ts';
import { awaitsPlayers } from '../matches/clocks.ts';
import type { StoredMatch } from '../matches/stored-match.ts';
import type { Pair } from './competition.ts';

export type Waiting = {
  /** The seconds that each seat had taken by `since`, over all the fixture's matches. */
  taken: Pair<number>;
  /** Whose move it is, or in a live match that has not begun, who was last waited for at the board. */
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
    FROM matches JOIN fixtures ON match_id = id, LATERAL (SELECT greatest(created_at, counted_to) AS start) counted, LATERAL (
      SELECT max(at) AS last, ARRAY[
        waited[1] + coalesce(sum(seconds) FILTER (WHERE seat = 0), 0)::int,
        waited[2] + coalesce(sum(seconds) FILTER (WHERE seat = 1), 0)::int
      ] AS taken
      FROM (
        SELECT seat, at, greatest(0, date_part('epoch', at - lag(at, 1, start) OVER (ORDER BY seq))) AS seconds
        FROM actions WHERE actions.match_id = id AND type <> 'forfeit' AND at > start AND awaited_seat IS NULL
      ) moves
    ) turns
    WHERE id = ANY (${matchIds}::uuid[])`;
  return new Map(
    rows.map(({ id, since, until, ...row }) => [
      id,
      { ...row, since: since.getTime(), until: until?.getTime() ?? null },
    ]),
  );
}

/** In seconds. */
export function waitedBy({ taken, heldBy, since, until }: Waiting, now: number): Pair<number> {
  const held = Math.max(0, Math.round(((until ?? now) - since) / SECOND));
  return taken.map((seconds, seat) => seconds + (seat === heldBy ? held : 0)) as Pair<number>;
}

/** Once a shot is taken only turns count, or a mere visit would pass the blame to someone who cannot shoot. */
const isGathering = (match: StoredMatch): boolean => awaitsPlayers(match) && match.seq === 0;

/** Until a live match begins, coming to the board is as a move: it stops one's own time and starts the other's. */
export function followAttendance({ before, match, events, now }: Change): Effects {
  const call = events.find((event) => event.type === 'awaited');
  if (!isGathering(before) || (!call && isGathering(match))) return {};
  async function write(transaction: Queries): Promise<void> {
    const waiting = (await readWaiting(transaction, [match.id])).get(match.id);
    if (!waiting) return;
    const awaitedSeat = call?.to[0] ?? null;
    await transaction.fixture.updateMany({
      // Someone who is called again has been holding things up since the first call.
      where: { matchId: match.id, decidedBy: null, OR: [{ awaitedSeat: null }, { awaitedSeat: { not: awaitedSeat } }] },
      data: { waited: waitedBy(waiting, now.getTime()), countedTo: now, awaitedSeat },
    });
  }
  return { writes: [write] };
}

/** The seat that loses at the finish-by date: one that is suspended, or else the slower. Null if nothing parts them. */
export function seatAtFault(waited: Pair<number>, suspended: boolean[]): number | null {
  if (suspended[0] !== suspended[1]) return suspended.indexOf(true);
  if (waited[0] === waited[1]) return null;
  return waited[0] > waited[1] ? 0 : 1;
}
