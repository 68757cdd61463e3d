import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Path } from '../../client/internal.ts';
import { ConfirmRequest } from '../core/network/confirm-request.tsx';
import { accountText } from '../core/text/account.ts';
import { isolate } from '../core/text/isolate.ts';
import { Button } from '../core/ui/button.tsx';
import { download } from '../core/ui/download.ts';
import { Section } from '../core/ui/screen.tsx';
import { toast } from '../core/ui/toast.tsx';
import { client, forgetPlayer } from './identity.ts';

const text = accountText.data;

async function deleteMe(): Promise<void> {
  await client.request('DELETE', '/api/me');
  forgetPlayer();
  toast(text.deleted);
}

/** The browser's own download, since an export of many matches is too large and too slow for a request of ours. */
function exportData(): void {
  void download('/api/me/export' satisfies Path<'GET'>, 'carrom-anytime.json');
}

export function YourData({ name }: { name: string }): VNode {
  const [deleting, setDeleting] = useState(false);
  return (
    <Section title={text.title}>
      <div class="row fill">
        <Button icon="download" onClick={exportData}>
          {text.export}
        </Button>
        <Button icon="trash" onClick={() => setDeleting(true)}>
          {text.delete}
        </Button>
      </div>
      {deleting && (
        <ConfirmRequest
          title={text.confirm({ name: isolate(name) })}
          detail={text.consequence}
          action={text.confirmAction}
          run={deleteMe}
          onClose={() => setDeleting(false)}
        />
      )}
    </Section>
  );
}
