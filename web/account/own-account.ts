import type { Item, Kind } from '../core/offline/outbox-items.ts';
import { createAccount } from './account.ts';
import { client, onPlayerGone, profile, profileStatus, signedIn, signedOut } from './identity.ts';
import { place } from './place.ts';
import { PLAYER_DATA } from './player-data.ts';

/** A seat that a link gave has only its matches, so scores and wins wait for a player. */
function mayBeSignedIn({ kind }: Item): boolean {
  const sender = kind === 'score' || kind === 'win' ? profile : signedIn;
  return place === 'app' && (signedIn.peek() ? sender.peek() !== null : profileStatus.peek() !== 'answered');
}

/** The account of whoever is signed in on this device. What is played before there is a player waits in its outbox. */
export const ownAccount = createAccount(client, PLAYER_DATA, { maySend: mayBeSignedIn, keepsMessages: true });

onPlayerGone(() => {
  const count = (kind: Kind): number => ownAccount.outbox.of(kind).filter(({ refusal }) => !refusal).length;
  signedOut.value = { shots: count('move'), messages: count('message'), scores: count('score') + count('win') };
});
