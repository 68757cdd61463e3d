import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { Step } from '../../../shared-sim/index.ts';
import { replayText as text } from '../../core/text/replay.ts';
import { Button } from '../../core/ui/button.tsx';
import { Name } from '../../core/ui/name.tsx';
import { Section } from '../../core/ui/screen.tsx';
import type { Cast } from './cast.ts';
import { shotsIn } from './numbering.ts';
import { marksOf, ScrubberLegend } from './scrubber.tsx';
import { valuesOf } from './shot-values.ts';

/** Only one page is in the document, so that seeking costs the same however long the match. */
const PAGE_SIZE = 10;

const pageOf = (shot: number): number => Math.floor(Math.max(shot - 1, 0) / PAGE_SIZE);

function ShotSummary({ step, number, cast }: { step: Step; number: number; cast: Cast }): VNode {
  const { action } = step;
  return (
    <>
      <span class={`shot-number ${marksOf(step)}`}>{action.type === 'shot' ? number : '–'}</span>
      <span class="shot-words">
        <span class="user-text">{cast.verdict(step)}</span>
        <span class="field-hint">
          <Name>{cast.names[action.seat]}</Name>
          {action.type === 'shot' && Object.values(valuesOf(action)).map((value) => <span key={value}>{value}</span>)}
        </span>
      </span>
    </>
  );
}

type ShotListProps = { steps: Step[]; shot: number; cast: Cast; onPick(shot: number): void };

export function ShotList({ steps, shot, cast, onPick }: ShotListProps): VNode {
  const [browsed, setBrowsed] = useState<number | null>(null);
  useEffect(() => setBrowsed(null), [shot]);
  const page = browsed ?? pageOf(shot);
  const first = page * PAGE_SIZE;
  const summaries = useMemo(
    () =>
      steps
        .slice(first, first + PAGE_SIZE)
        .map((step) => <ShotSummary key={step.hash} step={step} number={shotsIn(steps, step.after.seq)} cast={cast} />),
    [steps, first, cast],
  );
  return (
    <Section title={text.shots} plain>
      <ScrubberLegend />
      <ol class="plain-list card shot-list">
        {summaries.map((summary, index) => (
          <li key={index}>
            <button type="button" aria-current={first + index + 1 === shot} onClick={() => onPick(first + index + 1)}>
              {summary}
            </button>
          </li>
        ))}
      </ol>
      {steps.length > PAGE_SIZE && (
        <div class="row fill">
          <Button disabled={page === 0} onClick={() => setBrowsed(page - 1)}>
            {text.earlier}
          </Button>
          <Button disabled={page === pageOf(steps.length)} onClick={() => setBrowsed(page + 1)}>
            {text.later}
          </Button>
        </div>
      )}
    </Section>
  );
}
