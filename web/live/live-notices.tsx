import type { VNode } from 'preact';
import type { SessionProps } from '../online/match/session-props.ts';
import { ConnectionNotice } from './connection-notice.tsx';
import { PaceNotices } from './pace.tsx';
import { CallBar } from './voice/call-bar.tsx';

/** Above a player's board: the connection, the clock and the call. */
export function LiveNotices({ session }: SessionProps): VNode {
  return (
    <>
      <ConnectionNotice live={session.live} atLeisure={session.view.value.pace === 'anytime'} />
      <PaceNotices session={session} />
      <CallBar session={session} />
    </>
  );
}
