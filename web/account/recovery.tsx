import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { NewRecoveryCode } from '../../api/players/schemas.ts';
import { useTask } from '../core/network/use-task.ts';
import { accountText } from '../core/text/account.ts';
import { Button } from '../core/ui/button.tsx';
import { Dialog } from '../core/ui/dialog.tsx';
import { Section } from '../core/ui/screen.tsx';
import { Notice } from '../core/ui/states.tsx';
import { toast } from '../core/ui/toast.tsx';
import { client, refreshProfile } from './identity.ts';
import { SecretCode } from './secret-code.tsx';

const text = accountText.recovery;

function NewCode({ code, replaces, onClose }: NewRecoveryCode & { onClose(): void }): VNode {
  const { busy, error, run } = useTask();
  async function confirm(): Promise<void> {
    await client.request('PUT', '/api/me/recovery-code', { body: { code }, retries: 2 });
    await refreshProfile();
    if (replaces) toast(text.replaced);
    onClose();
  }
  return (
    <Dialog title={text.title} onClose={onClose}>
      <p>{text.keep}</p>
      <SecretCode code={code} />
      <p class="field-hint">{replaces ? text.replaces : text.use}</p>
      {error && <Notice tone="danger">{error}</Notice>}
      <Button variant="primary" busy={busy} onClick={() => run(confirm)}>
        {text.done}
      </Button>
    </Dialog>
  );
}

export function MakeRecoveryCode({ hasCode }: { hasCode: boolean }): VNode {
  const { busy, error, run } = useTask();
  const [made, setMade] = useState<NewRecoveryCode | null>(null);
  async function make(): Promise<void> {
    setMade(await client.request('POST', '/api/me/recovery-code/next'));
  }
  return (
    <>
      {error && <Notice tone="danger">{error}</Notice>}
      <Button icon="key" busy={busy} onClick={() => run(make)}>
        {hasCode ? text.replace : text.make}
      </Button>
      {made && <NewCode {...made} onClose={() => setMade(null)} />}
    </>
  );
}

export function Recovery({ hasCode }: { hasCode: boolean }): VNode {
  return (
    <Section title={text.title}>
      <p class="muted">{hasCode ? text.kept : text.none}</p>
      <MakeRecoveryCode hasCode={hasCode} />
    </Section>
  );
}
