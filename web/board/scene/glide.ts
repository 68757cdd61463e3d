import { wrapAngle } from '../../../common/board/geometry.ts';
import type { Shot } from '../../../shared-sim/index.ts';

/** Seconds to close all but 1/e of the gap: about one message of another player's live aim. */
const LAG = 0.08;

/** Moves a shown aim towards its target, the short way round. Returns the target itself on arriving. */
export function glide(from: Shot, to: Shot, seconds: number): Shot {
  const placement = to.placement - from.placement;
  // An aim with no power has no direction to swing from.
  const angle = from.power > 0 ? wrapAngle(to.angle - from.angle) : 0;
  const power = to.power - from.power;
  if (Math.max(Math.abs(placement), Math.abs(angle), Math.abs(power)) < 30) return to;
  const left = Math.exp(-seconds / LAG);
  return {
    placement: to.placement - Math.trunc(placement * left),
    angle: wrapAngle(to.angle - Math.trunc(angle * left)),
    power: to.power - Math.trunc(power * left),
  };
}
