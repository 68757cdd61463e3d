// The table's measurements, in steps. The origin is the centre; +y points away from side 0 and +x to its right.
import { divRound } from './integer.ts';

/** Position steps in one board unit, which is about a millimetre. */
export const UNIT = 65536;
export const TICKS_PER_SECOND = 240;

export const QUEEN = 0;
export const STRIKER = 19;

export const MAX_PLACEMENT = 21910;
export const MAX_ANGLE = 180000;
export const MAX_POWER = 10000;

function hundredths(length: number): number {
  return divRound(length * UNIT, 100);
}

export const HALF_BOARD = hundredths(37000);
export const COIN_RADIUS = hundredths(1550);
export const STRIKER_RADIUS = hundredths(2050);

/** The pockets' centres are at (±POCKET_CENTRE, ±POCKET_CENTRE). */
export const POCKET_CENTRE = hundredths(34750);
/** A piece drops the moment its centre is this near a pocket's. */
export const POCKET_RADIUS = hundredths(2250);

/** From the board's centre to the line that the striker's centre starts on. */
export const BASELINE = hundredths(25260);
/** From the baseline's middle to either end, where a base circle is centred. */
export const HALF_BASELINE = hundredths(MAX_PLACEMENT);
export const BASE_CIRCLE_RADIUS = hundredths(1590);
export const CENTRE_CIRCLE_RADIUS = hundredths(1590);
export const OUTER_CIRCLE_RADIUS = hundredths(8500);

/** The most that two pieces at rest overlap: 0.001 units. */
export const MAX_OVERLAP = 65;
