import type { RecordedAction, Step } from '../../../shared-sim/index.ts';

/** A match's actions with their hashes; the one at index n leads to seq n + 1. Null is one that this device lacks. */
export type History = readonly (RecordedAction | null)[];

export function isWhole(history: History): history is RecordedAction[] {
  return !history.includes(null);
}

/** Exactly the first `seq` actions. */
export function upTo(history: History, seq: number): History {
  return Array.from({ length: seq }, (_, index) => history[index] ?? null);
}

/** The history that ends in these steps, whatever it held from their place on. */
export function endingIn(history: History, steps: Step[]): History {
  if (steps.length === 0) return history;
  return [...upTo(history, steps[0].before.seq), ...steps.map(({ action, hash }) => ({ ...action, hash }))];
}

export function passesThrough(history: History, seq: number, hash: string): boolean {
  return history[seq - 1]?.hash === hash;
}

/** The hash alone cannot tell: a pass leaves the same state as a shot that touches nothing. */
export function holds(history: History, { action, after, hash }: Step): boolean {
  return passesThrough(history, after.seq, hash) && history[after.seq - 1]?.type === action.type;
}
