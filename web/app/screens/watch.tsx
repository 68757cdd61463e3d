import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { useRoute } from 'preact-iso/router';
import { ENGINE } from '../../../shared-sim/index.ts';
import { appClient } from '../../core/network/app-client.ts';
import { Failure } from '../../core/network/failure.tsx';
import { useAnswer } from '../../core/network/use-answer.ts';
import { endingInWords } from '../../core/text/ending.ts';
import { liveText } from '../../core/text/live.ts';
import { EmptyState, Loading } from '../../core/ui/states.tsx';
import { WatchSession } from '../../online/live/watch-session.ts';
import { useWayBack, WatchedPlay, WatchFrame, WatchReplay } from '../../online/live/watch-views.tsx';
import { Outdated } from '../../online/match/unavailable.tsx';

/** A watcher is nobody, even on a player's device. */
const client = appClient(null);

type Opened = { session: WatchSession; wasOver: boolean };

async function open(token: string): Promise<Opened> {
  const view = await client.request('GET', '/api/watch/:token', { params: { token }, retries: 2 });
  return { session: new WatchSession(client, token, view), wasOver: view.status === 'over' };
}

/** A match that had ended when the link was opened has only its replay. One that ends in view is seen to its end. */
function Watched({ session, wasOver }: Opened): VNode {
  const { part } = useRoute().params;
  const { back, query } = useWayBack();
  const { status, state, ending } = session.view.value;
  if (state.setup.engine > ENGINE)
    return (
      <WatchFrame>
        <Outdated />
      </WatchFrame>
    );
  if (status === 'cancelled' && ending)
    return (
      <WatchFrame>
        <EmptyState icon="flag" {...endingInWords(ending, session.names.value, null)} />
      </WatchFrame>
    );
  if (wasOver) return <WatchReplay session={session} back={back} />;
  if (part === 'replay') return <WatchReplay session={session} back={`/watch/${session.token}${query}`} />;
  return <WatchedPlay session={session} />;
}

function OneLink({ token }: { token: string }): VNode {
  const { answer, error, askAgain } = useAnswer(() => open(token), []);
  useLayoutEffect(() => answer?.session.run(), [answer]);
  const failure = error ?? answer?.session.failure.value;
  if (!failure)
    return answer ? (
      <Watched {...answer} />
    ) : (
      <WatchFrame>
        <Loading />
      </WatchFrame>
    );
  return (
    <WatchFrame>
      {failure.status === 404 ? (
        <EmptyState icon="eye" {...liveText.watch.gone} />
      ) : (
        <Failure error={failure} onRetry={askAgain} />
      )}
    </WatchFrame>
  );
}

export default function WatchScreen(): VNode {
  const { token } = useRoute().params;
  return <OneLink key={token} token={token} />;
}
