import { MINUTE } from '../clock.ts';
import type { Context } from '../context.ts';
import { HEARTBEAT_MS, sendHeartbeats } from '../live/heartbeat.ts';
import { BEAT_MS, beat, buryDeadNodes } from '../live/nodes.ts';
import { removeLapsedPolls } from '../live/presence.ts';
import { sweepMatches } from '../matches/sweep.ts';
import { cleanUp, vacuum } from './clean-up.ts';
import { repeat } from './repeat.ts';

const OUTBOX_MS = 1000;
const PRESENCE_MS = 2000;
const DEPARTURES_MS = 200;
const CLEAN_UP_MS = 10 * MINUTE;

/** The time is read before the beat, so that a deadline that passed in an outage is moved before it can be found due. */
export async function keepTime(context: Context): Promise<void> {
  const now = context.clock();
  await beat(context);
  await sweepMatches(context, now);
}

export async function tidyPresence(context: Context): Promise<void> {
  await buryDeadNodes(context);
  await removeLapsedPolls(context.prisma, context.clock());
}

/** Everything that a node does without being asked. Every node does all of it. Returns what stops it. */
export function startBackground(context: Context, embedded: boolean): () => Promise<void> {
  const { log, rooms, wakeWorker } = context;
  const stops = [
    repeat('clocks', BEAT_MS, log, () => keepTime(context)),
    // On its own too, or a long sweep would look like an outage.
    repeat('beat', 2 * BEAT_MS, log, () => beat(context)),
    repeat('outbox', OUTBOX_MS, log, wakeWorker),
    repeat('heartbeats', HEARTBEAT_MS, log, () => sendHeartbeats(context)),
    repeat('lost news', HEARTBEAT_MS, log, () => rooms.findLostNews()),
    repeat('departures', DEPARTURES_MS, log, () => rooms.forgetDeparted()),
    repeat('presence', PRESENCE_MS, log, () => tidyPresence(context)),
    repeat('clean-up', CLEAN_UP_MS, log, async () => {
      await cleanUp(context);
      if (embedded) await vacuum(context);
    }),
  ];
  return async () => void (await Promise.all(stops.map((stop) => stop())));
}
