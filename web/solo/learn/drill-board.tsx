import type { ComponentChildren, VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { BoardView } from '../../board/board-view.tsx';
import { preferences } from '../../core/storage/preferences.ts';
import { learnText as text } from '../../core/text/learn.ts';
import { Button } from '../../core/ui/button.tsx';
import { Controls } from '../../game/play/controls.tsx';
import { DrillModel } from './drill-model.ts';
import { DRILLS, type DrillName } from './drills.ts';

/** One coin to pocket, set up again after every try. Its children lead on to whatever comes next. */
export function DrillBoard({ name, children }: { name: DrillName; children: ComponentChildren }): VNode {
  const drill = DRILLS[name];
  const model = useMemo(() => new DrillModel(drill), [drill]);
  const playback = model.playback.value;
  const result = playback ? null : model.result.value;
  return (
    <div class="drill">
      <p>{text.drills[name].text}</p>
      <div class="drill-stage">
        <BoardView
          label={text.drills[name].board}
          table={drill.table}
          pieces={drill.pieces}
          input={model.input.value}
          aim={model.aim}
          fine={model.fine}
          firstAim={{ placement: drill.solution.placement, angle: 0, power: 0 }}
          playback={playback}
          onShot={() => model.commit()}
          onPlayed={() => model.rest()}
        />
        <div class="drill-result" role="status">
          {result && <p class={result === 'potted' ? 'potted' : undefined}>{text.attempts[result]}</p>}
        </div>
      </div>
      {(preferences.precision.value || preferences.lineUp.value) && <Controls model={model} />}
      <div class="row fill">
        <Button icon="eye" onClick={() => model.show()}>
          {text.showMe}
        </Button>
        {children}
      </div>
    </div>
  );
}
