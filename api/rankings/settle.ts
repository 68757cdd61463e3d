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
async function takeFromRecord(transaction: Queries, id: string, won: number, potted: number): Promise<void> {
  const player = await transaction.player.update({
    where: { id },
    data: { wins: { decrement: won }, losses: { decrement: 1 - won }, coinsPotted: { decrement: potted } },
  });
  const results = await readResults(transaction, id);
  let [streak, bestStreak] = [0, 0];
  for (const result of results) {
    streak = result.won ? streak + 1 : 0;
    bestStreak = Math.max(bestStreak, streak);
  }
  if (results.length < player.wins + player.losses) {
    if (streak === results.length) streak = Math.max(streak, player.streak - won);
    bestStreak = Math.max(bestStreak, streak, Math.min(player.bestStreak, player.wins));
  }
  await transaction.player.update({ where: { id }, data: { streak, bestStreak } });
}

async function unsettle(transaction: Queries, match: StoredMatch, winner: number): Promise<void> {
  for (const { seat, playerId, potted, deleted } of inLockOrder(match)) {
    if (!deleted) await takeFromRecord(transaction, playerId as string, Number(teamOf(seat) === winner), potted);
  }
  if (match.rated) await takeBackRatings(transaction, match, winner);
}

/** Adds a match that has just ended to its players' wins, losses and ratings, and takes a voided one out of them. */
export function updateRanking({ before, match }: Change): Effects {
  const [was, is] = [countedWinner(before), countedWinner(match)];
  if (was === null && is !== null) return { writes: [(transaction) => settle(transaction, match, is)] };
  if (was !== null && is === null) return { writes: [(transaction) => unsettle(transaction, before, was)] };
  return {};
}
