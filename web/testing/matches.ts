import type { Action, Match, MatchRecord, Position, Setup, Shot, Step } from '../../shared-sim/internal.ts';
import { chooseAction, createMatch, makeRecord, takeStep } from '../../shared-sim/internal.ts';
import { LESSONS } from '../solo/learn/lessons.ts';

/** White's last coin, with the queen covered, and the shot that pockets it. */
export const ONE_SHOT_FROM_A_WIN: Position = LESSONS.win.position;
export const WINNING_SHOT: Shot = LESSONS.win.shots[0];

/** Rolls a little way backwards, and touches nothing. */
export const TAP: Shot = { placement: 0, angle: 180000, power: 0 };

export function matchOf(setup: Partial<Setup> = {}): Match {
  const created = createMatch({ rules: 'boards', seed: 7, ...setup });
  if (!created.ok) throw new Error(created.message);
  return created.match;
}

export const shotIn = (match: Match, shot: Shot): Action => ({ type: 'shot', seat: match.turn, ...shot });

export function stepFrom(before: Match, action: Action): Step | null {
  const taken = takeStep(before, action);
  return taken.ok ? taken.step : null;
}

/** Plays until the match ends or `pick` has no more to play. */
export function playOut(start: Match, pick: (match: Match) => Action | null): Step[] {
  const steps: Step[] = [];
  for (let match = start; !match.result; match = steps[steps.length - 1].after) {
    const action = pick(match);
    if (!action) break;
    const step = stepFrom(match, action);
    if (!step) throw new Error(`The rules refuse ${JSON.stringify(action)}`);
    steps.push(step);
  }
  return steps;
}

export function playedByComputer(start: Match, limit = Number.POSITIVE_INFINITY): Step[] {
  return playOut(start, (match) => (match.seq < limit ? chooseAction(match, 'hard', match.seq) : null));
}

export function recordOf(start: Match, steps: Step[], meta?: object): MatchRecord {
  return makeRecord(
    start.setup,
    steps.map(({ action, hash }) => ({ ...action, hash })),
    meta,
  );
}
