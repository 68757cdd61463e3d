import { randomUUID } from 'node:crypto';
import { type CommandReply, type CommandRequest, runCommand } from '../admin/commands.ts';
import type { Context } from '../core/context.ts';
import type { Database } from '../core/db/database.ts';
import { Turns } from '../core/fair/turns.ts';
import { ownOrigin } from '../core/http/origin.ts';
import { createRateLimits } from '../core/http/rate-limits.ts';
import { createMetrics } from '../core/metrics.ts';
import { loadLinkSecret } from '../core/seal.ts';
import type { MatchContext } from '../matches/change.ts';
import { type LostTime, NO_LOST_TIME } from '../matches/lost-time.ts';
import { MATCH_LISTENERS } from './listeners.ts';

/** What a task has of the process that it runs in, which is a server or a command. */
export type Process = Pick<Context, 'settings' | 'clock' | 'log'>;

/** Servers learn of its changes as they do of each other's: by the database's broadcasts, and from the outbox. */
export async function* admin(
  { prisma, pool }: Database,
  { settings, clock, log }: Process,
  request: unknown,
): AsyncGenerator<CommandReply> {
  const uptime = await prisma.uptime.findFirst();
  const { jumped } = (uptime?.lost as LostTime | null) ?? NO_LOST_TIME;
  const context: MatchContext = {
    ...{ nodeId: randomUUID(), prisma, settings, clock, log },
    steadyTime: () => clock().getTime() - jumped,
    listeners: MATCH_LISTENERS,
    metrics: createMetrics(),
    rates: createRateLimits(pool, false),
    turns: new Turns(false),
    site: { origin: ownOrigin(settings, settings.PORT) },
    linkSecret: await loadLinkSecret(prisma),
    wakeWorker: () => {},
  };
  yield await runCommand(context, request as CommandRequest);
}
