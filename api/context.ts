import type { Logger } from 'pino';
import type { Clock } from './clock.ts';
import type { PrismaClient } from './db/generated/client.ts';
import type { RateLimits } from './http/rate-limits.ts';
import type { Rooms } from './live/rooms.ts';
import type { Metrics } from './operations/metrics.ts';
import type { Vapid } from './push/vapid.ts';
import type { WinChecker } from './records/win-checker.ts';
import type { Settings } from './settings.ts';

/** What one running node gives to every route and job. */
export type Context = {
  nodeId: string;
  settings: Settings;
  prisma: PrismaClient;
  clock: Clock;
  log: Logger;
  metrics: Metrics;
  rates: RateLimits;
  rooms: Rooms;
  vapid: Vapid;
  winChecker: WinChecker;
  /** Says that the outbox has new jobs, so that they need not wait for the worker's next look. */
  wakeWorker(): void;
};
