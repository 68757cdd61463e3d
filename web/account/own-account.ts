import { onlineText } from '../core/text/online.ts';
import { toast } from '../core/ui/toast.tsx';
import { createAccount } from './account.ts';
import { client, onPlayerGone, PLAYER_DATA } from './identity.ts';

/** The account of whoever is signed in on this device. */
export const ownAccount = createAccount(client, PLAYER_DATA);

onPlayerGone(() => {
  const { size } = ownAccount.queue;
  if (size > 0) toast(onlineText.signedOutWithShots({ shots: size }));
});
