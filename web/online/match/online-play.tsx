import { MessagesButton, PassingMessages } from '../messages/previews.tsx';
import './match.css';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { NotificationOffer } from '../../account/notifications/offer.tsx';
import { homeHref, place } from '../../account/place.ts';
import { ConfirmRequest, type RequestToConfirm } from '../../core/network/confirm-request.tsx';
import { matchHref, seatName } from '../../core/network/views.ts';
import { matchText as text } from '../../core/text/match.ts';
import { Redirect } from '../../core/ui/redirect.ts';
import { toast } from '../../core/ui/toast.tsx';
import { PlayScreen } from '../../game/play/play-screen.tsx';
import { titleOf } from '../../game/setup/describe.ts';
import { CallBar, CallButton } from '../call/call-bar.tsx';
import { ConnectionNotice } from '../live/connection-notice.tsx';
import { FixtureLine, useFixture, waysOutOf } from './fixture.tsx';
import { LocalTimes } from './local-times.tsx';
import { Meanwhile } from './meanwhile.tsx';
import { matchMenu } from './menu.ts';
import { ShotNotices, TurnTime } from './notices.tsx';
import type { SessionProps } from './online-session.ts';
import { PaceNotices } from './pace.tsx';
import { ReactButton, ReactionBubbles } from './reaction-views.tsx';
import { UnreadItems } from './unread-items.tsx';
import { WatchLinkDialog } from './watch-link.tsx';
import { WaysOut } from './ways-out.tsx';

/** The board of an online match. */
export function OnlinePlay({ session }: SessionProps): VNode {
  const [toConfirm, setToConfirm] = useState<RequestToConfirm | null>(null);
  const [isSharing, setSharing] = useState(false);
  const fixture = useFixture(session);
  const { timeline } = session;
  const view = session.view.value;
  const { turn, result, seq } = timeline.shown.value;
  const settled = timeline.settled.value;

  const corrections = session.corrections.value;
  useEffect(() => void (corrections > 0 && toast(text.corrected)), [corrections]);

  // A last shot that is still unconfirmed has not ended the match yet.
  if (settled && result && view.status === 'over') return <Redirect to={matchHref(view, 'result')} />;

  const isWaiting = settled && view.pace === 'anytime' && turn !== view.seat;
  return (
    <>
      <PlayScreen
        session={session}
        title={titleOf(view.state.setup)}
        label={place === 'demo' ? seatName(view, view.seat) : undefined}
        backHref={homeHref}
        menu={matchMenu(session, setToConfirm, () => setSharing(true))}
        banner={
          <>
            <ConnectionNotice live={session.live} atLeisure={view.pace === 'anytime'} />
            <PaceNotices session={session} />
            <WaysOut session={session} confirm={setToConfirm} />
            <CallBar session={session} />
            <ShotNotices session={session} />
            <UnreadItems session={session} />
            <TurnTime session={session} />
            {fixture && <FixtureLine fixture={fixture} />}
            <LocalTimes session={session} />
            {place === 'app' && isWaiting && view.actedSeq > 0 && <NotificationOffer />}
          </>
        }
        actions={
          <>
            <CallButton session={session} />
            <ReactButton session={session} />
          </>
        }
        aside={<MessagesButton conversation={session.conversation} />}
        overlay={
          <>
            <PassingMessages conversation={session.conversation} matchId={view.id} seq={seq} />
            <ReactionBubbles session={session} />
          </>
        }
        meanwhile={(isWaiting || session.locked.value) && <Meanwhile session={session} />}
      />
      {isSharing && <WatchLinkDialog session={session} onClose={() => setSharing(false)} />}
      {toConfirm && view.status !== 'over' && (
        <ConfirmRequest {...toConfirm} note={fixture && waysOutOf(fixture)} onClose={() => setToConfirm(null)} />
      )}
    </>
  );
}
