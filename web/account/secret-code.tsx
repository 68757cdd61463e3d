import './account.css';
import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { accountText as text } from '../core/text/account.ts';
import { Button } from '../core/ui/button.tsx';

/** A code to read off or copy. Over plain http there is no clipboard, so there it is selected instead. */
export function SecretCode({ code }: { code: string }): VNode {
  const shown = useRef<HTMLElement>(null);
  const [status, setStatus] = useState('');
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(code);
      setStatus(text.copied);
    } catch {
      getSelection()?.selectAllChildren(shown.current as HTMLElement);
      setStatus(text.copyByHand);
    }
  }
  return (
    <div class="secret-code">
      <code ref={shown} dir="ltr" translate={false}>
        {code}
      </code>
      <Button size="small" icon={status === text.copied ? 'check' : 'copy'} onClick={copy}>
        {text.copy}
      </Button>
      <p class={status === text.copyByHand ? 'field-hint' : 'visually-hidden'} role="status">
        {status}
      </p>
    </div>
  );
}
