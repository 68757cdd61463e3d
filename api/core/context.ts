import type { Request } from 'express';
import type { Logger } from 'pino';
import type { Clock } from './clock.ts';
import type { PrismaClient } from './db/generated/client.ts';
import type { Turns } from './fair/turns.ts';
import type { RateName } from './limits.ts';
import type { Metrics } from './metrics.ts';
import type { Settings } from './settings.ts';

export type Guesser = { request: Request; playerId?: string };

/** Never call these inside a transaction: they use a connection of their own. */
export type RateLimits = {
  count(rate: RateName, key: string, amount?: number): Promise<void>;
  /** Looks up a code from `parseCode`. If it is short and nothing is found, it counts against the player and the address. */
  guess<Found>(guesser: Guesser, code: string, lookUp: () => Promise<Found | null>): Promise<Found | null>;
};

/** What one running node gives to every route and job. A feature that needs more says so in a type built on this. */
export type Context = {
  nodeId: string;
  settings: Settings;
  prisma: PrismaClient;
  clock: Clock;
  log: Logger;
  metrics: Metrics;
  rates: RateLimits;
  turns: Turns;
  /** For links in events: `PUBLIC_URL`, or else the address by which the host app last called, or else where we listen. */
  site: { origin: string };
  /** Seals what a link points at. Every node has the same one. */
  linkSecret: Buffer;
  /** Says that the outbox has new jobs, so that they need not wait for the worker's next look. */
  wakeWorker(): void;
};
