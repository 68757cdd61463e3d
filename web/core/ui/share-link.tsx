import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { inviteText } from '../text/invite.ts';
import { Button } from './button.tsx';
import { reachOf } from './reach.ts';
import { Notice } from './states.tsx';
import { toast } from './toast.tsx';

const text = inviteText.invite;

/** Over plain http there is no clipboard API, but the older command still copies what is selected. */
async function copy(field: HTMLInputElement): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    field.select();
    return document.execCommand('copy');
  }
}

type ShareLinkProps = { url: string; label: string; message?: string };

/** A link to pass on by the share sheet or the clipboard, with a warning if it will not work everywhere. */
export function ShareLink({ url, label, message }: ShareLinkProps): VNode {
  const field = useRef<HTMLInputElement>(null);
  const reach = reachOf(url);
  const canShare = 'share' in navigator;
  const copyLink = async (): Promise<void> => {
    if (field.current) toast((await copy(field.current)) ? text.copied : text.copyByHand);
  };
  // Closing the sheet is a failure too, and needs no remark.
  const share = (): Promise<void> =>
    navigator.share({ url, text: message }).catch((error) => (error.name === 'AbortError' ? undefined : copyLink()));
  return (
    <div class="stack">
      <input
        ref={field}
        class="input"
        dir="ltr"
        aria-label={label}
        value={url}
        readOnly
        onFocus={() => field.current?.select()}
      />
      <div class="row fill">
        {canShare && (
          <Button variant="primary" icon="share" onClick={share}>
            {text.share}
          </Button>
        )}
        <Button variant={canShare ? 'secondary' : 'primary'} icon="copy" onClick={copyLink}>
          {text.copy}
        </Button>
      </div>
      {reach !== 'anywhere' && <Notice tone="warn">{text.reach[reach]}</Notice>}
    </div>
  );
}
