import { isDeepStrictEqual } from 'node:util';
import type { Action, MatchRecord, RecordedAction } from '../../../shared-sim/index.ts';
import type { Queries } from '../../core/db/queries.ts';
import { Problem } from '../../core/problems.ts';
import { listOpponents } from '../../matches/opponents.ts';
import { reachableBy } from '../../players/blocks.ts';
import type { RankingContext } from '../referees.ts';
import { scoreAttempt } from '../score-attempt.ts';
import { boardOf } from './boards.ts';
import { dateOf, isOnTime } from './days.ts';
import type { DailyResults, Scored } from './schemas.ts';

/** So few replay in less time than it takes to hand them to another process. */
const FEW_SHOTS = 20;

/** Replays an attempt for its score, and keeps it if it is the player's first. */
export async function takeAttempt(
  context: RankingContext,
  playerId: string,
  day: number,
  sent: RecordedAction[],
): Promise<Scored> {
  const { prisma, clock, referees } = context;
  const record: MatchRecord = { version: 1, setup: (await boardOf(context, day)).setup, actions: sent };
  const scored =
    sent.length <= FEW_SHOTS
      ? scoreAttempt(record)
      : await referees.daily.inTurn(playerId, (ask) => ask('scoreAttempt', record));
  if ('fault' in scored) throw new Problem('record_refused', scored.fault);

  const { score } = scored;
  const actions = sent.map(({ hash, ...action }) => action);
  await prisma.dailyAttempt.createMany({
    data: { playerId, day, score, actions, sentAt: clock() },
    skipDuplicates: true,
  });
  const first = await prisma.dailyAttempt.findUniqueOrThrow({ where: { playerId_day: { playerId, day } } });
  return { score, counted: isDeepStrictEqual(first.actions, actions) };
}

async function streakUpTo(queries: Queries, playerId: string, day: number): Promise<number> {
  const earlier = await queries.dailyAttempt.findMany({
    where: { playerId, day: { lte: day } },
    select: { day: true, sentAt: true },
    orderBy: { day: 'desc' },
  });
  const broken = earlier.findIndex((attempt, back) => attempt.day !== day - back || !isOnTime(attempt));
  return broken < 0 ? earlier.length : broken;
}

async function listFriends(queries: Queries, playerId: string, day: number): Promise<DailyResults['friends']> {
  const known = await listOpponents(queries, playerId);
  const attempts = await queries.dailyAttempt.findMany({
    where: {
      day,
      playerId: { in: known.map(({ player }) => player.id) },
      player: reachableBy(playerId),
    },
    select: { score: true, actions: true, player: { select: { id: true, name: true } } },
    orderBy: [{ score: 'asc' }, { sentAt: 'asc' }],
  });
  return attempts.map((attempt) => ({ ...attempt, actions: attempt.actions as Action[] }));
}

export async function readResults(queries: Queries, day: number, playerId: string | undefined): Promise<DailyResults> {
  const groups = await queries.dailyAttempt.groupBy({
    by: 'score',
    where: { day },
    _count: true,
    orderBy: { score: 'asc' },
  });
  const scores = groups.map(({ score, _count }) => ({ score, players: _count }));
  const own = playerId && (await queries.dailyAttempt.findUnique({ where: { playerId_day: { playerId, day } } }));
  // Another's replay would give the board away.
  if (!own) return { scores, mine: null, friends: [] };
  const mine = { score: own.score, actions: own.actions as Action[], streak: await streakUpTo(queries, playerId, day) };
  return { scores, mine, friends: await listFriends(queries, playerId, day) };
}

const EXPORTED_AT_ONCE = 5;

/** For a player's export: the items of a JSON list, a few at a time, since each may have a thousand shots. */
export async function* exportAttempts(queries: Queries, playerId: string): AsyncGenerator<string> {
  for (let after = -1; ; ) {
    const attempts = await queries.dailyAttempt.findMany({
      where: { playerId, day: { gt: after } },
      orderBy: { day: 'asc' },
      take: EXPORTED_AT_ONCE,
    });
    if (attempts.length === 0) return;
    const items = attempts.map(({ day, score, actions, sentAt }) => ({ date: dateOf(day), score, actions, sentAt }));
    yield `${after < 0 ? '' : ','}${JSON.stringify(items).slice(1, -1)}`;
    after = attempts[attempts.length - 1].day;
  }
}
