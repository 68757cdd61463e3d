import { ordinal, rate, rating } from 'openskill';
import type * as Row from '../core/db/generated/client.ts';
import type { Queries } from '../core/db/queries.ts';
import type { StoredMatch } from '../matches/stored-match.ts';

type Skill = { mu: number; sigma: number };
type Move = Row.RatingMove;

/** Shown as 1000 for a newcomer. It is what the player's skill is very likely to be at least, so it must be earned. */
const scored = (skill: Skill): Skill & { score: number } => ({
  ...skill,
  score: Math.round(1000 + 20 * ordinal(skill)),
});

/** What the match does to each player's rating as it stands. */
async function workOutMoves(transaction: Queries, match: StoredMatch, winner: number): Promise<Move[]> {
  const ids = [match.seats[winner], match.seats[1 - winner]].map((seat) => seat.playerId as string);
  const known = await transaction.rating.findMany({ where: { playerId: { in: ids } } });
  const before = ids.map((id) => known.find((row) => row.playerId === id) ?? rating());
  return rate(before.map((skill) => [skill])).map(([{ mu, sigma }], index) => ({
    matchId: match.id,
    playerId: ids[index],
    mu: mu - before[index].mu,
    sigma: sigma - before[index].sigma,
    score: scored({ mu, sigma }).score,
    change: scored({ mu, sigma }).score - scored(before[index]).score,
  }));
}

/** Adds a move to a rating or, with -1, takes it away. A player left with no rated match has no rating. */
async function apply(transaction: Queries, { playerId, ...move }: Move, sign: 1 | -1): Promise<void> {
  const where = { playerId };
  const { mu, sigma, matches } = (await transaction.rating.findUnique({ where })) ?? { ...rating(), matches: 0 };
  const data = { ...scored({ mu: mu + sign * move.mu, sigma: sigma + sign * move.sigma }), matches: matches + sign };
  if (data.matches > 0) await transaction.rating.upsert({ where, create: { playerId, ...data }, update: data });
  else await transaction.rating.deleteMany({ where });
}

export async function moveRatings(transaction: Queries, match: StoredMatch, winner: number): Promise<void> {
  const moves = await workOutMoves(transaction, match, winner);
  for (const move of moves) await apply(transaction, move, 1);
  await transaction.ratingMove.createMany({ data: moves });
}

/** Later matches keep what they gave. Release 1.0 kept no moves, so its matches are valued at today's ratings. */
export async function takeBackRatings(transaction: Queries, match: StoredMatch, winner: number): Promise<void> {
  const where = { matchId: match.id };
  const kept = await transaction.ratingMove.findMany({ where });
  for (const move of kept.length > 0 ? kept : await workOutMoves(transaction, match, winner)) {
    await apply(transaction, move, -1);
  }
  await transaction.ratingMove.deleteMany({ where });
}
