import { applyAction } from '../match/match.ts';
import type { Match, Shot } from '../types.ts';
import { rehearsal } from './hand.ts';
import type { Judge } from './judge.ts';
import type { Skill } from './levels.ts';

/** A shot, and its mean worth over its rehearsals. */
export type Plan = { shot: Shot; worth: number };

type Trial = { shot: Shot; rehearsals: number; total: number };

/** The shots still in the running, best first. All have had the same rehearsals, under the match's own rules. */
export class Shortlist {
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
