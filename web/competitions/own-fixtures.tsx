import type { VNode } from 'preact';
import { competitionText } from '../core/text/competitions.ts';
import { momentOf } from '../core/text/values.ts';
import { Button } from '../core/ui/button.tsx';
import { Notice } from '../core/ui/states.tsx';
import { findEntrant, type MemberProps, named, roundName } from './shown.ts';

const text = competitionText.own;

/** What the reader has to do, which comes before the table. */
export function OwnFixtures({ view, me }: MemberProps): VNode | null {
  const entrant = findEntrant(view, me);
  if (!entrant || view.status !== 'playing') return null;
  const ahead = view.fixtures.filter(({ players, status }) => players.includes(me) && status !== 'settled');
  const inPlay = ahead.filter(({ status }) => status === 'playing');
  if (entrant.withdrawn) return <Notice>{text.withdrawn}</Notice>;
  if (ahead.length === 0) return <Notice>{view.kind === 'league' ? text.done : text.out}</Notice>;
  if (inPlay.length === 0) return <Notice icon="clock">{text.next}</Notice>;
  return (
    <>
      {inPlay.map(({ number, round, players, matchId, waitingOn }) => (
        <div key={number} class="card stack">
          <div>
            <h2 class="user-text">{text.against(named(view, players[1 - players.indexOf(me)]))}</h2>
            <p class="muted small">
              {roundName(view, round)} · {competitionText.finishBy({ time: momentOf(view.rounds[round - 1].finishBy) })}
            </p>
          </div>
          <Button variant={waitingOn.includes(me) ? 'primary' : 'secondary'} icon="play" href={`/m/${matchId}`}>
            {waitingOn.includes(me) ? text.yourTurn : text.open}
          </Button>
        </div>
      ))}
    </>
  );
}
