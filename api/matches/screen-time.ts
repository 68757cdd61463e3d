// How long the app takes to show an action. A test holds these to the table's own animations.
import type { Outcome } from '../../shared-sim/index.ts';
import { TICKS_PER_SECOND } from '../../shared-sim/physics/table.ts';
import { SECOND } from '../clock.ts';

/** The striker is seen to be drawn back, by anyone who did not watch it being aimed. */
const LEAD_IN_MS = 700;
/** The striker lifts, and the last coin sinks. */
const SETTLING_MS = 500;
const ONE_RETURN_MS = 1100;
const SEVERAL_RETURNS_MS = 1700;
const BOARD_RESULT_MS = 3500;

function returning(pieces: number): number {
  if (pieces === 0) return 0;
  return pieces === 1 ? ONE_RETURN_MS : SEVERAL_RETURNS_MS;
}

/** In milliseconds, and never too few: nobody's time should run while they cannot shoot. */
export function timeOnScreen({ ticks, returned, board }: Outcome): number {
  const shot = ticks > 0 ? LEAD_IN_MS + Math.ceil((ticks * SECOND) / TICKS_PER_SECOND) + SETTLING_MS : 0;
  const nextRack = board ? BOARD_RESULT_MS + SEVERAL_RETURNS_MS : 0;
  return shot + returning(returned.length) + nextRack;
}
