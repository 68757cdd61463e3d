import type { VNode } from 'preact';
import { seatName, useTimeLeft } from '../../core/network/views.ts';
import { RefusedNotice } from '../../core/offline/refused.tsx';
import { storageProblem } from '../../core/storage/store.ts';
import { isolate } from '../../core/text/isolate.ts';
import { matchText as text } from '../../core/text/match.ts';
import { onlineText } from '../../core/text/online.ts';
import { Icon } from '../../core/ui/icon.tsx';
import { Notice } from '../../core/ui/states.tsx';
import type { SessionProps } from './online-session.ts';

/** What has gone wrong with the player's own shots. */
export function ShotNotices({ session }: SessionProps): VNode | null {
  const { outbox } = session.account;
  const [dropped] = outbox.of('dropped-moves', session.id);
  const isAtRisk = storageProblem.value && session.unconfirmed.value > 0 && session.live.connection.value === 'offline';
  if (isAtRisk) return <Notice tone="warn">{text.notKept}</Notice>;
  // That there is no connection is said already.
  const failure = outbox.failureOf(session.id);
  if (failure?.status) return <Notice tone="warn">{text.notSent({ reason: failure.message })}</Notice>;
  if (!dropped) return null;
  const instead = session.record.value?.actions[dropped.seq ?? -1];
  const wasLate = instead?.type === 'pass' || (instead?.type === 'forfeit' && instead.reason === 'time');
  const item = wasLate ? { ...dropped, refusal: text.tooLate } : dropped;
  return <RefusedNotice outbox={outbox} items={[item]} heading={text.refused({ shots: dropped.count })} />;
}

export function TurnTime({ session }: SessionProps): VNode | null {
  const view = session.view.value;
  const left = useTimeLeft(view, session.client);
  // A fixture's own date has a line of its own.
  if (!left || view.pace === 'live' || view.deadline === view.finishBy) return null;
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
