import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { QUEEN, type Step } from '../../../shared-sim/internal.ts';
import { replayText as text } from '../../core/text/replay.ts';
import { positionIn } from './numbering.ts';

/** Each kind has a shape and a height of its own, so that none is told by colour alone. */
const MARKS = {
  board: { stroke: 'V22', top: 2, isAt: ({ outcome }: Step): boolean => outcome.board !== null },
  queen: { stroke: 'v.01', top: 4, isAt: ({ outcome }: Step): boolean => outcome.pocketed.includes(QUEEN) },
  foul: { stroke: 'v6', top: 17, isAt: ({ outcome }: Step): boolean => outcome.foul !== null },
};
const KINDS = Object.keys(MARKS) as (keyof typeof MARKS)[];

/** The classes that mark a step in the shot list as it is marked on the scrubber. */
export function marksOf(step: Step): string {
  return KINDS.filter((kind) => MARKS[kind].isAt(step))
    .map((kind) => `at-${kind}`)
    .join(' ');
}

function Marks({ steps }: { steps: Step[] }): VNode {
  return (
    <svg class="scrubber-marks" viewBox={`0 0 ${steps.length || 1} 24`} preserveAspectRatio="none" aria-hidden="true">
      {KINDS.map((kind) => {
        const { top, stroke, isAt } = MARKS[kind];
        const path = steps.map((step, index) => (isAt(step) ? `M${index + 1} ${top}${stroke}` : '')).join('');
        return <path key={kind} class={`at-${kind}`} d={path} />;
      })}
    </svg>
  );
}

export function Scrubber({ steps, shot, onSeek }: { steps: Step[]; shot: number; onSeek(shot: number): void }): VNode {
  const marks = useMemo(() => <Marks steps={steps} />, [steps]);
  return (
    <div class="scrubber">
      {marks}
      <input
        type="range"
        min={0}
        max={steps.length}
        value={shot}
        aria-label={text.scrubber}
        aria-valuetext={positionIn(steps, shot)}
        onInput={(event) => onSeek(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}

export function ScrubberLegend(): VNode {
  return (
    <p class="scrubber-legend" aria-hidden="true">
      {KINDS.map((kind) => (
        <span key={kind} class={`at-${kind}`}>
          {text.marks[kind]}
        </span>
      ))}
    </p>
  );
}
