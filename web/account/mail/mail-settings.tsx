import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Profile } from '../../../api/players/schemas.ts';
import { useAnswer } from '../../core/network/use-answer.ts';
import { attempt } from '../../core/network/use-task.ts';
import { isolate } from '../../core/text/isolate.ts';
import { mailText as text } from '../../core/text/mail.ts';
import { Button } from '../../core/ui/button.tsx';
import { Confirm } from '../../core/ui/dialog.tsx';
import { Switch } from '../../core/ui/fields.tsx';
import { Section } from '../../core/ui/screen.tsx';
import { Notice } from '../../core/ui/states.tsx';
import { client, refreshProfile } from '../identity.ts';
import { AskForAddress } from './address-dialog.tsx';

function InUse({ profile }: { profile: Profile }): VNode {
  const { answer, askAgain } = useAnswer(() => client.request('GET', '/api/me/email'), []);
  const [isRemoving, setRemoving] = useState(false);
  // A new address comes with a new profile.
  useEffect(() => void askAgain(), [profile]);
  const isRefused = profile.email === 'refused';
  const change = (request: Promise<unknown>): Promise<void> => attempt(() => request.then(refreshProfile));
  return (
    <>
      {isRefused ? (
        <Notice tone="warn">{text.refused}</Notice>
      ) : (
        <Switch
          label={text.turns}
          checked={profile.email === 'on'}
          onChange={(turns) => change(client.request('PATCH', '/api/me/email', { body: { turns }, retries: 2 }))}
        />
      )}
      {answer?.address && <p class="muted user-text">{text.inUse({ address: isolate(answer.address) })}</p>}
      <AskForAddress label={isRefused ? text.mend : text.change} />
      <Button variant="quiet" onClick={() => setRemoving(true)}>
        {text.remove}
      </Button>
      {isRemoving && (
        <Confirm
          title={text.remove}
          action={text.remove}
          danger
          onConfirm={() => change(client.request('DELETE', '/api/me/email'))}
          onClose={() => setRemoving(false)}
        >
          <p>{text.removing}</p>
        </Confirm>
      )}
    </>
  );
}

export function MailSettings({ profile }: { profile: Profile }): VNode {
  return (
    <Section title={text.title}>
      {profile.email === 'none' ? (
        <>
          <p class="muted">{text.why}</p>
          <AskForAddress />
        </>
      ) : (
        <InUse profile={profile} />
      )}
    </Section>
  );
}
