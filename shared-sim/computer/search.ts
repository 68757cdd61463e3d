// Finds the shot that does best on average, given the hand that will play it. Many shots get a rehearsal or a few, and
// the better they do the more they get.

import { applyAction } from '../match/match.ts';
import type { Match, Shot } from '../types.ts';
import { variation } from './candidates.ts';
import { MOST_REHEARSALS, rehearsal } from './hand.ts';
import type { Judge } from './judge.ts';
import type { Skill } from './levels.ts';
import type { Random } from './random.ts';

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

/** A shot, and its mean worth over its rehearsals. */
export type Plan = { shot: Shot; worth: number };

type Trial = { shot: Shot; rehearsals: number; total: number };

/** The shots still in the running, best first. All have had the same rehearsals, under the match's own rules. */
class Shortlist {
  rehearsals: number;
  simulations = 0;
  private trials: Trial[] = [];
  private readonly match: Match;
  private readonly skill: Skill;
  private readonly judge: Judge;

  constructor(match: Match, skill: Skill, judge: Judge) {
    this.match = match;
    this.skill = skill;
    this.judge = judge;
    this.rehearsals = skill.firstRehearsals;
  }

  add(shots: Shot[]): void {
    for (const shot of shots) this.trials.push({ shot, rehearsals: 0, total: 0 });
    this.rank();
  }

  /** Keeps as many of the best as `allowance` simulations can bring up to a number of rehearsals, if that is two or more. */
  narrow(rehearsals: number, allowance: number): void {
    if (rehearsals <= this.rehearsals) return;
    const kept = Math.floor(allowance / (rehearsals - this.rehearsals));
    if (kept < 2) return;
    this.trials = this.trials.slice(0, kept);
    this.rehearsals = rehearsals;
    this.rank();
  }

  best(count: number): Plan[] {
    return this.trials.slice(0, count).map(({ shot, total }) => ({ shot, worth: total / this.rehearsals }));
  }

  private rank(): void {
    for (const trial of this.trials) {
      while (trial.rehearsals < this.rehearsals) {
        trial.total += this.worthOf(rehearsal(trial.shot, this.skill, trial.rehearsals++));
      }
    }
    // Sorting is stable, so of equal shots the one proposed first stays ahead.
    this.trials.sort((a, b) => b.total - a.total);
  }

  private worthOf({ placement, angle, power }: Shot): number {
    this.simulations++;
    const played = applyAction(this.match, { seat: this.match.turn, type: 'shot', placement, angle, power });
    if (!played.ok) throw new RangeError(played.message);
    return this.judge(played.match, played.outcome);
  }
}
