// Finds the shot that does best on average, given the hand that will play it. Many shots get a rehearsal or a few, and
// the better they do the more they get.
import type { Match, Shot } from '../types.ts';
import { variation } from './candidates.ts';
import { MOST_REHEARSALS } from './hand.ts';
import type { Judge } from './judge.ts';
import type { Skill } from './levels.ts';
import type { Random } from './random.ts';
import { type Plan, Shortlist } from './shortlist.ts';

// Shares of the budget. What they leave goes to the final rounds.
const CANDIDATES = 0.45;
const FIRST_CUT = 0.2;
const VARIATIONS = 0.12;

/** Rehearsals of each shot still in the running: after the first cut, and after each of the final rounds. */
const FIRST_CUT_REHEARSALS = 3;
const FINAL_ROUNDS = [7, 15, MOST_REHEARSALS];
/** How many of the best shots are varied. */
const LEADERS = 4;
/** In thousandths of a degree. A steady hand gains from a nudge to its aim too. */
const LEAST_SPREAD = 150;

/** Where shots come from, how to weigh what they do, and how many simulations to spend. */
export type Goal = { propose(count: number): Shot[]; judge: Judge; budget: number };

export function search(match: Match, skill: Skill, { propose, judge, budget }: Goal, random: Random): Plan {
  const list = new Shortlist(match, skill, judge);
  const affordable = (share: number): number => Math.floor((budget * share) / list.rehearsals);

  list.add(propose(affordable(CANDIDATES)));
  list.narrow(FIRST_CUT_REHEARSALS, budget * FIRST_CUT);

  const leaders = list.best(LEADERS).map(({ shot }) => shot);
  const spread = LEAST_SPREAD + skill.aimError / 2;
  list.add(Array.from({ length: affordable(VARIATIONS) }, () => variation(random.pick(leaders), spread, random)));

  FINAL_ROUNDS.forEach((rehearsals, round) => {
    list.narrow(rehearsals, (budget - list.simulations) / (FINAL_ROUNDS.length - round));
  });
  return list.best(1)[0];
}
