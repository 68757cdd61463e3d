// What a pair's page needs from a match's actions is worked out once, after it ends, away from any request.
import { setImmediate } from 'node:timers/promises';
import { type GreatShot, greatShotOf, replaySteps, type Step, visitStartOf } from '../../../shared-sim/internal.ts';
import { MINUTE } from '../../core/clock.ts';
import type { Context } from '../../core/context.ts';
import { retryOnConflict } from '../../core/db/errors.ts';
import type { Queries } from '../../core/db/queries.ts';
import { restAfter } from '../../core/fair/rest.ts';
import { loadMatches, readRecord } from '../../matches/store.ts';
import type { StoredMatch } from '../../matches/stored-match.ts';
import { daysPlayed } from './days.ts';
import { fileEarlierMatches, isRemembered } from './filing.ts';

const UNPROMPTED_MS = 5 * MINUTE;

/** A long replay stops this often, so that other players' shots need not wait for it. */
const SLICE_MS = 1;

/** The best first. A record that this version cannot replay gives those up to where it stops. */
async function greatShotsOf(queries: Queries, match: StoredMatch): Promise<GreatShot[]> {
  const steps: Step[] = [];
  const found: (GreatShot | null)[] = [];
  let sliceEnds = 0;
  for (const step of replaySteps(await readRecord(queries, match))) {
    found.push(greatShotOf(step, visitStartOf(steps, steps.push(step) - 1)));
    if (performance.now() < sliceEnds) continue;
    await setImmediate();
    sliceEnds = performance.now() + SLICE_MS;
  }
  return found.flatMap((shot) => shot ?? []).sort((a, b) => b.score - a.score);
}

async function findingsOf(queries: Queries, match: StoredMatch): Promise<object[]> {
  const { id, seats, status, state } = match;
  // Any shot can be arranged on a set board, and a match that was called off has no replay to show one in.
  const shots = status === 'over' && !state.setup.position ? await greatShotsOf(queries, match) : [];
  const where = { id: { in: seats.flatMap(({ playerId }) => playerId ?? []) } };
  const findings: object[] = [];
  for (const player of await queries.player.findMany({ where, select: { id: true, timeZone: true } })) {
    const best = shots.find(({ seat }) => seats[seat].playerId === player.id);
    findings.push({ ...best, player: player.id, days: await daysPlayed(queries, [id], player) });
  }
  return findings;
}

/** Doing it twice, as two nodes may, changes nothing. */
export async function replayForPairs({ prisma }: Context, matchId: string): Promise<void> {
  const [match] = await loadMatches(prisma, [matchId]);
  if (!match) return;
  // An earlier match may have been voided, asked about or left by a player just as it was being filed.
  const gone = match.seats.flatMap(({ playerId, deleted }) =>
    playerId && (deleted || !isRemembered(match)) ? playerId : [],
  );
  if (gone.length > 0) {
    await prisma.pairMatch.deleteMany({
      where: { matchId, OR: [{ playerId: { in: gone } }, { opponentId: { in: gone } }] },
    });
  }
  const findings = JSON.stringify(await findingsOf(prisma, match));
  // The pairs' rows are locked in the order in which an ending match locks them.
  await retryOnConflict(
    () => prisma.$executeRaw`
      WITH done AS (
        UPDATE pair_matches SET replayed = true, asked = asked OR ${match.question !== null}, days = found.days,
          shot_seq = seq, shot_kind = kind, shot_score = score
        FROM json_to_recordset(${findings}::json) AS found (player uuid, days int[], seq int, kind text, score int)
        WHERE match_id = ${matchId}::uuid AND player_id = player AND NOT replayed
        RETURNING player_id, opponent_id, found.days
      ), locked AS (
        SELECT done.* FROM done JOIN opponents USING (player_id, opponent_id) ORDER BY 1, 2 FOR UPDATE OF opponents
      )
      UPDATE opponents SET days = ARRAY (SELECT DISTINCT unnest(opponents.days || locked.days)) FROM locked
      WHERE (opponents.player_id, opponents.opponent_id) = (locked.player_id, locked.opponent_id)`,
  );
}

/** One piece of what is left to do. Says whether there was any. */
export async function stepForPairs(context: Context): Promise<boolean> {
  const { prisma } = context;
  const [{ matchId, playerId }] = await prisma.$queryRaw<{ matchId: string | null; playerId: string | null }[]>`
    SELECT (SELECT match_id FROM pair_matches WHERE NOT replayed
        ORDER BY player_id DESC, opponent_id DESC, ended_at DESC LIMIT 1) AS "matchId",
      (SELECT player_id FROM opponents WHERE NOT filed ORDER BY player_id LIMIT 1) AS "playerId"`;
  if (matchId) await replayForPairs(context, matchId);
  else if (playerId) await fileEarlierMatches(prisma, playerId);
  return Boolean(matchId ?? playerId);
}

/** Looks for work at the start, when it hears of some, and otherwise only in case a broadcast was lost. */
export class PairsBacklog {
  #dueAt = 0;

  wake(): void {
    this.#dueAt = 0;
  }

  async catchUp(context: Context, stopping: AbortSignal): Promise<void> {
    if (performance.now() < this.#dueAt) return;
    this.#dueAt = performance.now() + UNPROMPTED_MS;
    for (let began = performance.now(); await stepForPairs(context); began = performance.now()) {
      await restAfter(began, stopping);
    }
  }
}
