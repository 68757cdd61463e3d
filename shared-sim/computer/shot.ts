import { MAX_ANGLE, MAX_POWER } from '../physics/table.ts';
import type { Shot } from '../types.ts';
import { clamp } from './geometry.ts';

/** The nearest shot that can be played: whole numbers within their ranges, and no -0. The placement must be legal. */
export function playable(placement: number, angle: number, power: number): Shot {
  const wrapped = Math.abs(angle) > MAX_ANGLE ? angle - Math.sign(angle) * 2 * MAX_ANGLE : angle;
  return { placement: placement | 0, angle: Math.round(wrapped) | 0, power: Math.round(clamp(power, 0, MAX_POWER)) };
}
