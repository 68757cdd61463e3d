import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { isMalformed } from '../../core/network/malformed.ts';
import { useTask } from '../../core/network/use-task.ts';
import { isolate } from '../../core/text/isolate.ts';
import { mailText as text } from '../../core/text/mail.ts';
import { Button } from '../../core/ui/button.tsx';
import { TextField } from '../../core/ui/fields.tsx';
import { useDraft } from '../drafts.ts';

const LONGEST_ADDRESS = 254;

const isSame = (one: string, other: string): boolean => one.trim().toLowerCase() === other.trim().toLowerCase();

type CodeFormProps = {
  intro: string;
  action: string;
  /** The address to begin with, and whether its code has already been asked for. */
  start?: { address: string; isSent: boolean };
  sent(values: { address: string }): string;
  ask(address: string): Promise<unknown>;
  give(code: string, address: string): Promise<unknown>;
  /** For a page that may have been loaded again while the code was fetched, and cannot know. */
  maySkip?: boolean;
  /** Shown with the code's field. */
  children?: ComponentChildren;
};

/** An address, and then the code that was mailed to it. */
export function CodeForm({ intro, action, start, sent, ask, give, maySkip, children }: CodeFormProps): VNode {
  const [address, setAddress, dropAddress] = useDraft('mail-address', start?.address ?? '');
  const [code, setCode] = useState(start?.isSent && isSame(address, start.address) ? '' : null);
  const [isBadAddress, setBadAddress] = useState(false);
  const [asking, giving] = [useTask(), useTask()];

  function submit(event: Event): void {
    event.preventDefault();
    if (code === null) asking.run(async () => setBadAddress(await isMalformed(ask(address).then(() => setCode('')))));
    else giving.run(() => give(code, address).then(dropAddress));
  }

  if (code === null) {
    return (
      <form key="address" class="stack" onSubmit={submit}>
        <p>{intro}</p>
        <TextField
          label={text.address}
          value={address}
          onInput={setAddress}
          error={asking.error ?? (isBadAddress ? text.addressRule : null)}
          required
          maxLength={LONGEST_ADDRESS}
          inputMode="email"
          autocomplete="email"
          autocapitalize="none"
          spellcheck={false}
        />
        <Button type="submit" variant={maySkip ? 'secondary' : 'primary'} busy={asking.busy}>
          {text.send}
        </Button>
        {maySkip && address.includes('@') && (
          <Button variant="quiet" size="small" onClick={() => setCode('')}>
            {text.haveCode}
          </Button>
        )}
      </form>
    );
  }
  return (
    <form key="code" class="stack" onSubmit={submit}>
      <p class="user-text" role="status">
        {sent({ address: isolate(address.trim()) })}
      </p>
      <TextField
        label={text.code}
        value={code}
        onInput={setCode}
        error={giving.error}
        required
        maxLength={100}
        inputMode="numeric"
        autocomplete="one-time-code"
      />
      {children}
      <Button type="submit" variant="primary" busy={giving.busy}>
        {action}
      </Button>
      <Button variant="quiet" size="small" onClick={() => setCode(null)}>
        {text.again}
      </Button>
    </form>
  );
}
