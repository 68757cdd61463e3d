import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { useTask } from '../core/network/use-task.ts';
import { accountText } from '../core/text/account.ts';
import { isolate } from '../core/text/isolate.ts';
import { Button } from '../core/ui/button.tsx';
import { TextField } from '../core/ui/fields.tsx';
import { Notice } from '../core/ui/states.tsx';
import { toast } from '../core/ui/toast.tsx';
import { client, refreshProfile, useProfile } from './identity.ts';
import { ownAccount } from './own-account.ts';

const text = accountText.signIn;
const LONGEST_CODE = 100;

/** A scanned code only fills the field in. It takes a tap to use it, so that no link can sign anyone in unawares. */
export function SignInForm({ onSignedIn }: { onSignedIn: () => void }): VNode {
  const current = useProfile();
  const [code, setCode] = useState('');
  const [scanned, setScanned] = useState(false);
  const { busy, error, run } = useTask();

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

  function submit(event: Event): void {
    event.preventDefault();
    run(async () => {
      // This signs the present player out, and whatever they have unsent goes with them.
      await ownAccount.outbox.sendAll();
      const { player } = await client.request('POST', '/api/sessions', { body: { code } });
      await refreshProfile();
      toast(text.welcome({ name: isolate(player.name) }));
      onSignedIn();
    });
  }

  return (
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
      {current && !busy && (
        <Notice tone="warn">
          {text.replaces({ name: isolate(current.player.name) })} {!current.hasRecoveryCode && text.strands}
        </Notice>
      )}
      <Button type="submit" variant="primary" size="large" busy={busy}>
        {text.action}
      </Button>
    </form>
  );
}
