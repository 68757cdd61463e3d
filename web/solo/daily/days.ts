// What this device remembers of the daily boards. Home reads it, so it imports nothing of the simulation.
import type { Action } from '../../../shared-sim/index.ts';
import { countOf, fieldsOf } from '../../core/storage/revive.ts';
import { storedSignal } from '../../core/storage/store.ts';

const FIRST_DAY = Date.UTC(2026, 0, 1);
const DAY_MS = 86_400_000;
const DAYS_KEPT = 60;

/** The first attempt at a board, saved after every shot, so that leaving is no way to start again. */
export type Attempt = {
  actions: Action[];
  /** 0 until the board is cleared. */
  score: number;
  /** Days in a row up to this one; 0 for a board that was begun after its day. */
  streak: number;
};

function reviveAttempt(value: unknown): Attempt {
  const { actions, score, streak } = fieldsOf(value);
  return {
    actions: Array.isArray(actions) ? actions : [],
    score: countOf(score),
    streak: countOf(streak),
  };
}

/** By date, the one last changed at the end. */
export const attempts = storedSignal<Record<string, Attempt | undefined>>({
  key: 'daily',
  version: 1,
  revive: (value) =>
    Object.fromEntries(Object.entries(fieldsOf(value)).map(([date, each]) => [date, reviveAttempt(each)])),
});

export function saveAttempt(date: string, attempt: Attempt): void {
  const others = Object.entries(attempts.peek()).filter(([other]) => other !== date);
  attempts.value = Object.fromEntries([...others, [date, attempt]].slice(-DAYS_KEPT));
}

export const dayOf = (date: string): number => (Date.parse(date) - FIRST_DAY) / DAY_MS;
export const dateOf = (day: number): string => new Date(FIRST_DAY + day * DAY_MS).toISOString().slice(0, 10);

/** The date where the player is. */
export function today(): string {
  const now = new Date();
  return dateOf((Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()) - FIRST_DAY) / DAY_MS);
}

/** The streak that a board begun now would carry on. */
export function streakBefore(date: string): number {
  const yesterday = attempts.value[dateOf(dayOf(date) - 1)];
  return yesterday?.score ? yesterday.streak : 0;
}
