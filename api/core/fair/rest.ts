import { setTimeout as sleep } from 'node:timers/promises';

/** Work that can wait rests this many times as long as it worked, so it has a third of the node's time. */
export const REST = 2;

/** Rests after work that began at this reading of `performance.now()`. */
export function restAfter(began: number, signal?: AbortSignal): Promise<void> {
  return sleep(REST * (performance.now() - began), undefined, { signal });
}
