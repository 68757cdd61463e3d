import type { VNode } from 'preact';
import { ON_RETURN, useAnswer } from '../../core/network/use-answer.ts';
import { seatName } from '../../core/network/views.ts';
import { isolate } from '../../core/text/isolate.ts';
import { matchText as text } from '../../core/text/match.ts';
import { locale } from '../../core/text/messages.ts';
import { TIME_OF_DAY } from '../../core/text/values.ts';
import { useTicking } from '../../core/ui/timers.ts';
import type { SessionProps } from './online-session.ts';

const MINUTE = 60_000;

/** The time of day for each of the others who shares theirs. Nothing if nobody does. */
export function LocalTimes({ session }: SessionProps): VNode | null {
  const { client, id } = session;
  const view = session.view.value;
  const { answer } = useAnswer(
    () => client.request('GET', '/api/matches/:id/local-times', { params: { id } }),
    [view.status],
    ON_RETURN,
  );
  useTicking(answer?.times.length ? MINUTE / 4 : null);
  if (!answer?.times.length) return null;

  const [time1, time2, time3] = answer.times.map(({ offsetMinutes }) => {
    const wallClock = new Date(client.serverNow() + offsetMinutes * MINUTE);
    return wallClock.toLocaleTimeString(locale(), { ...TIME_OF_DAY, timeZone: 'UTC' });
  });
  const [name1, name2, name3] = answer.times.map(({ seat }) => isolate(seatName(view, seat)));
  const values = { count: answer.times.length, time1, time2, time3, name1, name2, name3 };
  return <p class="turn-time user-text">{text.localTimes(values)}</p>;
}
