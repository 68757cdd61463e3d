import { labelOf } from './device-label.ts';
import './account.css';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Device } from '../../api/players/schemas.ts';
import { useAnswer } from '../core/network/use-answer.ts';
import { explain, useTask } from '../core/network/use-task.ts';
import { accountText } from '../core/text/account.ts';
import { Button } from '../core/ui/button.tsx';
import { Confirm, Dialog } from '../core/ui/dialog.tsx';
import { QrCode } from '../core/ui/qr-code.tsx';
import { Section } from '../core/ui/screen.tsx';
import { Notice } from '../core/ui/states.tsx';
import { toast } from '../core/ui/toast.tsx';
import { client, forgetPlayer, linkTo } from './identity.ts';
import { LinkCode } from './link-code.tsx';
import { ownAccount } from './own-account.ts';

const text = accountText.devices;

function SignOut({ device, strands, onClose }: { device: Device; strands: boolean; onClose: () => void }): VNode {
  const { busy, error, run } = useTask();
  async function signOut(): Promise<void> {
    // Whatever is still unsent goes with the player, so it is given a last try.
    if (device.current) await ownAccount.outbox.sendAll();
    await client.request('DELETE', '/api/me/devices/:id', { params: { id: device.id } });
    if (device.current) forgetPlayer();
    else onClose();
  }
  return (
    <Confirm
      title={device.current ? text.confirmHere : text.confirm({ label: labelOf(device) })}
      action={text.signOut}
      danger
      busy={busy}
      onConfirm={() => run(signOut)}
      onClose={onClose}
    >
      <p>{device.current ? text.consequenceHere : text.consequence}</p>
      {strands && <Notice tone="warn">{text.lastWayIn}</Notice>}
      {error && <Notice tone="danger">{error}</Notice>}
    </Confirm>
  );
}

/** The code is in the fragment, which reaches no server's log and no link preview. */
function LinkQr({ code }: { code: string }): VNode {
  return (
    <div class="link-qr">
      <QrCode text={linkTo(`/link#${code}`)} label={accountText.link.qr} />
    </div>
  );
}

function DeviceRow({ device, onSignOut }: { device: Device; onSignOut: () => void }): VNode {
  const lastUsed = (device.notifications ? text.lastUsedNotified : text.lastUsed)({ day: new Date(device.lastSeenAt) });
  return (
    <li class="account-row">
      <div>
        <p class="option-label">{labelOf(device)}</p>
        <p class="field-hint">{device.current ? text.current : lastUsed}</p>
      </div>
      <Button size="small" aria-label={text.signOutOf({ label: labelOf(device) })} onClick={onSignOut}>
        {text.signOut}
      </Button>
    </li>
  );
}

export function Devices({ hasWayBack }: { hasWayBack: boolean }): VNode {
  const { answer, error, askAgain } = useAnswer(() => client.request('GET', '/api/me/devices'), []);
  const [open, setOpen] = useState<Device | 'link' | null>(null);
  const devices = answer?.devices.filter(({ byKey }) => !byKey) ?? [];
  function close(): void {
    setOpen(null);
    askAgain();
  }
  function linked(): void {
    close();
    toast(accountText.link.used);
  }
  return (
    <Section title={text.title}>
      {error && <Notice tone="warn">{explain(error)}</Notice>}
      {answer && (
        <ul class="plain-list stack">
          {devices.map((device) => (
            <DeviceRow key={device.id} device={device} onSignOut={() => setOpen(device)} />
          ))}
        </ul>
      )}
      <Button icon="link" onClick={() => setOpen('link')}>
        {accountText.link.open}
      </Button>
      <Button variant="quiet" icon="key" href="/link">
        {text.useCode}
      </Button>
      {open === 'link' && (
        <Dialog title={accountText.link.open} onClose={close}>
          <p>{accountText.link.how}</p>
          <LinkCode picture={(code) => <LinkQr code={code} />} onUsed={linked} />
        </Dialog>
      )}
      {open && open !== 'link' && (
        <SignOut device={open} strands={devices.length === 1 && !hasWayBack} onClose={close} />
      )}
    </Section>
  );
}
