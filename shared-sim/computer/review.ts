// Goes through a finished match for its best shots and its costliest misses. Everything it says is counted from shots
// played in the real physics.
import { QUEEN } from '../engine/physics/units.ts';
import { isCoin, ownsColours, teamOf, teamOfCoin } from '../engine/rules/teams.ts';
import { applyAction } from '../match/match.ts';
import type { Action, Match, Outcome, Shot, Step } from '../types.ts';
import { chooseAction, planShot } from './choose.ts';
import { MOST_REHEARSALS, rehearsal } from './hand.ts';
import { judgeFor } from './judge.ts';
import { SKILLS } from './levels.ts';
import { computerSeed, Random } from './random.ts';

type BestShot = { seq: number; timesInTen: number; asGoodAsMaster: boolean };
/** `timesInTen` is for the pot that was there to be played. */
type Miss = { seq: number; timesInTen: number };
export type Review = { best: BestShot[]; misses: Miss[] };

/** The steady hand: its aim errs by 0.45° and its power by 2%. */
const STEADY = SKILLS.hard;
const PICKS_A_TEAM = 2;
/** In coins. Two shots nearer than this in worth are as good as each other. */
const AS_GOOD = 0.1;
/** A miss is worth pointing out only if the pot that was on drops at least this often. */
const FAIR_CHANCE = 5;

function potted({ own, pocketed, foul }: Outcome): boolean {
  return foul === null && (own > 0 || pocketed.includes(QUEEN));
}

function worthOf(before: Match, action: Action): number {
  const played = applyAction(before, action);
  return played.ok ? judgeFor(before, SKILLS.master)(played.match, played.outcome) : Number.NEGATIVE_INFINITY;
}

/** Whether what was played left its side as well off as another action would have. */
export function isAsGood({ before, action }: Step, rival: Action): boolean {
  return worthOf(before, action) >= worthOf(before, rival) - AS_GOOD;
}

/** How a shot fares over the steady hand's typical errors. */
function withSteadyHand(before: Match, shot: Shot): { timesInTen: number; worth: number } {
  const judge = judgeFor(before, SKILLS.master);
  let [pots, worth] = [0, 0];
  for (let index = 0; index < MOST_REHEARSALS; index++) {
    const played = applyAction(before, { seat: before.turn, type: 'shot', ...rehearsal(shot, STEADY, index) });
    if (!played.ok) continue;
    pots += Number(potted(played.outcome));
    worth += judge(played.match, played.outcome);
  }
  return { timesInTen: Math.round((10 * pots) / MOST_REHEARSALS), worth: worth / MOST_REHEARSALS };
}

type Candidate = { step: Step; timesInTen: number; rank: number };

function topOfEachTeam(candidates: Candidate[]): Candidate[] {
  const ranked = [...candidates].sort((a, b) => b.rank - a.rank);
  const ofTeam = (team: number): Candidate[] => ranked.filter(({ step }) => teamOf(step.action.seat) === team);
  return [0, 1]
    .flatMap((team) => ofTeam(team).slice(0, PICKS_A_TEAM))
    .sort((a, b) => a.step.after.seq - b.step.after.seq);
}

/** `onProgress` hears the share that is done. A break is luck, and is left out. */
export function reviewMatch(steps: Step[], onProgress: (share: number) => void = () => {}): Review {
  const pots: Candidate[] = [];
  const misses: Candidate[] = [];
  for (const [index, step] of steps.entries()) {
    const { before, action, outcome } = step;
    onProgress(index / steps.length);
    if (action.type !== 'shot' || !before.broken) continue;
    const worth = worthOf(before, action);
    if (potted(outcome)) {
      const { timesInTen } = withSteadyHand(before, action);
      // Each piece counts, and a hard pot counts for more. Ending a board does not make an easy one good.
      const pieces = outcome.own + Number(outcome.pocketed.includes(QUEEN));
      if (worth > 0) pots.push({ step, timesInTen, rank: pieces - timesInTen / 10 });
    } else {
      const open = withSteadyHand(before, planShot(before, STEADY, new Random(computerSeed(before))));
      const cost = open.worth - worth;
      if (open.timesInTen >= FAIR_CHANCE && cost > AS_GOOD)
        misses.push({ step, timesInTen: open.timesInTen, rank: cost });
    }
  }
  const matchesMaster = (step: Step): boolean =>
    isAsGood(step, chooseAction(step.before, 'master', computerSeed(step.before)));
  return {
    best: topOfEachTeam(pots).map(({ step, timesInTen }) => ({
      seq: step.after.seq,
      timesInTen,
      asGoodAsMaster: matchesMaster(step),
    })),
    misses: topOfEachTeam(misses).map(({ step, timesInTen }) => ({ seq: step.after.seq, timesInTen })),
  };
}

/** How far team 0 was ahead on its board once a step was over: in coins left to pocket, or in freestyle's points. */
export function leadAfter({ before, after, outcome }: Step): number {
  if (!ownsColours(before.setup.rules)) {
    // The next board's totals start again, so the last shot is given the lead before it.
    const { points } = after.boardNumber === before.boardNumber ? after : before;
    return points[0] - points[1];
  }
  const left = [...before.pieces.filter(({ id }) => !outcome.pocketed.includes(id)), ...outcome.returned];
  return left
    .filter(({ id }) => isCoin(id))
    .reduce((lead, { id }) => lead + (teamOfCoin(before, id) === 0 ? -1 : 1), 0);
}
