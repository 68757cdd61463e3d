import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Logger } from 'pino';
import { openWithBackup } from '../admin/backup/automatic.ts';
import { KeptViews, type ViewContext } from '../competitions/kept-views.ts';
import { type Clock, SECOND } from '../core/clock.ts';
import { CHANNEL, channelOf } from '../core/db/broadcast.ts';
import type { Database } from '../core/db/database.ts';
import { Turns } from '../core/fair/turns.ts';
import { classesOf, createApp } from '../core/http/app.ts';
import { limitConnections } from '../core/http/connections.ts';
import { mountRoutes } from '../core/http/mount.ts';
import { ownOrigin } from '../core/http/origin.ts';
import { createRateLimits } from '../core/http/rate-limits.ts';
import { refuseUnreadable } from '../core/http/unreadable.ts';
import { routeUpgrades } from '../core/http/upgrade.ts';
import { Worker } from '../core/jobs/worker.ts';
import { LIMITS } from '../core/limits.ts';
import { createMetrics } from '../core/metrics.ts';
import { loadLinkSecret } from '../core/seal.ts';
import type { Settings } from '../core/settings.ts';
import { SetupError } from '../core/setup-error.ts';
import { hearOfStart } from '../live/attendance.ts';
import { Audiences } from '../live/audiences.ts';
import type { Broadcast } from '../live/broadcasts.ts';
import { CLOSE } from '../live/member.ts';
import { hearOfMessage } from '../live/messages.ts';
import { forgetNodes } from '../live/nodes.ts';
import { everyPeer, type LiveContext, Rooms } from '../live/rooms.ts';
import type { MailContext } from '../notifications/mail/mailer.ts';
import type { PushContext } from '../notifications/push/send.ts';
import { loadVapid } from '../notifications/push/vapid.ts';
import { deliverJobs, startTransports } from '../notifications/transports.ts';
import { door } from '../players/auth/admit.ts';
import { createReferees, type RankingContext } from '../rankings/referees.ts';
import { PairsBacklog } from '../social/pairs/replaying.ts';
import { startBackground, type TimedContext } from './background.ts';
import { MATCH_LISTENERS } from './listeners.ts';
import { createLog } from './log.ts';
import { Painter } from './pictures/painter.ts';
import type { PictureContext } from './pictures/routes.ts';
import { drawForMail } from './pictures/subjects.ts';
import type { ProbeContext } from './probe-routes.ts';
import { ROUTES } from './routes.ts';
import { answerTasks } from './tasks.ts';
import { Timekeeper } from './timekeeper.ts';
import { serveWebApp } from './web-app.ts';

const DRAIN_MS = 10 * SECOND;
/** Longer than the minute for which most proxies keep an idle connection, so that it is never we who close one in use. */
const KEEP_ALIVE_MS = 65 * SECOND;

type ServerContext = LiveContext &
  PushContext &
  MailContext &
  RankingContext &
  ViewContext &
  TimedContext &
  ProbeContext &
  PictureContext;

export type RunningServer = {
  port: number;
  context: ServerContext;
  database: Database;
  worker: Worker;
  /** Finishes the requests and deliveries under way, then closes everything. */
  stop(): Promise<void>;
};

async function listen(server: Server, { PORT, HOST }: Settings): Promise<number> {
  try {
    await once(server.listen(PORT, HOST), 'listening');
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new SetupError(
      code === 'EADDRINUSE' ? `PORT ${PORT} is already in use.` : `Cannot listen on HOST and PORT: ${message}.`,
    );
  }
  return (server.address() as AddressInfo).port;
}

async function drain(server: Server, context: LiveContext): Promise<void> {
  const closed = once(server.close(), 'close');
  const giveUpAt = performance.now() + DRAIN_MS;
  // Again and again, since connections fall idle and upgrades finish while we wait.
  const closeWhatCan = (): void => {
    const late = performance.now() > giveUpAt;
    for (const { socket } of everyPeer(context)) late ? socket.terminate() : socket.close(CLOSE.restarting);
    if (late) server.closeAllConnections();
    else server.closeIdleConnections();
  };
  closeWhatCan();
  const timer = setInterval(closeWhatCan, 50);
  await closed;
  clearInterval(timer);
}

async function serve(database: Database, settings: Settings, log: Logger, clock?: Clock): Promise<RunningServer> {
  const { prisma } = database;
  const nodeId = randomUUID();
  const timekeeper = new Timekeeper({ nodeId, prisma, log, settings }, clock);
  const node = { nodeId, prisma, clock: timekeeper.clock, log };
  const rooms = new Rooms(node);
  const keptViews = new KeptViews(node);
  const context: ServerContext = {
    ...node,
    settings,
    rooms,
    keptViews,
    audiences: new Audiences(keptViews),
    pairsBacklog: new PairsBacklog(),
    isStalled: timekeeper.isStalled,
    timekeeper,
    steadyTime: timekeeper.steadyTime,
    requireWritable: database.requireWritable,
    listeners: MATCH_LISTENERS,
    metrics: createMetrics(),
    rates: createRateLimits(database.pool, settings.RATE_LIMITS),
    turns: new Turns(settings.RATE_LIMITS),
    linkSecret: await loadLinkSecret(prisma),
    vapid: await loadVapid(prisma, settings),
    painter: new Painter(log),
    mailer: settings.SMTP_URL ? new (await import('../notifications/mail/mailer.ts')).Mailer(settings) : null,
    drawBoard: (match, seat) => drawForMail(context.painter, match, seat),
    site: { origin: '' },
    referees: createReferees(log),
    wakeWorker: () => worker.wake(),
  };
  const worker = new Worker(context, (kind, jobs) => deliverJobs(context, kind, jobs));

  await timekeeper.join();
  await startTransports(context);
  const hear = (payload: string): void => {
    const broadcast: Broadcast = JSON.parse(payload);
    rooms.hear(broadcast);
    hearOfStart(context, broadcast);
    hearOfMessage(context, broadcast);
    if (broadcast.kind === 'filed') context.pairsBacklog.wake();
  };
  await database.listen(CHANNEL, hear, () => void rooms.resync());
  await database.listen(channelOf(nodeId), hear, () => {});
  const app = createApp(context, [mountRoutes(ROUTES, context, door), serveWebApp(context)]);
  const server = createServer(
    { ...classesOf(app), keepAliveTimeout: KEEP_ALIVE_MS, maxHeaderSize: LIMITS.headerBytes.value },
    app,
  );
  server.on('clientError', refuseUnreadable);
  limitConnections(server);
  routeUpgrades(server, app);
  const port = await listen(server, settings);
  context.site.origin = ownOrigin(settings, port);
  database.answerWith?.((socket) => void answerTasks(database, context, socket));
  const stopBackground = startBackground(context, database);

  async function stop(): Promise<void> {
    await drain(server, context);
    for (const workshop of [context.painter, ...Object.values(context.referees)]) workshop.stop();
    await Promise.all([stopBackground(), worker.stop(), context.mailer?.stop()]);
    // If this fails, the other nodes do it once they miss our beat.
    await forgetNodes(prisma, [nodeId]).catch(() => {});
    await database.close();
  }
  return { port, context, database, worker, stop };
}

/** Opens the database, migrates it, and serves. It goes by the database's clock unless it is given another. */
export async function startServer(
  settings: Settings,
  { clock, log = createLog(settings) }: { clock?: Clock; log?: Logger } = {},
): Promise<RunningServer> {
  const database = await openWithBackup(settings, log);
  try {
    return await serve(database, settings, log, clock);
  } catch (error) {
    await database.close();
    throw error;
  }
}
