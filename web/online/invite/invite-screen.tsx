import { LatestMessages, MessagesButton } from '../messages/previews.tsx';
import './invite.css';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useLocation } from 'preact-iso/router';
import { linkTo } from '../../account/identity.ts';
import { homeHref } from '../../account/place.ts';
import { ConfirmRequest } from '../../core/network/confirm-request.tsx';
import { dayOf } from '../../core/network/unread-items.ts';
import { matchHref } from '../../core/network/views.ts';
import { inviteText } from '../../core/text/invite.ts';
import { Button } from '../../core/ui/button.tsx';
import { QrCode } from '../../core/ui/qr-code.tsx';
import { Screen } from '../../core/ui/screen.tsx';
import { ShareLink } from '../../core/ui/share-link.tsx';
import { Notice } from '../../core/ui/states.tsx';
import { headStartIn } from '../../game/setup/head-start.ts';
import type { SessionProps } from '../match/online-session.ts';

const text = inviteText.invite;

type InviteCardProps = { code: string; token?: string | null; message?: string };

/** Every way to pass an invite on. Its link and QR code carry the long token, and the short code is for typing. */
export function InviteCard({ code, token, message = text.message }: InviteCardProps): VNode {
  const url = linkTo(`/join/${token ?? code}`);
  return (
    <div class="stack">
      <div class="invite-card">
        <QrCode text={url} label={text.qr} />
        <p>
          <span>{text.code}</span> <strong class="invite-code">{code}</strong>
        </p>
      </div>
      <ShareLink url={url} label={text.link} message={message} />
    </div>
  );
}

export function CancelInvite({ session }: SessionProps): VNode {
  const [isAsking, setAsking] = useState(false);
  const { expiresAt, code } = session.view.value;
  const date = code && expiresAt && dayOf(expiresAt);
  return (
    <div class="invite-footer">
      {date && <p class="muted small">{text.expires({ date })}</p>}
      <Button variant="quiet" size="small" onClick={() => setAsking(true)}>
        {text.cancel}
      </Button>
      {isAsking && (
        <ConfirmRequest
          {...text.confirmCancel}
          run={() => session.request('POST', '/cancellation')}
          onClose={() => setAsking(false)}
        />
      )}
    </div>
  );
}

/** The host of a match for two passes the invite on, and may break without waiting. */
export function InviteScreen({ session, code }: SessionProps & { code: string }): VNode {
  const { route } = useLocation();
  const { turn, seq } = session.timeline.latest.value;
  const locked = session.locked.value;
  const headStart = headStartIn(session.view.value);
  const mayBreak = !locked && seq === 0 && turn === session.viewpoint.value;
  return (
    <Screen title={text.title} back={homeHref} actions={<MessagesButton conversation={session.conversation} />}>
      <InviteCard code={code} token={session.view.value.inviteToken} />
      <div class="stack">
        {headStart && <Notice>{headStart}</Notice>}
        {mayBreak ? (
          <p class="invite-footer muted small">{text.breakHint}</p>
        ) : (
          <Notice icon="clock">{text.waiting}</Notice>
        )}
        {!locked && (
          <Button size="large" icon="play" onClick={() => route(matchHref(session), true)}>
            {mayBreak ? text.breakNow : text.toBoard}
          </Button>
        )}
      </div>
      <LatestMessages conversation={session.conversation} />
      <CancelInvite session={session} />
    </Screen>
  );
}
