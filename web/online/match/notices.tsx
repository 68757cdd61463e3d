import type { VNode } from 'preact';
import { seatName, useTimeLeft } from '../../core/network/views.ts';
import { storageProblem } from '../../core/storage/store.ts';
import { isolate } from '../../core/text/isolate.ts';
import { matchText as text } from '../../core/text/match.ts';
import { onlineText } from '../../core/text/online.ts';
import { shellText } from '../../core/text/shell.ts';
import { IconButton } from '../../core/ui/button.tsx';
import { Icon } from '../../core/ui/icon.tsx';
import { Notice } from '../../core/ui/states.tsx';
import type { SessionProps } from './online-session.ts';

/** What has gone wrong with the player's own shots. */
export function ShotNotices({ session }: SessionProps): VNode | null {
  const { queue } = session.account;
  const refusal = queue.refusalOf(session.id);
  const isAtRisk = storageProblem.value && session.unconfirmed.value > 0 && session.live.connection.value === 'offline';
  if (isAtRisk) return <Notice tone="warn">{text.notKept}</Notice>;
  if (!refusal) return null;
  return (
    <Notice tone="danger">
      <div class="dismissible">
        <p>
          <strong>{text.refused({ shots: refusal.dropped })}</strong> {refusal.reason}
        </p>
        <IconButton icon="close" label={shellText.dismiss} onClick={() => queue.dismissRefusal(session.id)} />
      </div>
    </Notice>
  );
}

export function TurnTime({ session }: SessionProps): VNode | null {
  const view = session.view.value;
  const left = useTimeLeft(view, session.client);
  if (!left) return null;
  const { turn } = view.state;
  // The deadline is the server's, so it says nothing about a turn that the board has yet to reach, or has left.
  const isCurrent = turn === session.timeline.shown.value.turn;
  return (
    <p class={isCurrent ? 'turn-time' : 'turn-time stale'}>
      <Icon name="clock" />
      <span class="name">
        {turn === view.seat
          ? onlineText.leftForYou(left)
          : onlineText.leftFor({ ...left, name: isolate(seatName(view, turn)) })}
      </span>
    </p>
  );
}
