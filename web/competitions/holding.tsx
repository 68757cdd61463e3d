import type { VNode } from 'preact';
import { client } from '../account/identity.ts';
import { competitionText as text } from '../core/text/competitions.ts';
import { Name } from '../core/ui/name.tsx';
import { Section } from '../core/ui/screen.tsx';
import type { PickProps } from './fixture-card.tsx';
import { duration, longestWaits, nameOf } from './shown.ts';

const MOST_LISTED = 5;

/** Who is holding things up, the longest wait first. */
export function Holding({ view, onPick }: PickProps): VNode | null {
  const waits = longestWaits(view, client.serverNow());
  if (waits.length === 0) return null;
  const Row = onPick ? 'button' : 'div';
  return (
    <Section title={text.holding} plain>
      <ol class="plain-list card entrant-list">
        {waits.slice(0, MOST_LISTED).map(({ id, fixture, seconds }) => (
          <li key={`${fixture.number} ${id}`}>
            <Row class="entrant fixture-side" onClick={onPick && (() => onPick(fixture))}>
              <Name>{nameOf(view, id)}</Name>
              <span class="muted">{duration(seconds)}</span>
            </Row>
          </li>
        ))}
      </ol>
    </Section>
  );
}
