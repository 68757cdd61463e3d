import type { VNode } from 'preact';
import { useRoute } from 'preact-iso/router';
import { client } from '../../account/identity.ts';
import { Ending } from '../../competitions/ending.tsx';
import { EntrantList } from '../../competitions/entrants.tsx';
import type { Watch } from '../../competitions/fixture-dialog.tsx';
import { About, Downloads, Frame, Results } from '../../competitions/page.tsx';
import { useCompetition } from '../../competitions/use-competition.ts';
import { Wall } from '../../competitions/wall.tsx';
import { competitionText as text } from '../../core/text/competitions.ts';
import { Button } from '../../core/ui/button.tsx';
import { Notice } from '../../core/ui/states.tsx';

function Followed({ token, isWall }: { token: string; isWall: boolean }): VNode {
  const asked = useCompetition(() => client.request('GET', '/api/follow/:token', { params: { token } }), {
    follow: token,
  });
  const { answer: view, error } = asked;
  const path = `/follow/${token}`;
  const watch: Watch = (number) =>
    client.request('PUT', '/api/follow/:token/fixtures/:number/watch-link', { params: { token, number }, retries: 2 });
  if (view && isWall) return <Wall view={view} path={path} isBehind={error !== undefined} />;
  return (
    <Frame {...asked}>
      {view && (
        <>
          <Ending view={view} />
          {view.status === 'open' && <Notice icon="clock">{text.entries.waiting}</Notice>}
          {view.status === 'open' && <EntrantList view={view} />}
          <Results view={view} watch={watch} />
          <About view={view}>
            <Button icon="eye" href={`${path}/wall`}>
              {text.tools.wall}
            </Button>
            <Downloads view={view} address={`/api${path}`} />
          </About>
        </>
      )}
    </Frame>
  );
}

export default function FollowScreen(): VNode {
  const { token, part } = useRoute().params;
  return <Followed key={token} token={token} isWall={part === 'wall'} />;
}
