import type { VNode } from 'preact';
import { competitionText } from '../core/text/competitions.ts';
import { Icon } from '../core/ui/icon.tsx';
import { Name } from '../core/ui/name.tsx';
import { type Fixture, isOwn, nameOf, type ShownProps } from './shown.ts';

const text = competitionText.fixture;

export type PickProps = ShownProps & { onPick?(fixture: Fixture): void };

/** A word for a result that was not simply won on the board. */
function markOf({ decidedBy, winner }: Fixture): string | null {
  if (decidedBy === 'played') return winner ? null : text.drawn;
  return decidedBy && (decidedBy === 'no-result' ? text.noResult : text.marks[decidedBy]);
}

export function FixtureCard({ view, me, fixture, onPick }: PickProps & { fixture: Fixture }): VNode {
  const { players, winner, score, status, waitingOn } = fixture;
  const mark = markOf(fixture);
  const Card = onPick ? 'button' : 'div';
  return (
    <Card
      class={`fixture ${status}${isOwn(view, me, fixture) ? ' own' : ''}`}
      onClick={onPick && (() => onPick(fixture))}
    >
      {players.map((id, seat) => (
        <span key={seat} class={`fixture-side${id === null || (winner && winner !== id) ? ' muted' : ''}`}>
          <Name>{nameOf(view, id)}</Name>
          {status === 'settled' && <b>{score[seat]}</b>}
          {id && waitingOn.includes(id) && (
            <span class="to-play" role="img" aria-label={text.toPlay} title={text.toPlay}>
              <Icon name="clock" />
            </span>
          )}
        </span>
      ))}
      {fixture.group && <span class="entrant-mark">{competitionText.group({ group: fixture.group })}</span>}
      {mark && <span class="entrant-mark">{mark}</span>}
    </Card>
  );
}
