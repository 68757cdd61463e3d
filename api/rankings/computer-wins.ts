import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { SECOND } from '../core/clock.ts';
import type { Context } from '../core/context.ts';
import { limit } from '../core/limits.ts';
import { packageFile } from '../core/package.ts';
import { Problem } from '../core/problems.ts';
import { lockCaller } from '../players/lock.ts';
import type { ComputerWin } from './schemas.ts';

/** Resolves to why the record is not a win, or to null if it is one. */
type WinChecker = (win: ComputerWin) => Promise<string | null>;

export type RankingContext = Context & { winChecker: WinChecker };

const TOO_BUSY = 'The server is too busy to check this win. Send it again later.';

async function checkInThread(win: ComputerWin, longestMs: number): Promise<string | null> {
  const thread = new Worker(packageFile('dist/api/rankings/check-win-thread.js'), { workerData: win, execArgv: [] });
  const signal = AbortSignal.timeout(longestMs);
  try {
    const [fault] = await once(thread, 'message', { signal });
    return fault;
  } catch (error) {
    // That says how busy the machine is, and nothing of the record.
    throw signal.aborted ? new Problem('overloaded', TOO_BUSY, limit.recordCheckSeconds) : error;
  } finally {
    await thread.terminate();
  }
}

/** Thinking as the computer did takes seconds, so it is done off the thread that serves shots, one record at a time. */
export function createWinChecker(longestMs = limit.recordCheckSeconds * SECOND): WinChecker {
  let queue: Promise<unknown> = Promise.resolve();
  let waiting = 0;
  return (win) => {
    if (waiting >= limit.recordsInFlight) throw new Problem('overloaded');
    waiting++;
    const checked = queue.then(() => checkInThread(win, longestMs)).finally(() => waiting--);
    queue = checked.catch(() => {});
    return checked;
  };
}

/** Counts a win once the server has replayed it. False if a match with that seed and level was counted before. */
export async function countWin(
  { prisma, winChecker }: RankingContext,
  playerId: string,
  win: ComputerWin,
): Promise<boolean> {
  const { level } = win;
  const { seed } = win.record.setup;
  const fault = await winChecker(win);
  if (fault) throw new Problem('record_refused', fault);

  return prisma.$transaction(async (transaction) => {
    await lockCaller(transaction, playerId);
    const { count } = await transaction.computerWin.createMany({
      data: { level, seed, playerId },
      skipDuplicates: true,
    });
    if (count === 0) return false;
    await transaction.computerTotal.upsert({
      where: { playerId_level: { playerId, level } },
      create: { playerId, level, wins: 1 },
      update: { wins: { increment: 1 } },
    });
    return true;
  });
}
