import './account.css';
import type { VNode } from 'preact';
import { FailedSection } from '../core/network/failure.tsx';
import { setBlocked } from '../core/network/opponent.ts';
import { useAnswer } from '../core/network/use-answer.ts';
import { useTask } from '../core/network/use-task.ts';
import { accountText } from '../core/text/account.ts';
import { isolate } from '../core/text/isolate.ts';
import { Button } from '../core/ui/button.tsx';
import { Name } from '../core/ui/name.tsx';
import { Section } from '../core/ui/screen.tsx';
import { Notice } from '../core/ui/states.tsx';
import { client } from './identity.ts';

const text = accountText.blocked;

/** Shown only to someone who has blocked a player. */
export function Blocked(): VNode | null {
  const { answer, error: failure, askAgain } = useAnswer(() => client.request('GET', '/api/me/blocks'), []);
  const { error, run } = useTask();
  if (!answer?.players.length) return <FailedSection title={text.title} error={failure} />;
  const unblock = (id: string): Promise<void> => setBlocked(client, id, false).then(askAgain);
  return (
    <Section title={text.title}>
      <p class="muted">{text.hint}</p>
      <ul class="plain-list stack">
        {answer.players.map(({ id, name }) => (
          <li key={id} class="account-row">
            <p class="option-label">
              <Name>{name}</Name>
            </p>
            <Button size="small" onClick={() => run(() => unblock(id))}>
              {text.unblock}
              <span class="visually-hidden"> {isolate(name)}</span>
            </Button>
          </li>
        ))}
      </ul>
      {error && <Notice tone="danger">{error}</Notice>}
    </Section>
  );
}
