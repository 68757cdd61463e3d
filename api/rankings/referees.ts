import type { Logger } from 'pino';
import { SECOND } from '../core/clock.ts';
import type { Context } from '../core/context.ts';
import { Workshop } from '../core/fair/workshop.ts';
import { limit } from '../core/limits.ts';
import { packageFile } from '../core/package.ts';
import type { RefereeJobs } from './referee-process.ts';

/** Two, since a win takes as long to check as the computer took to think, and a daily board must not wait for that. */
export type Referees = Record<'wins' | 'daily', Workshop<RefereeJobs>>;

export type RankingContext = Context & { referees: Referees };

export function createReferees(log: Logger, longestMs = limit.recordCheckSeconds * SECOND): Referees {
  const terms = { program: packageFile('dist/api/rankings/referee-process.js'), longestMs, idleMs: 5 * SECOND };
  return {
    wins: new Workshop(log, { ...terms, mostWaiting: 'winsWaiting', mostWaitingEach: 'winsWaitingEach' }),
    daily: new Workshop(log, { ...terms, mostWaiting: 'dailyJobsWaiting' }),
  };
}
