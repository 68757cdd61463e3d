import type { ComponentChildren, VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { preferences } from '../../core/storage/preferences.ts';
import { learnText as text } from '../../core/text/learn.ts';
import { Button } from '../../core/ui/button.tsx';
import { DrillModel } from './drill-model.ts';
import { DrillStage } from './drill-stage.tsx';
import { type Attempt, DRILLS, type DrillName, judgeAttempt } from './drills.ts';

const TEACH_PULLING: DrillName[] = ['straight', 'fine'];

/** One coin to pocket, set up again after every try. Its children lead on to whatever comes next. */
export function DrillBoard({ name, children }: { name: DrillName; children: ComponentChildren }): VNode {
  const drill = DRILLS[name];
  const model = useMemo(() => {
    const example = { table: drill.table, pieces: drill.pieces, side: 0, shot: drill.solution } as const;
    return new DrillModel<Attempt | 'shown'>(example, (shot) => judgeAttempt(drill, shot));
  }, [drill]);
  const result = model.result.value;
  return (
    <div class="drill">
      <p>{preferences.precision.value && TEACH_PULLING.includes(name) ? text.typed : text.drills[name].text}</p>
      <DrillStage model={model} label={text.drills[name].board}>
        {result && <p class={result === 'potted' ? 'potted' : undefined}>{text.attempts[result]}</p>}
      </DrillStage>
      <div class="row fill">
        <Button icon="eye" onClick={() => model.show('shown')}>
          {text.showMe}
        </Button>
        {children}
      </div>
    </div>
  );
}
