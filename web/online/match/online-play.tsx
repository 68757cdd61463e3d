import { isSeatOnly } from '../../account/identity.ts';
import { LeaveQuestion } from '../../account/seats/leave.tsx';
import { preferences } from '../../core/storage/preferences.ts';
import { seatsText } from '../../core/text/seats.ts';
import { MessagesButton, PassingMessages } from '../messages/previews.tsx';
import { useTelling } from './tell.tsx';
import { linkedOpponent, SeatUsesLine, TurnLinksDialog } from './turn-links.tsx';
import './match.css';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { RULINGS } from '../../../common/ending.ts';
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
  const [dialog, setDialog] = useState<'watch' | 'links' | null>(null);
  const fixture = useFixture(session);
  const { timeline } = session;
  const view = session.view.value;
  const { turn, result, seq } = timeline.shown.value;
  const settled = timeline.settled.value;

  const telling = useTelling(session.client, view);
  const opponent = linkedOpponent(view);
  const close = (): void => setDialog(null);

  // A link may open a new browser at every turn, and its player needs the first lesson only once.
  useEffect(() => {
    if (isSeatOnly() && view.actedSeq > 0) preferences.hintSeen.value = true;
  }, [isSeatOnly()]);

  const corrections = session.corrections.value;
  useEffect(() => void (corrections > 0 && toast(text.corrected)), [corrections]);

  // A last shot that is still unconfirmed has not ended the match yet. After a ruling, the board's own card would mislead.
  const isRuled = RULINGS.some((cause) => cause === view.ending?.cause);
  if (view.status === 'over' && (isRuled || (settled && result))) return <Redirect to={matchHref(view, 'result')} />;

  const isWaiting = settled && view.pace === 'anytime' && turn !== view.seat;
  const links = [
    ...(telling ? [{ label: telling.label, onSelect: telling.send }] : []),
    ...(opponent ? [{ label: seatsText.leave.menu, onSelect: () => setDialog('links') }] : []),
  ];
  return (
    <>
      <PlayScreen
        session={session}
        title={titleOf(view.state.setup)}
        label={place === 'demo' ? seatName(view, view.seat) : undefined}
        backHref={homeHref}
        menu={matchMenu(session, setToConfirm, () => setDialog('watch'), links)}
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
            <SeatUsesLine />
            {place === 'app' && isWaiting && view.actedSeq > 0 && <NotificationOffer />}
            {isWaiting && opponent && !fixture && <LeaveQuestion opponent={opponent} />}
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
        meanwhile={(isWaiting || session.locked.value) && <Meanwhile session={session} telling={telling} />}
      />
      {telling?.dialog}
      {dialog === 'watch' && <WatchLinkDialog session={session} onClose={close} />}
      {dialog === 'links' && opponent && (
        <TurnLinksDialog session={session} opponent={opponent} onReplaced={telling?.renew} onClose={close} />
      )}
      {toConfirm && view.status !== 'over' && (
        <ConfirmRequest {...toConfirm} note={fixture && waysOutOf(fixture)} onClose={() => setToConfirm(null)} />
      )}
    </>
  );
}
