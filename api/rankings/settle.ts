import { teamOf } from '../../shared-sim/internal.ts';
import type { Queries } from '../core/db/queries.ts';
import type { Change, Effects } from '../matches/change.ts';
import { sharedWrite } from '../matches/shared-writes.ts';
import type { StoredMatch, StoredSeat } from '../matches/stored-match.ts';
import { lockPlayers } from '../players/lock.ts';
import { moveRatings, takeBackRatings } from './ratings.ts';

const countedWinner = ({ counted, state }: StoredMatch): number | null =>
  counted ? (state.result?.winner ?? null) : null;

/** Always in one order, so that two matches ending together cannot deadlock. These locks also guard the ratings. */
const inLockOrder = ({ seats }: StoredMatch): StoredSeat[] =>
  [...seats].sort((a, b) => String(a.playerId).localeCompare(String(b.playerId)));

/** What some results add to a record. `opening` are the wins before the first loss, and `closing` those after the last. */
type Gain = Record<'wins' | 'losses' | 'potted' | 'opening' | 'closing' | 'longest', number>;

function gainsFrom(matches: StoredMatch[]): Map<string, Gain> {
  const gains = new Map<string, Gain>();
  for (const match of matches) {
    for (const { seat, playerId, potted } of match.seats) {
      const gain = gains.get(playerId as string) ?? {
        wins: 0,
        losses: 0,
        potted: 0,
        opening: 0,
        closing: 0,
        longest: 0,
      };
      const won = teamOf(seat) === countedWinner(match);
      gain[won ? 'wins' : 'losses']++;
      gain.potted += potted;
      gain.closing = won ? gain.closing + 1 : 0;
      gain.longest = Math.max(gain.longest, gain.closing);
      if (gain.losses === 0) gain.opening = gain.closing;
      gains.set(playerId as string, gain);
    }
  }
  return gains;
}

const settle = sharedWrite(async (transaction, matches: StoredMatch[]) => {
  const gains = gainsFrom(matches);
  const ids = [...gains.keys()];
  await lockPlayers(transaction, ids);
  await transaction.$executeRaw`
    UPDATE players SET wins = players.wins + gain.wins, losses = players.losses + gain.losses,
      streak = CASE gain.losses WHEN 0 THEN streak ELSE 0 END + closing,
      best_streak = greatest(best_streak, streak + opening, longest), coins_potted = coins_potted + potted
    FROM json_to_recordset(${JSON.stringify([...gains].map(([id, gain]) => ({ id, ...gain })))}::json)
      AS gain (id uuid, wins int, losses int, potted int, opening int, closing int, longest int)
    WHERE players.id = ANY (ARRAY[gain.id]) AND NOT deleted`;
  for (const match of matches) if (match.rated) await moveRatings(transaction, match, countedWinner(match) as number);
});

/** The oldest first. */
function readResults(transaction: Queries, playerId: string): Promise<{ won: boolean }[]> {
  return transaction.$queryRaw`
    SELECT (state->'result'->>'winner')::int = seat % 2 AS won FROM seats JOIN matches ON id = match_id
    WHERE player_id = ${playerId}::uuid AND counted ORDER BY ended_at`;
}

/** Streaks are counted again from the matches that are left. Where old ones have been removed, their part stands. */
async function amendRecord(transaction: Queries, id: string, sign: 1 | -1, won: number, potted: number): Promise<void> {
  const player = await transaction.player.update({
    where: { id },
    data: {
      wins: { increment: sign * won },
      losses: { increment: sign * (1 - won) },
      coinsPotted: { increment: sign * potted },
    },
  });
  const results = await readResults(transaction, id);
  let [streak, bestStreak] = [0, 0];
  for (const result of results) {
    streak = result.won ? streak + 1 : 0;
    bestStreak = Math.max(bestStreak, streak);
  }
  if (results.length < player.wins + player.losses) {
    if (streak === results.length) streak = Math.max(streak, player.streak + sign * won);
    bestStreak = Math.max(bestStreak, streak, Math.min(player.bestStreak, player.wins));
  }
  await transaction.player.update({ where: { id }, data: { streak, bestStreak } });
}

/** Takes an earlier result out of the records, or puts it back. */
async function amend(transaction: Queries, match: StoredMatch, winner: number, sign: 1 | -1): Promise<void> {
  for (const { seat, playerId, potted, deleted } of inLockOrder(match)) {
    if (!deleted) await amendRecord(transaction, playerId as string, sign, Number(teamOf(seat) === winner), potted);
  }
  // Only a fixture's result is ever put back, and none is rated.
  if (match.rated) await takeBackRatings(transaction, match, winner);
}

/** Adds a match that has just ended to its players' wins, losses and ratings, and takes a voided or overturned one out of them. */
export function updateRanking({ before, match }: Change): Effects {
  const [was, is] = [countedWinner(before), countedWinner(match)];
  if (was === null && is !== null) {
    const isPutBack = before.status === 'over';
    return {
      writes: [isPutBack ? (transaction) => amend(transaction, match, is, 1) : settle(match)],
    };
  }
  if (was !== null && is === null) return { writes: [(transaction) => amend(transaction, before, was, -1)] };
  return {};
}
