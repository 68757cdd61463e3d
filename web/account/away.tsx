import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Profile } from '../../api/players/schemas.ts';
import { dayOf } from '../core/network/unread-items.ts';
import { useTask } from '../core/network/use-task.ts';
import { unreadText } from '../core/text/unread-items.ts';
import { waysOutText } from '../core/text/ways-out.ts';
import { Button } from '../core/ui/button.tsx';
import { TextField } from '../core/ui/fields.tsx';
import { Section } from '../core/ui/screen.tsx';
import { Notice } from '../core/ui/states.tsx';
import { client, refreshProfile } from './identity.ts';

const text = waysOutText.away;
const DAY = 86_400_000;

/** A whole number of days from now, so that a week away costs seven. Null if the date is unfinished. */
function returnOn(date: string): string | null {
  const now = client.serverNow();
  const days = Math.round((Date.parse(`${date}T00:00`) - new Date(now).setHours(0, 0, 0, 0)) / DAY);
  // A minute short, since the server's clock may be a little behind this reading of it.
  return Number.isNaN(days) ? null : new Date(now + days * DAY - 60_000).toISOString();
}

export function Away({ until, daysLeft }: Profile['away']): VNode {
  const [date, setDate] = useState('');
  const [isUnfinished, setUnfinished] = useState(false);
  const task = useTask();
  const save = (end: string | null): Promise<void> =>
    task.run(() => client.request('PUT', '/api/me/away', { body: { until: end }, retries: 2 }).finally(refreshProfile));
  function submit(event: Event): void {
    event.preventDefault();
    const end = returnOn(date);
    setUnfinished(end === null);
    if (end) void save(end);
  }
  return (
    <Section title={text.title}>
      {until && (
        <>
          <Notice icon="clock">{unreadText.youAreAway({ date: dayOf(until) })}</Notice>
          <Button onClick={() => save(null)}>{text.back}</Button>
        </>
      )}
      <form class="stack" onSubmit={submit}>
        <TextField
          type="date"
          label={text.label}
          hint={text.hint({ days: daysLeft })}
          value={date}
          onInput={setDate}
          error={isUnfinished ? text.rule : task.error}
        />
        <Button type="submit" busy={task.busy}>
          {text.set}
        </Button>
      </form>
    </Section>
  );
}
