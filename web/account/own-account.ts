import { onlineText } from '../core/text/online.ts';
import { toast } from '../core/ui/toast.tsx';
import { createAccount } from './account.ts';
import { client, onPlayerGone, PLAYER_DATA, profile, profileStatus } from './identity.ts';
import { place } from './place.ts';

const mayBeSignedIn = (): boolean =>
  place === 'app' && (profile.peek() !== null || profileStatus.peek() !== 'answered');

/** The account of whoever is signed in on this device. What is played before there is a player waits in its outbox. */
export const ownAccount = createAccount(client, PLAYER_DATA, mayBeSignedIn);

onPlayerGone(() => {
  const shots = ownAccount.outbox.of('move').length;
  if (shots > 0) toast(onlineText.signedOutWithShots({ shots }));
});
