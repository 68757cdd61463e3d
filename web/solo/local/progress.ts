import type { Level } from '../../../shared-sim/index.ts';
import { countOf, fieldsOf, oneOf } from '../../core/storage/revive.ts';
import { storedSignal } from '../../core/storage/store.ts';

/** Weakest first. The computer's own list would bring its tables into the first script. */
export const LEVELS: readonly Level[] = ['easy', 'medium', 'hard', 'master'];
const RUN_TO_CHANGE_LEVEL = 2;

/** The figures on Home. */
export type PlayerRecord = { wins: number; losses: number; bestStreak: number; coinsPotted: number };

/** What this device remembers of finished games. */
type Progress = PlayerRecord & {
  /** Wins in a row, up to now. */
  streak: number;
  /** The level that the computer has adapted to. */
  level: Level;
  /** Games in a row at that level: positive if won, negative if lost. */
  run: number;
  /** With the full rack on the standard table. */
  practiceBest: number | null;
  /** With any other, by table and coins, as in "family 5". */
  otherBests: Record<string, unknown>;
  /** Whether the last practice board set a best, and did not merely equal one. */
  beatBest: boolean;
  /** The id of the last game counted, so that two tabs that both see it end count it once. */
  counted: string | null;
};

export function reviveProgress(value: unknown): Progress {
  const saved = fieldsOf(value);
  return {
    wins: countOf(saved.wins),
    losses: countOf(saved.losses),
    bestStreak: countOf(saved.bestStreak),
    coinsPotted: countOf(saved.coinsPotted),
    streak: countOf(saved.streak),
    level: oneOf(LEVELS, saved.level) ?? 'medium',
    run: Number.isInteger(saved.run) ? (saved.run as number) : 0,
    practiceBest: countOf(saved.practiceBest) || null,
    otherBests: fieldsOf(saved.otherBests),
    beatBest: saved.beatBest === true,
    counted: typeof saved.counted === 'string' ? saved.counted : null,
  };
}

export const progress = storedSignal({ key: 'progress', version: 1, revive: reviveProgress });

function adapt({ level, run }: Progress, won: boolean): Pick<Progress, 'level' | 'run'> {
  const direction = won ? 1 : -1;
  const longer = Math.sign(run) === direction ? run + direction : direction;
  if (Math.abs(longer) < RUN_TO_CHANGE_LEVEL) return { level, run: longer };
  return { level: LEVELS[LEVELS.indexOf(level) + direction] ?? level, run: 0 };
}

/** A game at a level picked by hand counts in the record, but leaves the adapted level alone. */
export function afterComputerGame(
  before: Progress,
  { won, coinsPotted, adaptive }: { won: boolean; coinsPotted: number; adaptive: boolean },
): Progress {
  const streak = won ? before.streak + 1 : 0;
  return {
    ...before,
    ...(adaptive && adapt(before, won)),
    wins: before.wins + Number(won),
    losses: before.losses + Number(!won),
    streak,
    bestStreak: Math.max(before.bestStreak, streak),
    coinsPotted: before.coinsPotted + coinsPotted,
  };
}

type Rack = { table?: string; coins?: number };

const nameOf = ({ table = 'standard', coins = 9 }: Rack): string => `${table} ${coins}`;
const isUsual = (rack: Rack): boolean => nameOf(rack) === nameOf({});

/** Each table and rack has a best of its own. */
export function bestWith({ practiceBest, otherBests }: Progress, rack: Rack): number | null {
  return isUsual(rack) ? practiceBest : countOf(otherBests[nameOf(rack)]) || null;
}

export function afterPractice(before: Progress, score: number, rack: Rack = {}): Progress {
  if (score >= (bestWith(before, rack) ?? Infinity)) return { ...before, beatBest: false };
  if (isUsual(rack)) return { ...before, beatBest: true, practiceBest: score };
  return { ...before, beatBest: true, otherBests: { ...before.otherBests, [nameOf(rack)]: score } };
}
