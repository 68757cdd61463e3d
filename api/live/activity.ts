import { DAY, later, SECOND } from '../core/clock.ts';
import type { Context } from '../core/context.ts';
import { limit } from '../core/limits.ts';

/** Only the latest matches are looked at, so that the answer costs the same on any site. */
const LATEST = 50;

/** Whether anyone is looking for a quick match, or has lately played one, or any match without this player. */
export async function areOthersPlaying({ prisma, clock }: Context, playerId: string | null): Promise<boolean> {
  const since = later(clock(), -limit.activityDays * DAY);
  const [{ found }] = await prisma.$queryRaw<{ found: boolean }[]>`
    SELECT EXISTS (
      SELECT FROM searches WHERE seen_at > ${later(clock(), -limit.searchSeconds * SECOND)}
        AND player_id IS DISTINCT FROM ${playerId}::uuid
    ) OR EXISTS (
      SELECT FROM (
        (SELECT id, rated FROM matches WHERE status = 'playing' ORDER BY created_at DESC LIMIT ${LATEST})
        UNION ALL
        (SELECT id, rated FROM matches WHERE status = 'over' ORDER BY created_at DESC LIMIT ${LATEST})
      ) latest WHERE (
        SELECT max(active_at) > ${since} AND (rated OR NOT coalesce(bool_or(player_id = ${playerId}::uuid), false))
        FROM seats WHERE match_id = id
      )
    ) AS found`;
  return found;
}
