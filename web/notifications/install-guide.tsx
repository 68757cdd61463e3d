import './notifications.css';
import type { ComponentChildren, VNode } from 'preact';
import { LinkCode } from '../account/link-code.tsx';
import { notificationsText } from '../text/notifications.ts';
import { Dialog } from '../ui/dialog.tsx';
import { Icon, type IconName } from '../ui/icon.tsx';

const text = notificationsText.install;

function Step({ icon, says, children }: { icon: IconName; says: string; children?: ComponentChildren }): VNode {
  return (
    <li>
      <span class="disc">
        <Icon name={icon} />
      </span>
      <p>{says}</p>
      {children}
    </li>
  );
}

/** An iPhone's Home Screen app has cookies of its own and opens from no link, so the seat goes over by a typed code. */
export function InstallGuide({ onClose }: { onClose: () => void }): VNode {
  return (
    <Dialog title={text.title} onClose={onClose}>
      <ol class="plain-list stack install-steps">
        <Step icon="share" says={text.share} />
        <Step icon="plus" says={text.add} />
        <Step icon="key" says={text.carry}>
          <LinkCode />
        </Step>
        <Step icon="bell" says={text.allow} />
      </ol>
    </Dialog>
  );
}
