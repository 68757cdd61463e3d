import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';

/** Runs a task over and over with a pause before each run. Returns what stops it, which waits for a run under way. */
export function repeat(name: string, pauseMs: number, log: Logger, task: () => unknown): () => Promise<void> {
  const stopper = new AbortController();
  async function loop(): Promise<void> {
    let failing = false;
    while (await sleep(pauseMs, true, { signal: stopper.signal }).catch(() => false)) {
      try {
        await task();
        failing = false;
      } catch (error) {
        // Once for each spell, not twice a second while the database is away.
        if (!failing) log.error({ err: error, task: name }, 'a background task is failing');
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
