import { runInThisContext } from 'node:vm';
import { expressionFor } from '../bundle.ts';
import type { Job } from '../job.ts';

/** Whether a module helps to decide a hash. What the computer player picks does not. */
export function decidesHashes(path: string): boolean {
  return path.startsWith('shared-sim/') && !/\/(computer|testing)\//.test(path);
}

export function answersHere(bundle: string, jobs: Job[]): string[][] {
  return JSON.parse(runInThisContext(expressionFor(bundle, jobs)));
}
