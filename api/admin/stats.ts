// Whether the site is alive. Matches are counted from indexes, so their wide rows are never read.
import { DAY, later } from '../core/clock.ts';
import type { Context } from '../core/context.ts';
import type { Ending, Pace } from '../core/db/generated/enums.ts';
import type { Queries } from '../core/db/queries.ts';
import { limit } from '../core/limits.ts';
import { newestMatches } from '../matches/listing.ts';
import { URGENCY } from '../matches/stored-match.ts';

/** The median wait is of this many of the newest matches. */
export const MATCHES_SAMPLED = 1000;

type Day = { day: string; players: number; matches: number; finished: number; abandoned: number };

export type Stats = Record<Ending, number> & {
  players: number;
  /** Those seen in `days`. */
  activePlayers: number;
  matches: number;
  unfinished: number;
  medianWaitSeconds: Record<Pace, number | null>;
  /** In `days`. */
  pushes: { delivered: number; lost: number; share: number | null };
  competitions: { all: number; unfinished: number };
  openReports: number;
  /** Today first, in UTC. */
  days: Day[];
};

/** With no time limit nothing ends a match that has been walked away from, so a turn this old counts as that. */
async function countEndings(queries: Queries, now: Date): Promise<Pick<Stats, Ending | 'matches' | 'unfinished'>> {
  const [{ idle, ...counts }] = await queries.$queryRaw<Record<Ending | 'matches' | 'idle', number>[]>`
    SELECT (SELECT count(*) FROM matches)::int AS matches,
      count(*) FILTER (WHERE ending = 'finished')::int AS finished,
      count(*) FILTER (WHERE ending = 'abandoned')::int AS abandoned,
      count(*) FILTER (WHERE ending = 'cancelled')::int AS cancelled,
      count(*) FILTER (WHERE ending = 'voided')::int AS voided,
      (SELECT count(*) FROM seats
        WHERE urgency = ${URGENCY.waiting} AND active_at < ${later(now, -limit.turnDaysLeft * DAY)})::int AS idle
    FROM matches WHERE ended_at IS NOT NULL`;
  const { matches, finished, cancelled, voided } = counts;
  const abandoned = counts.abandoned + idle;
  return { ...counts, abandoned, unfinished: matches - finished - abandoned - cancelled - voided };
}

function countDays(queries: Queries, first: Date, count: number): Promise<Day[]> {
  return queries.$queryRaw`
    WITH joined AS MATERIALIZED (
      SELECT floor(date_part('epoch', created_at - ${first}::timestamptz) / 86400) AS n, count(*) AS players
      FROM players WHERE created_at >= ${first} AND NOT deleted AND NOT unclaimed GROUP BY 1
    )
    SELECT to_char(start AT TIME ZONE 'UTC', 'YYYY-MM-DD') AS day, coalesce(players, 0)::int AS players,
      (SELECT count(*) FROM matches WHERE status = ANY (enum_range(NULL::match_status))
        AND created_at >= start AND created_at < start + interval '24 hours')::int AS matches,
      finished, abandoned
    FROM generate_series(0, ${count - 1}::int) n LEFT JOIN joined USING (n),
      LATERAL (SELECT ${first}::timestamptz + n * interval '24 hours' AS start) each_day,
      LATERAL (
        SELECT count(*) FILTER (WHERE ending = 'finished')::int AS finished,
          count(*) FILTER (WHERE ending = 'abandoned')::int AS abandoned
        FROM matches WHERE ended_at >= start AND ended_at < start + interval '24 hours'
      ) ended
    ORDER BY start DESC`;
}

/** From one seat's last shot to the next seat's first. */
async function medianWaits(queries: Queries): Promise<Stats['medianWaitSeconds']> {
  const rows = await queries.$queryRaw<{ pace: Pace; seconds: number }[]>`
    SELECT pace::text, round(percentile_cont(0.5) WITHIN GROUP (ORDER BY date_part('epoch', wait)))::int AS seconds
    FROM (${newestMatches({ limit: MATCHES_SAMPLED })}) newest,
      LATERAL (SELECT pace FROM matches WHERE id = newest.id LIMIT 1) paced,
      LATERAL (
        SELECT at - lag(at) OVER by_seq AS wait, seat <> lag(seat) OVER by_seq AS passed
        FROM actions WHERE match_id = newest.id AND type IN ('shot', 'pass') WINDOW by_seq AS (ORDER BY seq)
      ) turns
    WHERE passed GROUP BY pace`;
  return { anytime: null, live: null, ...Object.fromEntries(rows.map(({ pace, seconds }) => [pace, seconds])) };
}

async function countPushes(queries: Queries, first: Date): Promise<Stats['pushes']> {
  const { _sum } = await queries.pushDay.aggregate({
    _sum: { delivered: true, lost: true },
    where: { day: { gte: first } },
  });
  const [delivered, lost] = [_sum.delivered ?? 0, _sum.lost ?? 0];
  return { delivered, lost, share: delivered + lost > 0 ? delivered / (delivered + lost) : null };
}

export async function readStats({ prisma, clock }: Pick<Context, 'prisma' | 'clock'>, days: number): Promise<Stats> {
  const now = clock();
  const first = new Date((Math.floor(now.getTime() / DAY) - days + 1) * DAY);
  return {
    players: await prisma.player.count({ where: { deleted: false, unclaimed: false } }),
    activePlayers: await prisma.player.count({ where: { sessions: { some: { lastSeenAt: { gte: first } } } } }),
    ...(await countEndings(prisma, now)),
    medianWaitSeconds: await medianWaits(prisma),
    pushes: await countPushes(prisma, first),
    competitions: {
      all: await prisma.competition.count(),
      unfinished: await prisma.competition.count({ where: { endedAt: null } }),
    },
    openReports: await prisma.report.count({ where: { closedAt: null } }),
    days: await countDays(prisma, first, days),
  };
}
