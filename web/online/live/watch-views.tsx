import type { ComponentChildren, VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { useLocation } from 'preact-iso/router';
import type { MatchRecord } from '../../../shared-sim/index.ts';
import { homeHref } from '../../account/place.ts';
import { Failure } from '../../core/network/failure.tsx';
import { useAnswer } from '../../core/network/use-answer.ts';
import { liveText } from '../../core/text/live.ts';
import { Button } from '../../core/ui/button.tsx';
import { Screen } from '../../core/ui/screen.tsx';
import { Loading } from '../../core/ui/states.tsx';
import { PlayScreen } from '../../game/play/play-screen.tsx';
import { ReplayView } from '../../game/replay/replay-view.tsx';
import { ConnectionNotice } from './connection-notice.tsx';
import type { WatchSession } from './watch-session.ts';

const text = liveText.watch;

/** Back leads to the competition that the watcher came from, if they did. `query` carries that from screen to screen. */
export function useWayBack(): { back: string | null; query: string } {
  const { from = '' } = useLocation().query;
  if (!/^\/(c|follow)\/[\w-]+$/.test(from)) return { back: homeHref, query: '' };
  return { back: from, query: `?${new URLSearchParams({ from })}` };
}

export function WatchFrame({ children }: { children: ComponentChildren }): VNode {
  const { back } = useWayBack();
  return (
    <Screen title={text.title} back={back}>
      {children}
    </Screen>
  );
}

export function WatchedPlay({ session }: { session: WatchSession }): VNode {
  const { viewpoint, view } = session;
  const { back, query } = useWayBack();
  const turnBoard = (): void => {
    viewpoint.value = (viewpoint.peek() + 1) % view.peek().players.length;
  };
  return (
    <PlayScreen
      session={session}
      title={text.title}
      backHref={back}
      banner={<ConnectionNotice live={session.live} />}
      meanwhile={
        <div class="row">
          <Button size="small" icon="play" href={`/watch/${session.token}/replay${query}`}>
            {text.replay}
          </Button>
          <Button size="small" icon="again" onClick={turnBoard}>
            {text.turnBoard}
          </Button>
        </div>
      }
    />
  );
}

export function WatchReplay({ session, back }: { session: WatchSession; back: string | null }): VNode {
  const { client, token, timeline, names } = session;
  const { state, status } = session.view.value;
  const fetchRecord = (): Promise<MatchRecord> =>
    client.request('GET', '/api/watch/:token/record', { params: { token }, retries: 2 });
  const { answer, error, askAgain } = useAnswer(fetchRecord, [state.seq]);
  // What is played while the replay is open is seen here, and not again on the board.
  useEffect(() => timeline.jump(state), [state]);
  if (!answer) return <WatchFrame>{error ? <Failure error={error} onRetry={askAgain} /> : <Loading />}</WatchFrame>;
  const isOver = status === 'over';
  return (
    <ReplayView record={answer} names={names.value} seat={null} explorable={isOver} follow={!isOver} back={back} />
  );
}
