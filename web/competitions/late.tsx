import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { client } from '../account/identity.ts';
import { useTask } from '../core/network/use-task.ts';
import { memberText } from '../core/text/members.ts';
import { Button } from '../core/ui/button.tsx';
import { Dialog } from '../core/ui/dialog.tsx';
import { ShareMessage } from '../core/ui/share-link.tsx';
import { Notice } from '../core/ui/states.tsx';
import type { MemberProps } from './shown.ts';

const text = memberText.late;

export function WhoIsLate({ view }: MemberProps): VNode {
  const [message, setMessage] = useState<string | null>(null);
  const task = useTask();
  const ask = () => task.run(async () => setMessage((await client.lateMessage(view.id)).text));
  return (
    <>
      <Button icon="clock" busy={task.busy} onClick={ask}>
        {text.title}
      </Button>
      {task.error && <Notice tone="danger">{task.error}</Notice>}
      {message && (
        <Dialog title={text.title} onClose={() => setMessage(null)}>
          <ShareMessage message={message} label={text.label} />
        </Dialog>
      )}
    </>
  );
}
