import { legalPlacements } from '../match/baseline.ts';
import { applyAction } from '../match/match.ts';
import { draw } from '../match/mix.ts';
import { automaticPlacement } from '../match/ring.ts';
import { sideOf } from '../match/seats.ts';
import { strikerStart, turned } from '../physics/frame.ts';
import type { Action, Level, Match, Outcome } from '../types.ts';

const TRIES: Record<Level, number> = { easy: 12, medium: 40, hard: 120, master: 400 };

/** Tries seeded shots at the pieces, and plays the best of them. */
export function chooseAction(match: Match, level: Level, seed: number): Action {
  if (match.expects === 'place') return automaticPlacement(match);
  let draws = match.seq * 4096;
  const random = (count: number): number => draw(seed, draws++, count);
  const ranges = legalPlacements(match);
  let best: Action = { seat: match.turn, type: 'pass' };
  let bestWorth = Number.NEGATIVE_INFINITY;
  for (let tried = 0; tried < TRIES[level] && !match.result; tried++) {
    const { from, to } = ranges[random(ranges.length)];
    const placement = from + random(to - from + 1);
    const target = turned(match.pieces[random(match.pieces.length)], -sideOf(match.turn, match.setup.seats));
    const striker = strikerStart(0, placement);
    const bearing = (Math.atan2(target.x - striker.x, target.y - striker.y) * 180_000) / Math.PI;
    const angle = Math.max(-180_000, Math.min(180_000, Math.round(bearing) + random(8001) - 4000));
    const action: Action = { seat: match.turn, type: 'shot', placement, angle, power: 5000 + random(5001) };
    const played = applyAction(match, action);
    if (played.ok && worth(played.outcome) > bestWorth) [best, bestWorth] = [action, worth(played.outcome)];
  }
  return best;
}

function worth({ verdict, foul, own, their, queen, lastCoins }: Outcome): number {
  if (verdict === 'board_won') return 100;
  if (verdict === 'board_lost') return -100;
  return foul ? -10 : 2 * (own - lastCoins.length) - their + (queen === 'covered' || queen === 'pending' ? 3 : 0);
}
