import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Shot } from '../../../shared-sim/index.ts';
import { BoardView } from '../../board/board-view.tsx';
import type { Playback, ShotInput } from '../../board/scene/types.ts';
import { learnText as text } from '../../core/text/learn.ts';
import { Button } from '../../core/ui/button.tsx';
import { type Attempt, DRILLS, type DrillName, judgeAttempt } from './drills.ts';

const INPUT: ShotInput = { type: 'shot', side: 0, guide: 'full' };

/** One coin to pocket, set up again after every try. Its children lead on to whatever comes next. */
export function DrillBoard({ name, children }: { name: DrillName; children: ComponentChildren }): VNode {
  const drill = DRILLS[name];
  const [attempt, setAttempt] = useState<{ playback: Playback | null; result: Attempt | 'shown' } | null>(null);
  const playback = attempt?.playback;

  function shoot(shot: Shot, result: Attempt | 'shown' = judgeAttempt(drill, shot)): void {
    setAttempt({ playback: { table: drill.table, pieces: drill.pieces, side: 0, shot }, result });
  }

  const result = playback ? undefined : attempt?.result;
  return (
    <div class="drill">
      <p>{text.drills[name].text}</p>
      <div class="drill-stage">
        <BoardView
          label={text.drills[name].board}
          table={drill.table}
          pieces={drill.pieces}
          input={playback ? null : INPUT}
          firstAim={{ placement: drill.solution.placement, angle: 0, power: 0 }}
          playback={playback}
          onShot={(shot) => shoot(shot)}
          onPlayed={() => setAttempt((now) => now && { ...now, playback: null })}
        />
        <div class="drill-result" role="status">
          {result && <p class={result === 'potted' ? 'potted' : undefined}>{text.attempts[result]}</p>}
        </div>
      </div>
      <div class="row fill">
        <Button icon="eye" onClick={() => shoot(drill.solution, 'shown')}>
          {text.showMe}
        </Button>
        {children}
      </div>
    </div>
  );
}
