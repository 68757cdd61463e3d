import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { client, forgetPlayer } from '../online/identity.ts';
import { useTask } from '../online/use-task.ts';
import { accountText } from '../text/account.ts';
import { Button } from '../ui/button.tsx';
import { Confirm } from '../ui/dialog.tsx';
import { Section } from '../ui/screen.tsx';
import { Notice } from '../ui/states.tsx';
import { toast } from '../ui/toast.tsx';

const text = accountText.data;

async function deleteMe(): Promise<void> {
  await client.request('DELETE', '/api/me');
  forgetPlayer();
  toast(text.deleted);
}

function ConfirmDeletion({ name, onClose }: { name: string; onClose: () => void }): VNode {
  const { busy, error, run } = useTask();
  return (
    <Confirm
      title={text.confirm(name)}
      action={text.confirmAction}
      danger
      busy={busy}
      onConfirm={() => run(deleteMe)}
      onClose={onClose}
    >
      <p>{text.consequence}</p>
      {error && <Notice tone="danger">{error}</Notice>}
    </Confirm>
  );
}

/** The browser's own download, since an export of many matches is too large and too slow for a request of ours. */
function exportData(): void {
  Object.assign(document.createElement('a'), { href: '/api/me/export', download: '' }).click();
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
      {deleting && <ConfirmDeletion name={name} onClose={() => setDeleting(false)} />}
    </Section>
  );
}
