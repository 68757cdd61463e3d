import type { VNode } from 'preact';
import { client } from '../account/identity.ts';
import { attempt } from '../core/network/use-task.ts';
import { competitionText } from '../core/text/competitions.ts';
import { locale } from '../core/text/messages.ts';
import { Button } from '../core/ui/button.tsx';
import { Notice } from '../core/ui/states.tsx';
import { mayOrganise } from './organiser.ts';
import type { MemberProps } from './shown.ts';

const text = competitionText.plan;
const DAY_MS = 86_400_000;

/** What starting now would mean, and for the organiser of a long league, a shorter way. */
export function Plan({ view, me, change }: MemberProps): VNode | null {
  const { id, plan, roundDays } = view;
  if (!plan) return null;
  const { rounds, fewestMatches: fewest, mostMatches: most, inGroups } = plan;
  const endAfter = (count: number): string =>
    new Date(client.serverNow() + count * roundDays * DAY_MS).toLocaleDateString(locale(), { dateStyle: 'long' });
  const toGroups = (): Promise<void> =>
    change(client.request('PATCH', '/api/competitions/:id', { params: { id }, body: { kind: 'groups' }, retries: 2 }));
  return (
    <div class="stack">
      <p>
        {fewest === most ? text.matches({ fewest }) : text.someMatches({ fewest, most })}{' '}
        {text.ends({ rounds, date: endAfter(rounds) })}
      </p>
      {inGroups && mayOrganise({ view, me }) && (
        <>
          <Notice tone="warn">{text.long({ date: endAfter(inGroups.rounds) })}</Notice>
          <Button onClick={() => attempt(toGroups)}>{text.useGroups}</Button>
        </>
      )}
    </div>
  );
}
