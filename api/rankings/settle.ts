import { teamOf } from '../../shared-sim/internal.ts';
import type { Queries } from '../core/db/queries.ts';
import type { Change, Effects } from '../matches/change.ts';
import type { StoredMatch, StoredSeat } from '../matches/stored-match.ts';
import { moveRatings, takeBackRatings } from './ratings.ts';

const countedWinner = ({ counted, state }: StoredMatch): number | null =>
  counted ? (state.result?.winner ?? null) : null;

/** Always in one order, so that two matches ending together cannot deadlock. These locks also guard the ratings. */
const inLockOrder = ({ seats }: StoredMatch): StoredSeat[] =>
  [...seats].sort((a, b) => String(a.playerId).localeCompare(String(b.playerId)));

async function settle(transaction: Queries, match: StoredMatch, winner: number): Promise<void> {
  for (const { seat, playerId, potted } of inLockOrder(match)) {
    const won = Number(teamOf(seat) === winner);
    await transaction.$executeRaw`
      UPDATE players SET wins = wins + ${won}, losses = losses + ${1 - won}, streak = (streak + 1) * ${won},
        best_streak = greatest(best_streak, (streak + 1) * ${won}), coins_potted = coins_potted + ${potted}
      WHERE id = ${playerId}::uuid AND NOT deleted`;
  }
  if (match.rated) await moveRatings(transaction, match, winner);
}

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
      writes: [(transaction) => (isPutBack ? amend(transaction, match, is, 1) : settle(transaction, match, is))],
    };
  }
  if (was !== null && is === null) return { writes: [(transaction) => amend(transaction, before, was, -1)] };
  return {};
}
