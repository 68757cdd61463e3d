import type { VNode } from 'preact';
import { competitionText } from '../core/text/competitions.ts';
import { Icon } from '../core/ui/icon.tsx';
import { Name } from '../core/ui/name.tsx';
import { type Fixture, findEntrant, isOwn, named, nameOf, type ShownProps } from './shown.ts';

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
  // A walkover alone does not say that someone has gone, or who.
  const wasPlayed = fixture.decidedBy !== null && !['walkover', 'no-result'].includes(fixture.decidedBy);
  const leavers = wasPlayed ? [] : players.filter((id) => findEntrant(view, id)?.withdrawn);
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
      {leavers.map((id) => (
        <span key={id} class="entrant-mark user-text">
          {text.withdrew(named(view, id))}
        </span>
      ))}
    </Card>
  );
}
