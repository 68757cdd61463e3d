import type { VNode } from 'preact';
import { competitionText } from '../core/text/competitions.ts';
import { Name } from '../core/ui/name.tsx';
import { FixtureCard, type PickProps } from './fixture-card.tsx';
import { nameOf, roundName } from './shown.ts';

type BracketProps = PickProps & { from: number; columns: number };

/** Some rounds of a knock-out, side by side. Each round after the first halves it, so a later one is a shorter page. */
export function Bracket({ from, columns, ...props }: BracketProps): VNode {
  const { view } = props;
  const last = view.rounds.length;
  const rounds = view.rounds.slice(from - 1, from - 1 + columns).map(({ round }) => round);
  const bySlot = new Map(view.fixtures.map((fixture) => [`${fixture.round} ${fixture.slot}`, fixture]));

  function slotAt(round: number, slot: number): VNode {
    const fixture = bySlot.get(`${round} ${slot}`);
    if (fixture) return <FixtureCard {...props} fixture={fixture} />;
    const resting = bySlot.get(`${round + 1} ${Math.floor(slot / 2)}`)?.players[slot % 2] ?? null;
    return (
      <div class="fixture bye fixture-side muted">
        <Name>{nameOf(view, resting)}</Name>
        <span class="entrant-mark">{competitionText.fixture.bye}</span>
      </div>
    );
  }

  return (
    <div class="bracket" style={{ '--slots': 2 ** (last - from) }}>
      {rounds.map((round) => (
        <ol key={round} class="plain-list" aria-label={roundName(view, round)} data-name={roundName(view, round)}>
          {Array.from({ length: 2 ** (last - round) }, (_, slot) => (
            <li key={slot} style={{ gridRow: `span ${2 ** (round - from)}` }}>
              {slotAt(round, slot)}
            </li>
          ))}
        </ol>
      ))}
    </div>
  );
}
