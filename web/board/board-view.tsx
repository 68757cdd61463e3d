import './board.css';
import { type Signal, useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useEffect, useId, useLayoutEffect, useRef } from 'preact/hooks';
import type { Fine, Point } from '../../common/board/scene.ts';
import type { Shot } from '../../shared-sim/index.ts';
import { preferences } from '../core/storage/preferences.ts';
import { boardText } from '../core/text/play.ts';
import { Board, type BoardState } from './board.ts';
import type { BoardOptions } from './scene/types.ts';
import { prepareSound } from './sound.ts';

export type BoardViewProps = BoardOptions & {
  /** The accessible name. */
  label: string;
  /** No sound or vibration, whatever the preferences say. */
  silent?: boolean;
  /** The shot being lined up, for controls outside the board to read and write. */
  aim?: Signal<Shot>;
  /** Likewise the spot for a coin being placed. */
  spot?: Signal<Point>;
  /** Likewise what is being adjusted finely. */
  fine?: Signal<Fine>;
  /** Letting go of a pull leaves the shot lined up, even for a player who does not prefer that. */
  linesUp?: boolean;
};

function FineBadge({ fine }: { fine: Signal<Fine> }): VNode | null {
  return (
    fine.value && (
      <span class="board-fine" aria-hidden="true">
        {boardText.fine[fine.value]}
      </span>
    )
  );
}

/**
 * The board as a component: a square as wide as its parent, with the style, sound and way of shooting that the player
 * prefers. So one that takes shots needs `Controls` beside it.
 */
export function BoardView({ label, silent, ...options }: BoardViewProps): VNode {
  const root = useRef<HTMLDivElement>(null);
  const board = useRef<Board | null>(null);
  const ownAim = useSignal<Shot>({ placement: 0, angle: 0, power: 0 });
  const ownSpot = useSignal<Point>({ x: 0, y: 0 });
  const ownFine = useSignal<Fine>(null);
  const problem = useSignal<string | null>(null);
  const helpId = useId();

  const state: BoardState = {
    ...options,
    aim: options.aim ?? ownAim,
    spot: options.spot ?? ownSpot,
    fine: options.fine ?? ownFine,
    problem,
    linesUp: options.linesUp || preferences.lineUp.value,
    typed: preferences.precision.value,
    style: preferences.style.value,
    sound: !silent && preferences.sound.value,
    vibration: !silent && preferences.vibration.value,
  };
  useLayoutEffect(() => {
    if (board.current) board.current.update(state);
    else board.current = new Board(root.current as HTMLElement, state);
  });
  useLayoutEffect(() => () => board.current?.destroy(), []);
  useEffect(() => (state.sound ? prepareSound() : undefined), [state.sound]);

  // An application, so that a screen reader hands over its arrow and letter keys.
  const playable = options.onShot !== undefined;
  const semantics = playable
    ? ({ role: 'application', tabIndex: 0, 'aria-describedby': helpId, 'aria-label': label } as const)
    : ({ role: 'img', 'aria-label': label } as const);
  return (
    <div
      ref={root}
      class={`board ${playable ? 'playable' : ''} ${state.typed ? 'typed' : options.input ? 'asking' : ''}`}
      {...semantics}
    >
      <div class="board-stage">
        <canvas />
        <canvas />
      </div>
      {playable && (
        <>
          <p id={helpId} hidden>
            {boardText.keys[options.input?.type ?? 'shot']}
          </p>
          <FineBadge fine={state.fine} />
          <div class="board-problem" aria-live="assertive">
            {problem.value && <p>{problem.value}</p>}
          </div>
        </>
      )}
    </div>
  );
}
