// What two players see of their story. Every read is the top of an index, so none grows with their matches.
import type { Context } from '../../core/context.ts';
import { Prisma } from '../../core/db/generated/client.ts';
import type { Queries } from '../../core/db/queries.ts';
import { limit } from '../../core/limits.ts';
import { loadInOrder, readCursor } from '../../matches/listing.ts';
import { requireOpponent } from '../../matches/opponents.ts';
import type { Opponent } from '../../matches/schemas.ts';
import { findSeat, URGENCY } from '../../matches/stored-match.ts';
import { viewOf } from '../../matches/view.ts';
import { calendarOf, daysInARow, daysPlayed, type Played } from './days.ts';
import { fileEarlierMatches, isRemembered } from './filing.ts';
import { replayForPairs } from './replaying.ts';
import type { BestShot, Pair, PairMatches, PairQuery } from './schemas.ts';

type Two = { playerId: string; opponentId: string };

/** A match that ended a moment ago is replayed for the page. A backlog is left to the background. */
const REPLAYED_FOR_A_PAGE = 2;

const rowsOf = ({ playerId, opponentId }: Two): Prisma.Sql =>
  Prisma.sql`player_id = ${playerId}::uuid AND opponent_id = ${opponentId}::uuid`;

/** A pair who come before the background has reached their earlier matches need not wait for it. */
async function openPair(queries: Queries, playerId: string, otherId: string): Promise<[Opponent, Two]> {
  const opponent = await requireOpponent(queries, playerId, otherId);
  const two = { playerId, opponentId: opponent.player.id };
  if (await queries.opponent.count({ where: { ...two, filed: false } })) await fileEarlierMatches(queries, playerId);
  return [opponent, two];
}

/** Says whether none is left. */
async function replayLatest(context: Context, two: Two): Promise<boolean> {
  const due = await context.prisma.$queryRaw<{ id: string }[]>`
    SELECT match_id AS id FROM pair_matches WHERE ${rowsOf(two)} AND NOT replayed
    ORDER BY ended_at DESC LIMIT ${REPLAYED_FOR_A_PAGE + 1}`;
  for (const { id } of due.slice(0, REPLAYED_FOR_A_PAGE)) await replayForPairs(context, id);
  return due.length <= REPLAYED_FOR_A_PAGE;
}

function findUnfinished(queries: Queries, { playerId, opponentId }: Two): Promise<{ id: string }[]> {
  return queries.$queryRaw`
    SELECT match_id AS id FROM seats mine
    WHERE player_id = ${playerId}::uuid AND urgency > ${Prisma.raw(String(URGENCY.ended))}
      AND (SELECT true FROM seats WHERE match_id = mine.match_id AND player_id = ${opponentId}::uuid LIMIT 1)
    ORDER BY urgency DESC, active_at DESC`;
}

async function playedBy({ prisma, clock }: Context, two: Two, unfinished: string[]): Promise<Played> {
  const [{ timeZone, days }] = await prisma.$queryRaw<{ timeZone: string; days: number[] | null }[]>`
    SELECT time_zone AS "timeZone", (SELECT to_json(days) FROM opponents WHERE ${rowsOf(two)}) AS days
    FROM players WHERE id = ${two.playerId}::uuid`;
  const lately = await daysPlayed(prisma, unfinished, { id: two.playerId, timeZone });
  return { days: [...(days ?? []), ...lately], today: calendarOf(timeZone)(clock()) };
}

async function readForm(queries: Queries, two: Two): Promise<Pair['form']> {
  const latest = await queries.$queryRaw<{ won: boolean }[]>`
    SELECT won FROM pair_matches WHERE ${rowsOf(two)} AND won IS NOT NULL
    ORDER BY ended_at DESC, match_id DESC LIMIT ${limit.pairForm}`;
  return latest.reverse().map(({ won }) => (won ? 'won' : 'lost'));
}

async function readBestShots(queries: Queries, two: Two): Promise<BestShot[]> {
  const rows = await queries.$queryRaw<(Omit<BestShot, 'endedAt'> & { endedAt: Date })[]>`
    SELECT match_id AS "matchId", shot_seq AS seq, shot_kind AS kind, ended_at AS "endedAt" FROM pair_matches
    WHERE ${rowsOf(two)} AND shot_score IS NOT NULL ORDER BY shot_score DESC, ended_at DESC LIMIT ${limit.pairShots}`;
  return rows.map((row) => ({ ...row, endedAt: row.endedAt.toISOString() }));
}

/** Someone who has been blocked sees it as ever, since they must not learn of that. */
export async function readPair(context: Context, playerId: string, otherId: string): Promise<Pair> {
  const { prisma } = context;
  const [opponent, two] = await openPair(prisma, playerId, otherId);
  const reversed = { playerId: two.opponentId, opponentId: playerId };
  const [unfinished, complete] = [await findUnfinished(prisma, two), await replayLatest(context, two)];
  const ids = unfinished.map(({ id }) => id);
  const [form, ownShots, theirShots, own, theirs, current] = await Promise.all([
    readForm(prisma, two),
    readBestShots(prisma, two),
    readBestShots(prisma, reversed),
    playedBy(context, two, ids),
    playedBy(context, reversed, ids),
    loadInOrder(prisma, unfinished.slice(0, limit.pairCurrent)),
  ]);
  return {
    ...opponent,
    form,
    daysInARow: daysInARow(own, theirs),
    bestShots: { own: ownShots, theirs: theirShots },
    current: current.filter((match) => findSeat(match, playerId)).map((match) => viewOf(context, match, playerId)),
    complete,
  };
}

/** A question that was deleted, or that a block kept from this player, takes no place on a page. */
const QUESTION_STANDS = Prisma.sql`asked AND (
  SELECT question->>'deleted' IS NULL
    AND (question->>'withheld' IS DISTINCT FROM 'question' OR (question->>'seat')::int % 2 = seat % 2)
  FROM matches JOIN seats ON seats.match_id = id AND seats.player_id = pair_matches.player_id
  WHERE id = pair_matches.match_id AND question IS NOT NULL)`;

/** The latest to end comes first. Whoever has blocked the other is not shown their questions again. */
export async function listPairMatches(
  context: Context,
  playerId: string,
  otherId: string,
  { cursor, limit, only }: PairQuery,
): Promise<PairMatches> {
  const { prisma } = context;
  const [{ blocked }, two] = await openPair(prisma, playerId, otherId);
  if (only && blocked) return { matches: [], next: null };
  const rows = await prisma.$queryRaw<{ id: string; endedAt: Date }[]>`
    SELECT match_id AS id, ended_at AS "endedAt" FROM pair_matches
    WHERE ${rowsOf(two)} AND ${only ? QUESTION_STANDS : Prisma.sql`true`}
      AND ${cursor === undefined ? Prisma.sql`true` : Prisma.sql`(ended_at, match_id) < ${readCursor(cursor)}`}
    ORDER BY ended_at DESC, match_id DESC LIMIT ${limit + 1}`;
  const matches = (await loadInOrder(prisma, rows.slice(0, limit))).filter(isRemembered);
  const last = rows.length > limit && rows[limit - 1];
  return {
    matches: matches.map((match) => viewOf(context, match, playerId)),
    next: last ? `${last.endedAt.getTime()}_${last.id}` : null,
  };
}
