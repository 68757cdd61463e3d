// Which kind of shot to look for: a break, an attack, or a safety.
import { nextSeat } from '../match/seats.ts';
import type { Match, Piece, Shot } from '../types.ts';
import { budgetFor } from './budget.ts';
import { attackingShots, breakShots, safetyShots } from './candidates.ts';
import { judgeFor } from './judge.ts';
import type { Skill } from './levels.ts';
import { bestChance } from './outlook.ts';
import type { Random } from './random.ts';
import { type Goal, search } from './search.ts';
import type { Plan } from './shortlist.ts';
import { type View, viewFrom } from './view.ts';

/** The share of the budget that is held back in case nothing is on. */
const SAFETY_SHARE = 0.3;
/** No safety would be worth more than this. */
const WORTH_ATTACKING = 0.5;

/** The shot that the seat in turn means to play. */
export function planShot(match: Match, skill: Skill, random: Random): Shot {
  const view = viewFrom(match, match.turn);
  const judge = judgeFor(match, skill);
  const best = (share: number, propose: Goal['propose']): Plan =>
    search(match, skill, { propose, judge, budget: share * budgetFor(match, skill) }, random);
  if (!match.broken) return best(1, (count) => breakShots(view, count, random)).shot;

  const threat = threatSeen(match, skill, view);
  const attack = best(threat ? 1 - SAFETY_SHARE : 1, (count) => attackingShots(view, count, random));
  if (!threat || attack.worth > WORTH_ATTACKING) return attack.shot;
  const safety = best(SAFETY_SHARE, (count) => safetyShots(view, threat, count, random));
  return (safety.worth > attack.worth ? safety : attack).shot;
}

/** The next player's easiest coin, if there is another player and this one thinks of that. */
function threatSeen(match: Match, { difficulty, foresight }: Skill, view: View): Piece | undefined {
  const { seats } = match.setup;
  if (seats === 1 || foresight === 0) return undefined;
  const { coin } = bestChance(difficulty, match, nextSeat(match.turn, seats));
  return view.pieces.find(({ id }) => id === coin?.id);
}
