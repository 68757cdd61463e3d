import './outcome.css';
import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Outcome } from '../../../shared-sim/index.ts';
import { type GreatKind, type Step, type Team, teamOf } from '../../../shared-sim/internal.ts';
import { playSound } from '../../board/sound.ts';
import { preferences } from '../../core/storage/preferences.ts';
import { playText } from '../../core/text/play.ts';
import { shotText } from '../../core/text/shots.ts';
import { together } from '../../core/text/values.ts';
import { Button } from '../../core/ui/button.tsx';
import { Icon } from '../../core/ui/icon.tsx';
import type { PlayModel, PlayPart } from './model.ts';
import { RESULT_SHOWN_MS } from './presenter.ts';
import { teamScoreOf } from './team-scores.ts';
import { usePageVisible } from './visibility.ts';

const text = playText.result;

function winnerOf({ after, outcome }: Step): Team | null {
  return (after.result ?? outcome.board)?.winner ?? null;
}

function title({ you, names }: PlayModel, step: Step): string {
  const { after } = step;
  const winner = winnerOf(step);
  if (winner === null) return after.result ? text.noWinner : text.reracked;
  if (after.setup.rules === 'practice') return text.cleared;
  if (you.value !== null && teamOf(you.value) === winner) return after.result ? text.youWinMatch : text.youWinBoard;
  const team = together(teamScoreOf(after, winner).seats.map((seat) => names.value[seat] ?? ''));
  return after.result ? text.winsMatch({ team }) : text.winsBoard({ team });
}

/** The count that this step moved, the viewer's first. */
function describeScore({ before, after }: Step, viewer: Team): string | null {
  const { rules, format } = after.setup;
  if (rules === 'practice') return text.shots({ shots: after.points[0] });
  if (format === 'one-board' && rules !== 'freestyle') return null;
  const gameEnded = after.games.some((games, team) => games !== before.games[team]);
  const unit = gameEnded ? 'games' : format === 'best-of-three' ? 'boards' : 'points';
  return text.standing[unit]({ ours: after[unit][viewer], theirs: after[unit][1 - viewer] });
}

/** The result of a board or a match, over its last position. It waits while the tab is hidden, so that it is seen. */
export function ResultCard({ model, step }: PlayPart & { step: Step }): VNode {
  const { presenter, session } = model;
  const visible = usePageVisible();
  const winner = winnerOf(step);
  const won = session.controlled.value.some((seat) => teamOf(seat) === winner);
  useEffect(() => {
    if (!visible) return undefined;
    if (won && preferences.sound.peek()) playSound('win');
    const timer = setTimeout(() => presenter.advance(), RESULT_SHOWN_MS);
    return () => clearTimeout(timer);
  }, [visible, step]);

  const score = describeScore(step, teamOf(session.viewpoint.value));
  return (
    <div class={`result-card ${won ? 'won' : ''}`} data-no-pull>
      <Icon name={winner === null ? 'again' : won ? 'trophy' : 'flag'} />
      <h2>{title(model, step)}</h2>
      {score && <p>{score}</p>}
      <Button size="small" onClick={() => presenter.advance()}>
        {playText.continue}
      </Button>
    </div>
  );
}

function calloutFor({ board, foul, queen, own }: Outcome, great?: GreatKind): string | null {
  const { callouts } = playText;
  if (board) return null;
  if (foul) return callouts.foul;
  // That the queen needs a cover matters more than how she went down.
  if (great && queen !== 'pending') return shotText.kinds[great].name;
  if (queen) return callouts.queen[queen];
  return own > 1 ? callouts.several({ coins: own }) : null;
}

/** A word on the board, where the eyes are, after a notable shot. The sentence below says the same in full. */
export function Callout({ model }: PlayPart): VNode | null {
  const described = model.presenter.described.value;
  // Only a step that has just been played gets one: not the one that a reload or an undo lands on.
  const played = useRef(new WeakSet<object>()).current;
  const step = model.presenter.step.value;
  if (step) played.add(step);
  const words = described && played.has(described) && calloutFor(described.outcome, model.great.value);
  if (!words) return null;
  return (
    <span
      key={described.after.seq}
      class={`callout ${described.outcome.foul ? 'foul' : ''}`}
      data-words={words}
      onAnimationEnd={() => played.delete(described)}
    />
  );
}
