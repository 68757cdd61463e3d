import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { SECOND } from '../clock.ts';
import { Problem } from '../http/problems.ts';
import { limit } from '../limits.ts';
import { packageFile } from '../package.ts';
import type { ComputerWin } from './schemas.ts';

/** Resolves to why the record is not a win, or to null if it is one. */
export type WinChecker = (win: ComputerWin) => Promise<string | null>;

async function checkInThread(win: ComputerWin): Promise<string | null> {
  const thread = new Worker(packageFile('dist/api/records/check-win-thread.js'), { workerData: win, execArgv: [] });
  const signal = AbortSignal.timeout(limit.recordCheckSeconds * SECOND);
  try {
    const [fault] = await once(thread, 'message', { signal });
    return fault;
  } catch (error) {
    if (signal.aborted) return 'The match is too long to check.';
    throw error;
  } finally {
    await thread.terminate();
  }
}

/** Thinking as the computer did takes seconds, so it is done off the thread that serves shots, one record at a time. */
export function createWinChecker(): WinChecker {
  let queue: Promise<unknown> = Promise.resolve();
  let waiting = 0;
  return (win) => {
    if (waiting >= limit.recordsInFlight) throw new Problem('overloaded');
    waiting++;
    const checked = queue.then(() => checkInThread(win)).finally(() => waiting--);
    queue = checked.catch(() => {});
    return checked;
  };
}
