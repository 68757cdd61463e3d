import { teamOf } from '../../shared-sim/internal.ts';
import type { Queries } from '../core/db/queries.ts';
import type { Change, Effects } from '../matches/change.ts';
import { isTaken, type StoredMatch } from '../matches/stored-match.ts';

/** The rows are taken in one order, so that two matches ending together cannot deadlock. */
async function count(
  transaction: Queries,
  { seats, state, counted }: StoredMatch,
  sign: 1 | -1,
  now: Date,
): Promise<void> {
  const present = seats.filter((seat) => isTaken(seat) && !seat.deleted);
  const won = (seat: number): boolean => counted && teamOf(seat) === state.result?.winner;
  const pairs = present.flatMap((mine) =>
    present
      .filter((theirs) => theirs !== mine)
      .map((theirs) => ({
        mine: mine.playerId,
        theirs: theirs.playerId,
        wins: won(mine.seat) && !won(theirs.seat) ? sign : 0,
        losses: won(theirs.seat) && !won(mine.seat) ? sign : 0,
      })),
  );
  await transaction.$executeRaw`
    INSERT INTO opponents AS old (player_id, opponent_id, matches, wins, losses, last_at)
    SELECT mine, theirs, ${sign}::int, wins, losses, ${now}::timestamptz
    FROM json_to_recordset(${JSON.stringify(pairs)}::json) AS pair (mine uuid, theirs uuid, wins int, losses int)
    ORDER BY mine, theirs
    ON CONFLICT (player_id, opponent_id) DO UPDATE SET matches = old.matches + excluded.matches,
      wins = old.wins + excluded.wins, losses = old.losses + excluded.losses,
      last_at = CASE WHEN excluded.matches > 0 THEN excluded.last_at ELSE old.last_at END`;
  if (sign > 0) return;
  const ids = present.flatMap(({ playerId }) => playerId ?? []);
  await transaction.opponent.deleteMany({ where: { playerId: { in: ids }, matches: { lte: 0 } } });
}

/** Adds a match that has just ended to the score of each pair who were in it, and takes a voided or overturned one out. */
export function updateHeadToHead({ before, match, now }: Change): Effects {
  const [was, is] = [before.status === 'over', match.status === 'over'];
  if ((was === is && before.counted === match.counted) || match.seats.length === 1) return {};
  async function write(transaction: Queries): Promise<void> {
    // In this order, so that a pair's row outlasts the overturning of their only match.
    if (is) await count(transaction, match, 1, now);
    if (was) await count(transaction, before, -1, now);
  }
  return { writes: [write] };
}
