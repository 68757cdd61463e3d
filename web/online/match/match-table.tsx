import './match.css';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { LiveNotices } from '../../live/live-notices.tsx';
import { CallButton } from '../../live/voice/call-bar.tsx';
import { WatchLinkDialog } from '../../live/watch/watch-link.tsx';
import { NotificationOffer } from '../../notifications/offer.tsx';
import { Table } from '../../table/table.tsx';
import { matchText as text } from '../../text/match.ts';
import { Redirect } from '../../ui/redirect.ts';
import { toast } from '../../ui/toast.tsx';
import { homeHref, place } from '../place.ts';
import { matchHref, seatName } from '../views.ts';
import { ConfirmRequest, type Drastic } from './confirm-request.tsx';
import { Meanwhile } from './meanwhile.tsx';
import { matchMenu } from './menu.ts';
import { ShotNotices, TurnTime } from './notices.tsx';
import { ReactButton, ReactionBubbles } from './reactions.tsx';
import type { SessionProps } from './session-props.ts';

/** The board of an online match. */
export function MatchTable({ session }: SessionProps): VNode {
  const [drastic, setDrastic] = useState<Drastic | null>(null);
  const [isSharing, setSharing] = useState(false);
  const { timeline } = session;
  const view = session.view.value;
  const { turn, result } = timeline.shown.value;
  const settled = timeline.settled.value;

  const corrections = session.corrections.value;
  useEffect(() => void (corrections > 0 && toast(text.corrected)), [corrections]);

  // A last shot that is still unconfirmed has not ended the match yet.
  if (settled && result && view.status === 'over') return <Redirect to={matchHref(view, 'result')} />;

  const isWaiting = settled && view.pace === 'anytime' && turn !== view.seat;
  return (
    <>
      <Table
        session={session}
        label={place === 'demo' ? seatName(view, view.seat) : undefined}
        backHref={homeHref}
        menu={matchMenu(session, setDrastic, () => setSharing(true))}
        banner={
          <>
            <LiveNotices session={session} />
            <ShotNotices session={session} />
            <TurnTime session={session} />
            {place === 'app' && isWaiting && view.actedSeq > 0 && <NotificationOffer />}
          </>
        }
        actions={
          <>
            <CallButton session={session} />
            <ReactButton session={session} />
          </>
        }
        overlay={<ReactionBubbles session={session} />}
        meanwhile={(isWaiting || session.locked.value) && <Meanwhile session={session} />}
      />
      {isSharing && <WatchLinkDialog session={session} onClose={() => setSharing(false)} />}
      {drastic && <ConfirmRequest {...drastic} onClose={() => setDrastic(null)} />}
    </>
  );
}
