// What a model player goes for.
import { breakShots } from '../../../shared-sim/computer/candidates.ts';
import { findPots } from '../../../shared-sim/computer/pots.ts';
import type { Random } from '../../../shared-sim/computer/random.ts';
import { viewFrom } from '../../../shared-sim/computer/view.ts';
import { QUEEN } from '../../../shared-sim/engine/physics/units.ts';
import type { Match, Shot } from '../../../shared-sim/index.ts';

const SPARE_POWER = 1.5;
/** It goes for the queen alone once it has this few coins left. */
const COINS_KEPT_FOR_COVER = 2;

/** The pot that looks easiest, if one is `open`, or else a hard hit on a coin. Nothing is tried out, so no foul is foreseen. */
export function easiestShot(match: Match, random: Random): { shot: Shot; open: boolean } {
  const view = viewFrom(match, match.turn);
  const queen = view.targets.filter(({ id }) => id === QUEEN);
  const queenFirst = queen.length > 0 && view.targets.length <= COINS_KEPT_FOR_COVER + 1;
  const targets = queenFirst ? queen : view.targets;
  const [pot] = match.broken ? findPots(view, targets) : [];
  if (pot) return { shot: { ...pot.shot, power: pot.shot.power * SPARE_POWER }, open: true };
  return { shot: breakShots({ ...view, targets }, 1, random)[0], open: false };
}
