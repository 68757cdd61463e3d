import { ordinal, rate, rating } from 'openskill';
import type * as Row from '../core/db/generated/client.ts';
import type { Queries } from '../core/db/queries.ts';
import { isForfeit, type StoredMatch } from '../matches/stored-match.ts';

type Skill = { mu: number; sigma: number };
type Move = Row.RatingMove;

/** Shown as 1000 for a newcomer. It is what the player's skill is very likely to be at least, so it must be earned. */
const scored = (skill: Skill): Skill & { score: number } => ({
  ...skill,
  score: Math.round(1000 + 20 * ordinal(skill)),
});

const NEWCOMERS_SCORE = scored(rating()).score;
/** A match that was forfeited before its winner had pocketed this many of their nine shows nothing of their skill. */
const COINS_THAT_SHOW_SKILL = 5;
/** Nor does beating someone who is rated this far below. */
const LEAD_THAT_SHOWS_NOTHING = 150;

/** Anyone can make new players and beat them, so wins that show nothing must not add up. The loser always loses. */
function isWinWorthPoints({ state, seats }: StoredMatch, winner: number, [own, theirs]: number[]): boolean {
  if (isForfeit(state.result?.reason) && seats[winner].potted < COINS_THAT_SHOW_SKILL) return own <= NEWCOMERS_SCORE;
  return own - theirs < LEAD_THAT_SHOWS_NOTHING;
}

/** What the match does to each player's rating as it stands. */
async function workOutMoves(
  transaction: Queries,
  match: StoredMatch,
  winner: number,
  isWorthPoints = isWinWorthPoints,
): Promise<Move[]> {
  const ids = [match.seats[winner], match.seats[1 - winner]].map((seat) => seat.playerId as string);
  const known = await transaction.rating.findMany({ where: { playerId: { in: ids } } });
  const before = ids.map((id) => known.find((row) => row.playerId === id) ?? rating());
  const [[won], [lost]] = rate(before.map((skill) => [skill]));
  const scores = before.map((skill) => scored(skill).score);
  return [isWorthPoints(match, winner, scores) ? won : before[0], lost].map(({ mu, sigma }, index) => ({
    matchId: match.id,
    playerId: ids[index],
    mu: mu - before[index].mu,
    sigma: sigma - before[index].sigma,
    score: scored({ mu, sigma }).score,
    change: scored({ mu, sigma }).score - scores[index],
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

/** Later matches keep what they gave. A match with no stored moves is valued in full at today's ratings. */
export async function takeBackRatings(transaction: Queries, match: StoredMatch, winner: number): Promise<void> {
  const where = { matchId: match.id };
  const kept = await transaction.ratingMove.findMany({ where });
  for (const move of kept.length > 0 ? kept : await workOutMoves(transaction, match, winner, () => true)) {
    await apply(transaction, move, -1);
  }
  await transaction.ratingMove.deleteMany({ where });
}
