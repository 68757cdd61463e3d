import { applyAction, hashMatch, type Match, type RecordedAction, type Step } from '../shared-sim/index.ts';

/** Plays actions here, and gives their steps if every hash is the server's; otherwise null. */
export function verifiedSteps(from: Match, actions: RecordedAction[]): Step[] | null {
  const steps: Step[] = [];
  let before = from;
  for (const { hash, ...action } of actions) {
    const result = applyAction(before, action);
    if (!result.ok || hashMatch(result.match) !== hash) return null;
    steps.push({ before, action, after: result.match, outcome: result.outcome, hash });
    before = result.match;
  }
  return steps;
}
