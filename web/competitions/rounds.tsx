import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { competitionText as text } from '../core/text/competitions.ts';
import { momentOf } from '../core/text/values.ts';
import { IconButton } from '../core/ui/button.tsx';
import { Section } from '../core/ui/screen.tsx';
import { Bracket } from './bracket.tsx';
import { FixtureCard, type PickProps } from './fixture-card.tsx';
import { currentRound, type Fixture, roundName, tableRounds } from './shown.ts';

export function FixtureGrid({ fixtures, ...props }: PickProps & { fixtures: Fixture[] }): VNode {
  return (
    <ul class="plain-list fixture-grid">
      {fixtures.map((fixture) => (
        <li key={fixture.number}>
          <FixtureCard {...props} fixture={fixture} />
        </li>
      ))}
    </ul>
  );
}

/** A round at a time, which follows the play until the reader picks one. `tools` gives what can be done to a round. */
export function Rounds({ tools, ...props }: PickProps & { tools?(round: number): ComponentChildren }): VNode {
  const { view } = props;
  const [picked, setPicked] = useState<number>();
  const round = picked ?? currentRound(view);
  const isLeague = round <= tableRounds(view);
  return (
    <Section title={isLeague ? text.fixture.title : text.fixture.bracket} plain>
      <div class="round-picker">
        <IconButton icon="back" label={text.earlier} disabled={round === 1} onClick={() => setPicked(round - 1)} />
        <p aria-live="polite">
          <strong>{roundName(view, round)}</strong>
          {!view.endedAt && (
            <span class="field-hint">{text.finishBy({ time: momentOf(view.rounds[round - 1].finishBy) })}</span>
          )}
        </p>
        <IconButton
          icon="forward"
          label={text.later}
          disabled={round === view.rounds.length}
          onClick={() => setPicked(round + 1)}
        />
      </div>
      {tools?.(round)}
      {isLeague ? (
        <FixtureGrid {...props} fixtures={view.fixtures.filter((fixture) => fixture.round === round)} />
      ) : (
        <Bracket {...props} from={round} columns={2} />
      )}
    </Section>
  );
}
