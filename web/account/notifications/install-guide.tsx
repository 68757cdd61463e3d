import './notifications.css';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { notificationsText } from '../../core/text/notifications.ts';
import { Button } from '../../core/ui/button.tsx';
import { Dialog } from '../../core/ui/dialog.tsx';
import { Icon, type IconName } from '../../core/ui/icon.tsx';
import { LinkCode } from '../link-code.tsx';

const text = notificationsText.install;

function Step({ icon, label }: { icon: IconName; label: string }): VNode {
  return (
    <li>
      <span class="disc">
        <Icon name={icon} />
      </span>
      <p>{label}</p>
    </li>
  );
}

/** Since iOS 17.2 a Home Screen app starts with a copy of Safari's cookies. Before that, the seat goes over by a code. */
export function InstallGuide({ onClose }: { onClose: () => void }): VNode {
  const [needsCode, setNeedsCode] = useState(false);
  return (
    <Dialog title={text.title} onClose={onClose}>
      <ol class="plain-list stack install-steps">
        <Step icon="share" label={text.share} />
        <Step icon="plus" label={text.add} />
        <Step icon="bell" label={text.allow} />
      </ol>
      {needsCode ? (
        <>
          <p>{text.carry}</p>
          <LinkCode />
        </>
      ) : (
        <Button variant="quiet" icon="key" onClick={() => setNeedsCode(true)}>
          {text.notSignedIn}
        </Button>
      )}
    </Dialog>
  );
}
