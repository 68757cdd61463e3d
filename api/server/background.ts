import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import { BACKUP_CHECK_MS, backUpIfDue } from '../admin/backup/automatic.ts';
import { removeOldMatches } from '../admin/retention.ts';
import { sweepCompetitions } from '../competitions/sweep.ts';
import { MINUTE } from '../core/clock.ts';
import type { Connection } from '../core/db/connection.ts';
import { buryDeadNodes } from '../live/nodes.ts';
import { removeLapsedPolls } from '../live/presence.ts';
import { HEARTBEAT_MS, type LiveContext, sendHeartbeats } from '../live/rooms.ts';
import type { MatchContext } from '../matches/change.ts';
import { sweepMatches } from '../matches/sweep.ts';
import type { PairsBacklog } from '../social/pairs/replaying.ts';
import { cleanUp, vacuum } from './clean-up.ts';
import { BEAT_MS, type Timekeeper } from './timekeeper.ts';

export type TimedContext = MatchContext & { timekeeper: Timekeeper; pairsBacklog: PairsBacklog };

const OUTBOX_MS = 1000;
const DISK_MS = 500;
const PRESENCE_MS = 2000;
const PAIRS_MS = 2000;
const AUDIENCES_MS = 500;
/** A competition's dates are days apart, so they are looked at only on one beat in this many. */
const BEATS_PER_COMPETITION_SWEEP = 4;
const DEPARTURES_MS = 200;
const CLEAN_UP_MS = 10 * MINUTE;

/** Runs a task over and over with a pause before each run. Returns what stops it, which waits for a run under way. */
function repeat(
  name: string,
  pauseMs: number,
  log: Logger,
  task: (stopping: AbortSignal) => unknown,
  firstPauseMs = pauseMs,
): () => Promise<void> {
  const stopper = new AbortController();
  const { signal } = stopper;
  async function loop(): Promise<void> {
    let failing = false;
    for (let pause = firstPauseMs; await sleep(pause, true, { signal }).catch(() => false); pause = pauseMs) {
      try {
        await task(signal);
        failing = false;
      } catch (error) {
        // Once for each spell, not twice a second while the database is away.
        if (!failing && !signal.aborted) log.error({ err: error, task: name }, 'a background task is failing');
        failing = true;
      }
    }
  }
  const looping = loop();
  return () => {
    stopper.abort();
    return looping;
  };
}

/** The time is read before the beat, so that a deadline that passed in an outage is moved before it can be found due. */
export async function keepTime(context: TimedContext, withCompetitions = true): Promise<void> {
  const { timekeeper } = context;
  const steady = timekeeper.steadyTime();
  await timekeeper.beat();
  // Without these beats, a long sweep would look like an outage.
  const stopBeating = repeat('beat', BEAT_MS, context.log, () => timekeeper.beat());
  try {
    await sweepMatches(context, steady, timekeeper.lost);
    if (withCompetitions) await sweepCompetitions(context, steady, timekeeper.lost);
  } finally {
    await stopBeating();
  }
}

export async function tidyPresence(context: MatchContext): Promise<void> {
  await buryDeadNodes(context);
  await removeLapsedPolls(context.prisma, context.clock());
}

/** Everything that a node does without being asked. Every node does all of it. Returns what stops it. */
export function startBackground(context: LiveContext & TimedContext, database: Connection): () => Promise<void> {
  const { log, rooms, wakeWorker } = context;
  let beats = 0;
  const stops = [
    repeat('clocks', BEAT_MS, log, () => keepTime(context, beats++ % BEATS_PER_COMPETITION_SWEEP === 0)),
    repeat('outbox', OUTBOX_MS, log, wakeWorker),
    repeat('heartbeats', HEARTBEAT_MS, log, () => sendHeartbeats(context)),
    repeat('lost broadcasts', HEARTBEAT_MS, log, () => rooms.findLostBroadcasts()),
    repeat('departures', DEPARTURES_MS, log, () => rooms.forgetDeparted()),
    repeat('presence', PRESENCE_MS, log, () => tidyPresence(context)),
    repeat('pairs', PAIRS_MS, log, (stopping) => context.pairsBacklog.catchUp(context, stopping)),
    repeat('audiences', AUDIENCES_MS, log, () => context.audiences.tellChanges(context)),
    repeat('clean-up', CLEAN_UP_MS, log, async () => {
      if (!context.timekeeper.suspectsClockJump) {
        await cleanUp(context);
        await removeOldMatches(context);
      }
      if (database.embedded) await database.requireRoom().then(() => vacuum(context));
    }),
    repeat('disk', DISK_MS, log, () => database.watchDisk?.()),
    repeat('backup', BACKUP_CHECK_MS, log, (stopping) => backUpIfDue(database, context, stopping), 0),
  ];
  return async () => void (await Promise.all(stops.map((stop) => stop())));
}
