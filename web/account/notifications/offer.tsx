import { mailText } from '../../core/text/mail.ts';
import { profile } from '../identity.ts';
import { AddressDialog } from '../mail/address-dialog.tsx';
import '../account.css';
import './notifications.css';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { explain } from '../../core/network/use-task.ts';
import { storedSignal } from '../../core/storage/store.ts';
import { notificationsText as text } from '../../core/text/notifications.ts';
import { Button, IconButton } from '../../core/ui/button.tsx';
import { toast } from '../../core/ui/toast.tsx';
import { InstallGuide } from './install-guide.tsx';
import { type Status, status, turnOn } from './status.ts';

const OFFERED: Status[] = ['unasked', 'not-installed', 'insecure'];
const NO_PUSH: Status[] = ['not-installed', 'insecure', 'unsupported', 'denied', 'failed', 'refused'];

/** Once turned down, it is never made again. Settings still has the switch. */
const declined = storedSignal({ key: 'notification-offer-declined', version: 1, revive: (value) => value === true });

function decline(): void {
  declined.value = true;
}

function tellOutcome(): void {
  const outcome = status.peek();
  // They have just said no, and the offer of mail takes this one's place.
  if (outcome === 'denied' && profile.peek()?.email === 'none') return;
  toast(outcome === 'on' ? text.offer.done : text.status[outcome]);
}

/** For a player who has taken a shot and is now waiting, since that is when they can see why a notification would help. */
export function NotificationOffer(): VNode | null {
  const [step, setStep] = useState<'offering' | 'asking' | 'guiding' | 'mailing'>('offering');
  const now = status.value;
  const email = NO_PUSH.includes(now) && profile.value?.email;
  const offersMail = email === 'none';
  if (declined.value || email === 'on' || !(offersMail || OFFERED.includes(now))) return null;
  const question = now === 'insecure' ? text.offer.insecure : text.offer.question;

  async function accept(): Promise<void> {
    setStep('asking');
    await turnOn().then(tellOutcome, (error) => toast(explain(error)));
    setStep('offering');
  }

  return (
    <div class="offer notification-offer">
      {!offersMail && <p>{question}</p>}
      {offersMail && (
        <Button class="whole-offer" size="small" icon="mail" onClick={() => setStep('mailing')}>
          {mailText.turns}
        </Button>
      )}
      {now === 'unasked' && (
        <Button variant="primary" size="small" busy={step === 'asking'} onClick={accept}>
          {text.offer.accept}
        </Button>
      )}
      {now === 'not-installed' && !offersMail && (
        <Button variant="primary" size="small" onClick={() => setStep('guiding')}>
          {text.install.open}
        </Button>
      )}
      <IconButton icon="close" label={text.offer.decline} onClick={decline} />
      {step === 'guiding' && <InstallGuide onClose={() => setStep('offering')} />}
      {step === 'mailing' && (
        <AddressDialog onClose={() => setStep('offering')}>
          {now === 'not-installed' && (
            <Button variant="quiet" icon="phone" onClick={() => setStep('guiding')}>
              {mailText.orInstall}
            </Button>
          )}
        </AddressDialog>
      )}
    </div>
  );
}
