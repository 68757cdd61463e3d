import { Problem } from '../http/problems.ts';
import { isConflict } from './errors.ts';

const MOST_TRIES = 30;

/** Thrown when a row has changed since it was read. */
export class Outraced extends Error {}

/** Runs `attempt` again each time that a rival commits first. Every lost race is someone else's progress. */
export async function retryOnConflict<Value>(attempt: () => Promise<Value>): Promise<Value> {
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof Outraced) && !isConflict(error)) throw error;
    }
  }
  throw new Problem('overloaded');
}
