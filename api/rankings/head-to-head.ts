import { teamOf } from '../../shared-sim/internal.ts';
import type { Queries } from '../core/db/queries.ts';
import type { Change, Effects } from '../matches/change.ts';
import { sharedWrite } from '../matches/shared-writes.ts';
import { isTaken, type StoredMatch } from '../matches/stored-match.ts';

type Pair = { mine: string | null; theirs: string | null; wins: number; losses: number };

function pairsIn({ seats, state, counted }: StoredMatch, sign: 1 | -1): Pair[] {
  const present = seats.filter((seat) => isTaken(seat) && !seat.deleted);
  const won = (seat: number): boolean => counted && teamOf(seat) === state.result?.winner;
  return present.flatMap((mine) =>
    present
      .filter((theirs) => theirs !== mine)
      .map((theirs) => ({
        mine: mine.playerId,
        theirs: theirs.playerId,
        wins: won(mine.seat) && !won(theirs.seat) ? sign : 0,
        losses: won(theirs.seat) && !won(mine.seat) ? sign : 0,
      })),
  );
}

/** The rows are taken in one order, so that two matches ending together cannot deadlock. */
async function count(transaction: Queries, matches: StoredMatch[], sign: 1 | -1, now: Date): Promise<void> {
  const pairs = matches.flatMap((match) => pairsIn(match, sign));
  await transaction.$executeRaw`
    INSERT INTO opponents AS old (player_id, opponent_id, matches, wins, losses, last_at)
    SELECT mine, theirs, ${sign}::int * count(*), sum(wins), sum(losses), ${now}::timestamptz
    FROM json_to_recordset(${JSON.stringify(pairs)}::json) AS pair (mine uuid, theirs uuid, wins int, losses int)
    GROUP BY mine, theirs ORDER BY mine, theirs
    ON CONFLICT (player_id, opponent_id) DO UPDATE SET matches = old.matches + excluded.matches,
      wins = old.wins + excluded.wins, losses = old.losses + excluded.losses,
      last_at = CASE WHEN excluded.matches > 0 THEN excluded.last_at ELSE old.last_at END`;
  if (sign > 0) return;
  const ids = pairs.flatMap(({ mine }) => mine ?? []);
  await transaction.opponent.deleteMany({ where: { playerId: { in: ids }, matches: { lte: 0 } } });
}

const countEnded = sharedWrite((transaction, ended: Pick<Change, 'match' | 'now'>[]) =>
  count(
    transaction,
    ended.map(({ match }) => match),
    1,
    ended[ended.length - 1].now,
  ),
);

/** Adds a match that has just ended to the score of each pair who were in it, and takes a voided or overturned one out. */
export function updateHeadToHead({ before, match, now }: Change): Effects {
  const [was, is] = [before.status === 'over', match.status === 'over'];
  if ((was === is && before.counted === match.counted) || match.seats.length === 1) return {};
  if (!was) return { writes: is ? [countEnded({ match, now })] : [] };
  async function write(transaction: Queries): Promise<void> {
    // In this order, so that a pair's row outlasts the overturning of their only match.
    if (is) await count(transaction, [match], 1, now);
    await count(transaction, [before], -1, now);
  }
  return { writes: [write] };
}
