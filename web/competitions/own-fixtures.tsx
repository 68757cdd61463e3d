import type { VNode } from 'preact';
import { competitionText } from '../core/text/competitions.ts';
import { momentOf } from '../core/text/values.ts';
import { Button } from '../core/ui/button.tsx';
import { Notice } from '../core/ui/states.tsx';
import { type MemberProps, named, ownEntrant, roundName, type Shown } from './shown.ts';

const text = competitionText.own;

function afterLastFixture({ kind, fixtures }: Shown, id: string): string {
  const group = fixtures.find(({ players }) => players.includes(id))?.group;
  if (group && fixtures.some((each) => each.group === group && each.status !== 'settled')) return text.awaitingGroup;
  return kind === 'league' ? text.done : text.out;
}

/** What the reader has to do, which comes before the table. */
export function OwnFixtures({ view, me }: MemberProps): VNode | null {
  const entrant = ownEntrant(view, me);
  if (!entrant || view.status !== 'playing') return null;
  const ahead = view.fixtures.filter(({ players, status }) => players.includes(entrant.id) && status !== 'settled');
  const inPlay = ahead.filter(({ status }) => status === 'playing');
  if (entrant.withdrawn) return <Notice>{text.withdrawn}</Notice>;
  if (ahead.length === 0) return <Notice>{afterLastFixture(view, entrant.id)}</Notice>;
  if (inPlay.length === 0) return <Notice icon="clock">{text.next}</Notice>;
  return (
    <>
      {inPlay.map(({ number, round, players, matchId, waitingOnPlayer }) => (
        <div key={number} class="card stack">
          <div>
            <h2 class="user-text">{text.against(named(view, players[1 - players.indexOf(entrant.id)]))}</h2>
            <p class="muted small">
              {roundName(view, round)} · {competitionText.finishBy({ time: momentOf(view.rounds[round - 1].finishBy) })}
            </p>
          </div>
          <Button variant={waitingOnPlayer === me ? 'primary' : 'secondary'} icon="play" href={`/m/${matchId}`}>
            {waitingOnPlayer === me ? text.yourTurn : text.open}
          </Button>
        </div>
      ))}
    </>
  );
}
