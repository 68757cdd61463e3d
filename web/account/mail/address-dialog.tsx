import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useAnswer } from '../../core/network/use-answer.ts';
import { isolate } from '../../core/text/isolate.ts';
import { mailText as text } from '../../core/text/mail.ts';
import { Button } from '../../core/ui/button.tsx';
import { Dialog } from '../../core/ui/dialog.tsx';
import { Loading, Notice } from '../../core/ui/states.tsx';
import { toast } from '../../core/ui/toast.tsx';
import { client, refreshProfile } from '../identity.ts';
import { CodeForm } from './code-form.tsx';

/** A mail server may take a moment to refuse an address. */
const LOOK_AGAIN_MS = 3000;

/** It opens where it was left, since a phone may load the page again after a visit to the mail app. */
export function AddressDialog({ onClose, children }: { onClose(): void; children?: ComponentChildren }): VNode {
  const { answer, error, askAgain } = useAnswer(
    () => client.request('GET', '/api/me/email'),
    [],
    (email) => (email?.pending && !email.pending.refused ? LOOK_AGAIN_MS : null),
  );
  const pending = answer?.pending;
  const start = { address: pending?.address ?? answer?.address ?? '', isSent: pending?.refused === false };

  async function give(code: string): Promise<void> {
    await client.request('PUT', '/api/me/email/confirmation', { body: { code } });
    toast(text.done);
    await refreshProfile();
    onClose();
  }

  return (
    <Dialog title={text.turns} onClose={onClose}>
      {pending?.refused && <Notice tone="danger">{text.undeliverable({ address: isolate(pending.address) })}</Notice>}
      {answer || error ? (
        <CodeForm
          key={pending?.refused === true}
          intro={text.why}
          action={text.confirm}
          start={start}
          sent={text.sent}
          ask={(address) => client.request('PUT', '/api/me/email', { body: { address } }).then(askAgain)}
          give={give}
        />
      ) : (
        <Loading />
      )}
      {children}
    </Dialog>
  );
}

export function AskForAddress({ label = text.turns }: { label?: string }): VNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button icon="mail" onClick={() => setOpen(true)}>
        {label}
      </Button>
      {isOpen && <AddressDialog onClose={() => setOpen(false)} />}
    </>
  );
}

/** On Home, since the player is waiting for mail that will not come. */
export function RefusedAddress(): VNode {
  return (
    <div class="stack">
      <Notice tone="warn">{text.refused}</Notice>
      <AskForAddress label={text.mend} />
    </div>
  );
}
