import type { RefObject, VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { inviteText } from '../text/invite.ts';
import { Button } from './button.tsx';
import { reachOf } from './reach.ts';
import { Notice } from './states.tsx';
import { toast } from './toast.tsx';

const text = inviteText.invite;

/** Over plain http there is no clipboard API, but the older command still copies what is selected. */
async function copy(field: HTMLInputElement | HTMLTextAreaElement): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    field.select();
    return document.execCommand('copy');
  }
}

type ButtonsProps = { field: RefObject<HTMLInputElement | HTMLTextAreaElement | null>; data: ShareData };

function ShareOrCopy({ field, data }: ButtonsProps): VNode {
  const canShare = 'share' in navigator;
  const copyField = async (): Promise<void> => {
    if (field.current)
      toast((await copy(field.current)) ? (data.url ? text.copied : text.messageCopied) : text.copyByHand);
  };
  // Closing the sheet is a failure too, and needs no remark.
  const share = (): Promise<void> =>
    navigator.share(data).catch((error) => (error.name === 'AbortError' ? undefined : copyField()));
  return (
    <div class="row fill">
      {canShare && (
        <Button variant="primary" icon="share" onClick={share}>
          {data.url ? text.share : text.shareMessage}
        </Button>
      )}
      <Button variant={canShare ? 'secondary' : 'primary'} icon="copy" onClick={copyField}>
        {data.url ? text.copy : text.copyMessage}
      </Button>
    </div>
  );
}

type ShareLinkProps = { url: string; label: string; message?: string };

/** A link to pass on by the share sheet or the clipboard, with a warning if it will not work everywhere. */
export function ShareLink({ url, label, message }: ShareLinkProps): VNode {
  const field = useRef<HTMLInputElement>(null);
  const reach = reachOf(url);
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
      <ShareOrCopy field={field} data={{ url, text: message }} />
      {reach !== 'anywhere' && <Notice tone="warn">{text.reach[reach]}</Notice>}
    </div>
  );
}

/** Several lines to pass on in the same ways. */
export function ShareMessage({ message, label }: { message: string; label: string }): VNode {
  const field = useRef<HTMLTextAreaElement>(null);
  return (
    <div class="stack">
      <textarea ref={field} class="input" rows={8} aria-label={label} value={message} readOnly />
      <ShareOrCopy field={field} data={{ text: message }} />
    </div>
  );
}
