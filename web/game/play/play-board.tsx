import { untracked, useSignalEffect } from '@preact/signals';
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import { checkPlacement, sideOf } from '../../../shared-sim/internal.ts';
import { BoardView } from '../../board/board-view.tsx';
import { freePlacement } from '../../board/input/shooting.ts';
import type { BoardOptions } from '../../board/scene/types.ts';
import { preferences } from '../../core/storage/preferences.ts';
import { playText } from '../../core/text/play.ts';
import { Hint } from './hint.tsx';
import { focusBoard, type PlayModel, type PlayPart } from './model.ts';
import { Callout, ResultCard } from './outcome.tsx';

/** The striker of a seat that this device does not play: where its player is aiming, or waiting on the baseline. */
function useOtherStriker(model: PlayModel): BoardOptions['shownAim'] {
  const match = model.presenter.match.value;
  const waiting = model.presenter.phase.value === 'idle' && !model.input.value && !match.result && !match.placing;
  const aim = model.session.aim.value;
  const live = waiting && aim?.seat === match.turn ? aim : null;
  if (live && live.power > 0) model.noteAimSeen();
  return useMemo(() => {
    if (!waiting) return null;
    const shot = live ?? { placement: freePlacement((at) => checkPlacement(match, at).ok), angle: 0, power: 0 };
    return { side: sideOf(match.turn, match.setup.seats), shot };
  }, [waiting, live, match]);
}

/** The board, with whatever lies over it. */
export function PlayBoard({ model, overlay }: PlayPart & { overlay: ComponentChildren }): VNode {
  const { session, presenter } = model;
  const input = model.input.value;
  const match = presenter.match.value;
  const step = presenter.step.value;

  useSignalEffect(() => {
    if (model.input.value?.type !== 'shot') return;
    const aim = { ...model.aim.value, seat: session.timeline.shown.peek().turn };
    untracked(() => session.shareAim?.(aim));
  });
  // The keys work from the moment it is this player's turn, unless they are busy with something else.
  useLayoutEffect(() => {
    if (input && document.activeElement?.matches('body, h1, :disabled, .status-skip')) focusBoard();
  }, [input]);

  return (
    <div class="table-board">
      <div class="table-square">
        <BoardView
          label={playText.board}
          table={model.table}
          pieces={match.pieces}
          view={model.view.value}
          playback={presenter.playback.value}
          onPlayed={(playback) => playback === presenter.playback.peek() && presenter.advance()}
          shownAim={useOtherStriker(model)}
          input={input}
          question={match.seq}
          aim={model.aim}
          spot={model.spot}
          fine={model.fine}
          firstAim={model.firstAim.value}
          linesUp={model.linesUp.value}
          onShot={() => model.commit()}
          onPlace={() => model.commit()}
        />
        <Callout model={model} />
        <div class="table-overlay" data-no-pull>
          {overlay}
        </div>
        {input?.type === 'shot' &&
          !preferences.hintSeen.value &&
          !preferences.precision.value &&
          !model.firstAim.value && <Hint model={model} side={input.side} />}
        {step && presenter.phase.value === 'result' && <ResultCard model={model} step={step} />}
      </div>
    </div>
  );
}
