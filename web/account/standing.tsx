// What a player must know whichever screen is showing: that they are suspended, or were signed out.
import type { VNode } from 'preact';
import { useLocation } from 'preact-iso/router';
import { useAnswer } from '../core/network/use-answer.ts';
import { readSite } from '../core/site.ts';
import { shellText } from '../core/text/shell.ts';
import { siteText } from '../core/text/site.ts';
import { standingText as text } from '../core/text/standing.ts';
import { Button, IconButton } from '../core/ui/button.tsx';
import { Strip } from '../core/ui/strip.tsx';
import { isSuspended, refreshProfile, signedIn, signedOut, type Unsent } from './identity.ts';

const LOOK_AGAIN_MS = 30_000;

function Suspended(): VNode {
  const contact = useAnswer(readSite, []).answer?.contact;
  useAnswer(refreshProfile, [], LOOK_AGAIN_MS);
  return (
    <Strip tone="warn" icon="key" text={text.suspended}>
      {contact && (
        <a class="button secondary small" href={contact} target="_blank" rel="noreferrer">
          {siteText.contact}
        </a>
      )}
    </Strip>
  );
}

function SignedOut({ unsent }: { unsent: Partial<Unsent> }): VNode {
  const { path } = useLocation();
  const lost = (['shots', 'messages', 'scores'] as const).flatMap((kind) =>
    unsent[kind] ? text[kind]({ count: unsent[kind] }) : [],
  );
  return (
    <Strip tone="warn" icon="key" text={[text.signedOut, ...lost].join(' ')}>
      {!signedIn.value && path !== '/link' && (
        <Button size="small" href={`/link?${new URLSearchParams({ next: path })}`}>
          {text.signIn}
        </Button>
      )}
      <IconButton icon="close" label={shellText.dismiss} onClick={() => (signedOut.value = null)} />
    </Strip>
  );
}

export function Standing(): VNode | null {
  if (isSuspended.value) return <Suspended />;
  return signedOut.value && <SignedOut unsent={signedOut.value} />;
}
