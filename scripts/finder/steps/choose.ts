import type { Random } from '../../traffic.ts';
import type { Truth } from '../truth.ts';
import type { World } from '../world.ts';
import { ASKING } from './asking.ts';
import { MOVING } from './moving.ts';
import { ORGANISING } from './organising.ts';
import { OUTSIDE } from './outside.ts';
import { PLAYING } from './playing.ts';
import type { Step } from './step.ts';

const KINDS = { ...MOVING, ...PLAYING, ...ASKING, ...OUTSIDE, ...ORGANISING };
/** So that even a short run does most things once. */
const UNTRIED_WEIGHT = 15;

/** It depends on the seed, the server and the steps so far, and not on how long anything took. `taken` are their kinds. */
export function chooseStep(world: World, truth: Truth, random: Random, taken: string[]): Step & { kind: string } {
  const scene = { world, truth, luck: random(1_000_000) };
  // With no match there is little to look at.
  const kinds = Object.entries(truth.matches.length === 0 ? { invite: KINDS.invite } : KINDS);
  const lots = kinds.flatMap(([kind, { weight, choices }]) => {
    const steps = choices(scene).map((step) => ({ ...step, kind }));
    const share = taken.includes(kind) ? weight : Math.max(weight, UNTRIED_WEIGHT);
    return Array<typeof steps>(steps.length > 0 ? share : 0).fill(steps);
  });
  const steps = lots[random(lots.length)];
  return steps[random(steps.length)];
}
