import type { Step } from '../../../shared-sim/index.ts';

export type Figures = {
  shots: number;
  /** Shots that pocketed a coin of the shooter's, or won the queen, with no foul. */
  pots: number;
  coins: number;
  /** The most pots in a row on one board. */
  longestRun: number;
  fouls: number;
};

/** How the seats for which `counts` holds have played. */
export function figuresOf(steps: Step[], counts: (seat: number) => boolean): Figures {
  const figures = { shots: 0, pots: 0, coins: 0, longestRun: 0, fouls: 0 };
  let run = 0;
  for (const { action, outcome } of steps) {
    if (action.type === 'shot' && counts(action.seat)) {
      const wonQueen = outcome.queen === 'pending' || outcome.queen === 'covered';
      const isPot = !outcome.foul && (outcome.own > 0 || wonQueen);
      run = isPot ? run + 1 : 0;
      figures.shots += 1;
      figures.pots += Number(isPot);
      figures.coins += isPot ? outcome.own : 0;
      figures.fouls += Number(outcome.foul !== null);
      figures.longestRun = Math.max(figures.longestRun, run);
    } else if (action.type !== 'place') {
      run = 0;
    }
    if (outcome.board) run = 0;
  }
  return figures;
}
