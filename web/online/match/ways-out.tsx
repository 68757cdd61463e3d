// The ways out of a match: by agreement, by leaving, and when the other side has gone.
import type { VNode } from 'preact';
import type { OfferKind, OfferStep } from '../../../api/matches/schemas.ts';
import { ApiError, type View } from '../../../client/internal.ts';
import { teamOf } from '../../../shared-sim/internal.ts';
import type { RequestToConfirm } from '../../core/network/confirm-request.tsx';
import { unreadInWords } from '../../core/network/unread-items.ts';
import { attempt } from '../../core/network/use-task.ts';
import { namesAt } from '../../core/network/views.ts';
import { waysOutText as text } from '../../core/text/ways-out.ts';
import { Button } from '../../core/ui/button.tsx';
import { Strip } from '../../core/ui/strip.tsx';
import { toast } from '../../core/ui/toast.tsx';
import type { MenuItem } from '../../game/play/menu.tsx';
import type { OnlineSession, SessionProps } from './online-session.ts';

type Confirm = (toConfirm: RequestToConfirm) => void;
type WayOutProps = SessionProps & { confirm: Confirm };

const votesFor = (view: View, kind: OfferKind): number[] => (kind === 'call-off' ? view.wantsOff : view.wantsAnytime);

function kindsIn({ pace, players }: View): OfferKind[] {
  const callOff: OfferKind[] = players.length > 1 ? ['call-off'] : [];
  return pace === 'live' ? ['stop-clock', ...callOff] : callOff;
}

function take(session: OnlineSession, confirm: Confirm, kind: OfferKind, step: OfferStep): void {
  const run = (): Promise<unknown> => session.request('POST', '/offers', { kind, step });
  const { wantsOff, players } = session.view.value;
  const detail = wantsOff.length === players.length - 1 ? text.confirmCallOff.detail : text.callOffAwaits;
  // The strip can appear under a finger, and this one answer cannot be taken back.
  if (kind === 'call-off' && step === 'accept') confirm({ ...text.confirmCallOff, detail, run });
  else void attempt(run);
}

function offerItem(session: OnlineSession, confirm: Confirm, kind: OfferKind): MenuItem {
  const view = session.view.value;
  const votes = votesFor(view, kind);
  const { ask, agree, withdraw } = text.offers[kind];
  const item = (label: string, step: OfferStep): MenuItem => ({
    label,
    onSelect: () => take(session, confirm, kind, step),
  });
  if (votes.includes(view.seat)) return item(withdraw, 'withdraw');
  return votes.length > 0 ? item(agree, 'accept') : item(ask, 'offer');
}

/** The request names the outcome that was read, and the server refuses it if that is no longer so. */
function leaving(session: OnlineSession): RequestToConfirm {
  const { leaving: outcome, pace, rated } = session.view.value;
  const reason = pace === 'live' ? 'left' : 'resigned';
  const agreed = outcome ?? 'counts';
  return {
    ...(pace === 'live' ? text.leave : text.resign),
    detail: text.outcomes[rated && agreed === 'counts' ? 'rated' : agreed],
    run: () =>
      session.request('POST', '/resignation', { reason, outcome: agreed }).catch((error) => {
        if (!(error instanceof ApiError && error.code === 'outcome_changed')) throw error;
        toast(error.message);
      }),
  };
}

export function waysOutMenu(session: OnlineSession, confirm: Confirm): MenuItem[] {
  const leave = leaving(session);
  return [
    ...kindsIn(session.view.value).map((kind) => offerItem(session, confirm, kind)),
    { label: leave.action, danger: true, onSelect: () => confirm(leave) },
  ];
}

function Offer({ session, confirm, kind }: WayOutProps & { kind: OfferKind }): VNode | null {
  const view = session.view.value;
  const votes = votesFor(view, kind);
  const icon = kind === 'call-off' ? 'flag' : 'clock';
  const button = (step: OfferStep, label: string): VNode => (
    <Button
      size="small"
      variant={step === 'accept' ? 'primary' : undefined}
      onClick={() => take(session, confirm, kind, step)}
    >
      {label}
    </Button>
  );
  if (votes.includes(view.seat)) {
    const undecided = [...view.players.keys()].filter((other) => !votes.includes(other));
    return (
      <Strip icon={icon} text={text.offers[kind].awaiting({ names: namesAt(view, undecided) })}>
        {button('withdraw', text.withdraw)}
      </Strip>
    );
  }
  // An offer from someone who is blocked is not marked unread, and waits in the menu.
  const unread = view.notes.find(({ type }) => type === kind);
  if (!unread) return null;
  return (
    <Strip icon={icon} urgent text={unreadInWords(view, unread) ?? ''}>
      {button('decline', text.decline)}
      {button('accept', text.agree)}
    </Strip>
  );
}

function Claim({ session, confirm }: WayOutProps): VNode | null {
  const view = session.view.value;
  const { claimableAt, seat, state } = view;
  const isGone = claimableAt !== null && Date.parse(claimableAt) <= session.client.serverNow();
  if (!isGone || teamOf(seat) === teamOf(state.turn)) return null;
  const { gone, ...words } = text.claim;
  return (
    <Strip icon="clock" text={gone({ name: namesAt(view, [state.turn]) })}>
      <Button size="small" onClick={() => confirm({ ...words, run: () => session.request('POST', '/claim') })}>
        {words.action}
      </Button>
    </Strip>
  );
}

export function WaysOut(props: WayOutProps): VNode | null {
  const view = props.session.view.value;
  if (view.status !== 'playing') return null;
  return (
    <>
      {kindsIn(view).map((kind) => (
        <Offer key={kind} {...props} kind={kind} />
      ))}
      <Claim {...props} />
    </>
  );
}
