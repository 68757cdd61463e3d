// What is sent and stored, drawn from the run's seed.

import type { Action, Match, MatchRecord } from '../../../shared-sim/index.ts';
import { makeRecord } from '../../../shared-sim/index.ts';
import { act, racked } from '../../../shared-sim/match/testing/scenes.ts';
import { blindShot, type Random } from '../../traffic.ts';
import { choose } from '../computer/portable.ts';

const SYLLABLES = ['ka ri sha lo ben mé', 'मी ना क्षि रा जू', 'க ண் ணா மு த்து', 'র বী ন্দ্র শে', 'سل مى عا ئِ شة'].map(
  (script) => script.split(' '),
);

export function word(random: Random): string {
  const script = SYLLABLES[random(SYLLABLES.length)];
  return Array.from({ length: 2 + random(2) }, () => script[random(script.length)]).join('');
}

export const words = (random: Random, count: number): string =>
  Array.from({ length: count }, () => word(random)).join(' ');

/** As a club's spreadsheet would save it. */
export function listOf(random: Random, count: number): string {
  const rows = Array.from({ length: count }, (_, row) => `${row + 1},${words(random, 2)},member${row}@example.test`);
  return ['No.,Name,Email', ...rows].join('\r\n');
}

/** Plays on until the match ends, or has this many actions more. */
export function actionsFrom(start: Match, next: (state: Match) => Action, most = Number.POSITIVE_INFINITY): Action[] {
  const actions: Action[] = [];
  for (
    let state = start;
    !state.result && actions.length < most;
    state = act(state, actions[actions.length - 1]).after
  ) {
    actions.push(next(state));
  }
  return actions;
}

/** A blind shot that does not end the match. */
export function idleShot(state: Match, random: Random): Action {
  for (;;) {
    const action: Action = { type: 'shot', seat: state.turn, ...blindShot(state, random) };
    if (!act(state, action).after.result) return action;
  }
}

/** A win against the Easy computer, in which the player first passes so many times. */
export function computerWin(random: Random, passes: number): MatchRecord {
  for (;;) {
    const start = racked({ rules: 'casual', seed: random(2 ** 31) });
    const actions = actionsFrom(start, (state) => {
      if (state.turn === 1) return choose(state, 'easy');
      return state.seq < 2 * passes ? { type: 'pass', seat: 0 } : choose(state, 'hard');
    });
    const end = actions.reduce((state, action) => act(state, action).after, start);
    if (end.result?.winner === 0) return makeRecord(start.setup, actions);
  }
}
