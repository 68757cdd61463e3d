// A sliding piece obeys dv/dt = -(520 + v/2) in units and seconds. In steps and ticks that is -(v + DRAG) / DECAY, so
// v + DRAG decays by the same factor every tick, whatever v is. One table then says how far any piece has slid after
// any number of ticks, and nothing has to be stepped.
import { divRound, divTrunc } from './integer.ts';
import { TICKS_PER_SECOND, UNIT } from './table.ts';
import { TICK } from './time.ts';

const DECAY = 2 * TICKS_PER_SECOND;
const DRAG = divRound(2 * 520 * UNIT, TICKS_PER_SECOND);

/** 5,127 u/s, or 2^20.5. One coin with all the energy of the hardest shot would have 4,955. */
const MAX_SPEED = 1_400_000;
const LONGEST_SLIDE = 860;

const CARRY_ONE = 1 << 22;
/** How far a speed of 1 carries in t ticks as it decays: DECAY × (1 - e^(-t / DECAY)), times CARRY_ONE. */
const CARRY = carryTable();

const SPEED_BAND_BITS = 8;
/** A slide ends on a whole tick, with less than this much speed (1 u/s) unspent. */
export const SPEED_BAND = 1 << SPEED_BAND_BITS;
/** For each band of speeds, how many ticks still move its slowest forward. */
const SLIDE_TICKS = slideTicksTable();

function carryTable(): Int32Array {
  const finer = 1 << 17;
  const whole = CARRY_ONE * finer;
  const table = new Int32Array(LONGEST_SLIDE + 1);
  for (let ticks = 0, left = whole; ticks <= LONGEST_SLIDE; ticks++) {
    table[ticks] = divRound(DECAY * (whole - left), finer);
    left -= divRound(2 * left, 2 * DECAY + 1); // the trapezoid rule
  }
  return table;
}

function slideTicksTable(): Int16Array {
  const table = new Int16Array((MAX_SPEED >> SPEED_BAND_BITS) + 1);
  for (let band = 0, ticks = 0; band < table.length; band++) {
    const speed = band << SPEED_BAND_BITS;
    while (slideDistance(speed, ticks + 1) > slideDistance(speed, ticks)) ticks++;
    table[band] = ticks;
  }
  return table;
}

/** How many whole ticks a piece slides before it stops. */
export function slideTicks(speed: number): number {
  return SLIDE_TICKS[speed >> SPEED_BAND_BITS];
}

/** How far it has slid after some of those ticks. */
export function slideDistance(speed: number, ticks: number): number {
  return divTrunc((speed + DRAG) * CARRY[ticks], CARRY_ONE) - DRAG * ticks; // 2^20.7 × 2^30.7
}

/** How fast it then goes. */
export function speedAfterTicks(speed: number, ticks: number): number {
  return speed - divRound((speed + DRAG) * CARRY[ticks], DECAY * CARRY_ONE); // < 2^52.4 once doubled for rounding
}

/** No tick takes more than this off a speed. */
export function mostSlowing(speed: number): number {
  return divTrunc(speed + DRAG, DECAY) + 1;
}

/** What is left of a speed after a span of time no longer than a tick, by the trapezoid rule. */
export function speedAfterSpan(speed: number, span: number): number {
  return Math.max(0, speed - divRound(2 * span * (speed + DRAG), 2 * DECAY * TICK + span));
}
