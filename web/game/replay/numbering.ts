// An address counts every action. What a player reads counts only shots, and no resignation, pass or placed coin.
import type { Step } from '../../../shared-sim/index.ts';
import { replayText as text } from '../../core/text/replay.ts';

/** How many shots the first `actions` steps hold. */
export function shotsIn(steps: readonly Step[], actions = steps.length): number {
  return steps.slice(0, actions).filter(({ action }) => action.type === 'shot').length;
}

/** What to call the place that a replay has reached after so many actions. */
export function positionIn(steps: Step[], actions: number): string {
  const type = steps[actions - 1]?.action.type;
  if (!type) return text.beginning;
  return type === 'shot'
    ? text.position({ shot: shotsIn(steps, actions), shots: shotsIn(steps) })
    : text.notShots[type];
}
