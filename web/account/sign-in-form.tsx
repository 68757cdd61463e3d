import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { once } from '../core/network/once.ts';
import { useAnswer } from '../core/network/use-answer.ts';
import { useTask } from '../core/network/use-task.ts';
import { readSite } from '../core/site.ts';
import { accountText } from '../core/text/account.ts';
import { isolate } from '../core/text/isolate.ts';
import { mailText } from '../core/text/mail.ts';
import { Button } from '../core/ui/button.tsx';
import { TextField } from '../core/ui/fields.tsx';
import { Section } from '../core/ui/screen.tsx';
import { Notice } from '../core/ui/states.tsx';
import { toast } from '../core/ui/toast.tsx';
import { client, refreshProfile, useProfile } from './identity.ts';
import { CodeForm } from './mail/code-form.tsx';
import { ownAccount } from './own-account.ts';
import { hasWayBack } from './way-back.tsx';

const text = accountText.signIn;
const LONGEST_CODE = 100;

/** A scanned code only fills the field in. It takes a tap to use it, so that no link can sign anyone in unawares. */
export function SignInForm({ onSignedIn }: { onSignedIn: () => void }): VNode {
  const current = useProfile();
  const [code, setCode] = useState('');
  const [scanned, setScanned] = useState(false);
  const { busy, error, run } = useTask();
  const site = useAnswer(readSite, []).answer;

  useEffect(() => {
    function takeFromAddress(): void {
      if (!location.hash) return;
      // Read as a query, which undoes percent-encoding and never throws.
      const [scannedCode = ''] = new URLSearchParams(location.hash.slice(1)).keys();
      setCode(scannedCode.slice(0, LONGEST_CODE));
      setScanned(true);
      history.replaceState(history.state, '', location.pathname + location.search);
    }
    takeFromAddress();
    addEventListener('hashchange', takeFromAddress);
    return () => removeEventListener('hashchange', takeFromAddress);
  }, []);

  async function signIn(body: { code: string; address?: string }): Promise<void> {
    // This signs the present player out, and whatever they have unsent goes with them.
    await ownAccount.outbox.sendAll();
    const { player } = await client.request('POST', '/api/sessions', { body });
    await refreshProfile();
    toast(text.welcome({ name: isolate(player.name) }));
    onSignedIn();
  }

  function submit(event: Event): void {
    event.preventDefault();
    run(() => signIn({ code }));
  }

  const warning = current && !busy && (
    <Notice tone="warn">
      {text.replaces({ name: isolate(current.player.name) })} {!hasWayBack(current) && text.strands}
    </Notice>
  );

  return (
    <>
      <form class="card stack" onSubmit={submit}>
        <p>{text.intro}</p>
        <TextField
          label={text.code}
          value={code}
          onInput={setCode}
          error={error}
          required
          maxLength={LONGEST_CODE}
          autocapitalize="characters"
          autocomplete="off"
          spellcheck={false}
        />
        {scanned && <Notice>{text.scanned}</Notice>}
        {warning}
        <Button type="submit" variant="primary" size="large" busy={busy}>
          {text.action}
        </Button>
      </form>
      {site?.mail && (
        <Section title={mailText.signIn.title}>
          <CodeForm
            intro={mailText.signIn.intro}
            action={text.action}
            sent={mailText.signIn.sent}
            ask={(address) =>
              once(['sign-in', address], (key) =>
                client.request('POST', '/api/email-sign-ins', {
                  body: { address },
                  headers: { 'Idempotency-Key': key },
                  retries: 2,
                }),
              )
            }
            give={(mailed, address) => signIn({ address, code: mailed })}
            maySkip
          >
            {warning}
          </CodeForm>
        </Section>
      )}
    </>
  );
}
