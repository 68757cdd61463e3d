import type { ComponentChildren, VNode } from 'preact';
import { BoardView } from '../../board/board-view.tsx';
import { preferences } from '../../core/storage/preferences.ts';
import { Controls } from '../../game/play/controls.tsx';
import type { DrillModel } from './drill-model.ts';

type Props = { model: DrillModel<unknown>; label: string; children: ComponentChildren };

/** A drill's board, with the controls that the player prefers. Its children say how the last try went. */
export function DrillStage({ model, label, children }: Props): VNode {
  const { table, pieces, side, shot } = model.example;
  const hasControls = preferences.precision.value || preferences.lineUp.value;
  // With controls, the next try is a correction of the last. A pull always starts afresh.
  const firstAim = (hasControls && model.lastAim.value) || { placement: shot.placement, angle: 0, power: 0 };
  return (
    <>
      <div class="drill-stage">
        <BoardView
          label={label}
          table={table}
          pieces={pieces}
          view={side}
          input={model.input.value}
          aim={model.aim}
          fine={model.fine}
          firstAim={firstAim}
          playback={model.playback.value}
          onShot={() => model.commit()}
          onPlayed={() => model.rest()}
        />
        <div class="drill-result" role="status">
          {children}
        </div>
      </div>
      {hasControls && <Controls model={model} />}
    </>
  );
}
