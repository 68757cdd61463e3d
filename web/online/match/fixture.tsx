// What a match's screens show when it is a competition's fixture.
import type { VNode } from 'preact';
import type { MatchFixture } from '../../../api/competitions/schemas.ts';
import { place } from '../../account/place.ts';
import { useAnswer } from '../../core/network/use-answer.ts';
import { matchHref } from '../../core/network/views.ts';
import { fixtureText as text } from '../../core/text/fixture.ts';
import { isolate } from '../../core/text/isolate.ts';
import { momentOf } from '../../core/text/values.ts';
import { Button } from '../../core/ui/button.tsx';
import { Icon } from '../../core/ui/icon.tsx';
import { UserText } from '../../core/ui/name.tsx';
import { Notice } from '../../core/ui/states.tsx';
import type { OnlineSession } from './online-session.ts';

/** Whatever the competition decides about a match shows in its date or its ending, and it is then asked for again. */
export function useFixture({ id, client, view }: OnlineSession): MatchFixture | null {
  const { finishBy, ending } = view.value;
  const ask = () => client.request('GET', '/api/matches/:id/fixture', { params: { id } });
  return useAnswer(ask, [finishBy, ending?.cause, ending?.winner]).answer?.fixture ?? null;
}

/** A page inside a host app has only its match, so there it leads nowhere. */
export function FixtureLine({ fixture }: { fixture: MatchFixture }): VNode {
  return (
    <a class="turn-time" href={place === 'app' ? `/c/${fixture.competitionId}` : undefined}>
      <Icon name="trophy" />
      <span class="name">{text.line({ time: momentOf(fixture.finishBy), name: isolate(fixture.name) })}</span>
    </a>
  );
}

export const waysOutOf = ({ name }: MatchFixture): string => text.waysOut({ name: isolate(name) });

/** After the match: the way back to its competition, with the organiser's reason if they stepped in. */
export function ToCompetition({ fixture }: { fixture: MatchFixture }): VNode {
  const { reason, replayedIn, competitionId, name } = fixture;
  return (
    <>
      {reason && (
        <Notice icon="chat">
          <UserText>{reason}</UserText>
        </Notice>
      )}
      {replayedIn && place === 'app' && (
        <Button variant="primary" icon="again" href={matchHref({ id: replayedIn })}>
          {text.replayed}
        </Button>
      )}
      {place === 'app' && (
        <Button variant={replayedIn ? 'secondary' : 'primary'} icon="trophy" href={`/c/${competitionId}`}>
          {text.open({ name: isolate(name) })}
        </Button>
      )}
    </>
  );
}
