// A time counts 2^-20 ticks from the strike. An instant is the same, counted from the start of its own tick.

const TICK_BITS = 20;
export const TICK = 1 << TICK_BITS;

/** 1,024 ticks. Friction takes all the energy of the hardest shot in under 850. */
export const NEVER = 0x3fffffff;

export function tickOf(time: number): number {
  return time >> TICK_BITS;
}

export function instantOf(time: number): number {
  return time & (TICK - 1);
}
