import { matchFault } from '../match/check-match.ts';
import type { Action, Level, Match, Shot } from '../types.ts';
import { placeDue } from './dues.ts';
import { stroke } from './hand.ts';
import { LEVELS, SKILLS, type Skill } from './levels.ts';
import { planShot } from './plan.ts';
import { Random } from './random.ts';
import { viewFrom } from './view.ts';

/**
 * The computer's action for the seat in turn. The same arguments give the same action on every JavaScript engine.
 * A finished match has no legal action, and gets a pass.
 * @throws RangeError if there is no such level, or the match is damaged.
 */
export function chooseAction(match: Match, level: Level, seed: number): Action {
  if (!LEVELS.includes(level)) throw new RangeError(`The level must be one of ${LEVELS.join(', ')}.`);
  const fault = matchFault(match);
  if (fault) throw new RangeError(fault.message);
  const pass: Action = { seat: match.turn, type: 'pass' };
  if (match.result) return pass;

  const skill = SKILLS[level];
  // A caller that keeps one seed for a whole match must not get the same error on every shot.
  const random = new Random(seed).fork(match.seq);
  if (match.placing) return placeDue(match, match.placing.coins[0], skill, random);
  const { targets, baseline } = viewFrom(match, match.turn);
  if (targets.length === 0 || baseline.length === 0) return pass; // only in a state that has been edited
  return { seat: match.turn, type: 'shot', ...attemptShot(match, skill, random).played };
}

/** The error is drawn apart from the search, which so cannot know it and allow for it. */
export function attemptShot(match: Match, skill: Skill, random: Random): { meant: Shot; played: Shot } {
  const meant = planShot(match, skill, random.fork());
  return { meant, played: stroke(meant, skill, random) };
}
