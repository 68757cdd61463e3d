import type { Shot } from '../../../shared-sim/index.ts';
import { replayText as text } from '../../core/text/replay.ts';
import { sided } from '../../core/text/values.ts';

/** A shot's three numbers in words. */
export function valuesOf({ placement, angle, power }: Shot): Record<keyof Shot, string> {
  return {
    placement: text.values.placement(sided(placement / 100)),
    angle: text.values.angle(sided(angle / 1000)),
    power: text.values.power({ percent: power / 100 }),
  };
}
