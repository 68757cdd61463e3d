import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { linkTo } from '../../account/identity.ts';
import { isOffered } from '../../account/offered.ts';
import { useTask } from '../../core/network/use-task.ts';
import { liveText } from '../../core/text/live.ts';
import { Button, IconButton } from '../../core/ui/button.tsx';
import { Dialog } from '../../core/ui/dialog.tsx';
import { ShareLink } from '../../core/ui/share-link.tsx';
import { Notice } from '../../core/ui/states.tsx';
import type { SessionProps } from './online-session.ts';

const text = liveText.watchLink;

/** Makes, shows and revokes the match's watch link. */
export function WatchLinkDialog({ session, onClose }: SessionProps & { onClose(): void }): VNode {
  const { watchToken } = session.view.value;
  const [hadLink, setHadLink] = useState(false);
  const task = useTask();
  const toggle = (): Promise<void> => {
    setHadLink(watchToken !== null);
    return task.run(() => session.request(watchToken ? 'DELETE' : 'PUT', '/watch-link'));
  };
  return (
    <Dialog title={text.title} onClose={onClose}>
      <p>{text.detail}</p>
      {watchToken && <ShareLink url={linkTo(`/watch/${watchToken}`)} label={text.title} message={text.message} />}
      {hadLink && !watchToken && <Notice tone="good">{text.revoked}</Notice>}
      {task.error && <Notice tone="danger">{task.error}</Notice>}
      <Button variant={watchToken ? 'danger' : 'primary'} busy={task.busy} onClick={toggle}>
        {watchToken ? text.revoke : text.make}
      </Button>
    </Dialog>
  );
}

export function WatchLinkButton({ session }: SessionProps): VNode | null {
  const [isOpen, setOpen] = useState(false);
  if (!isOffered('watch')) return null;
  return (
    <>
      <IconButton icon="share" label={text.title} onClick={() => setOpen(true)} />
      {isOpen && <WatchLinkDialog session={session} onClose={() => setOpen(false)} />}
    </>
  );
}
