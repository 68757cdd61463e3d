// What the app looks after whichever screen is showing.
import { useEffect } from 'preact/hooks';
import { useLocation } from 'preact-iso/router';
import {
  changeProfile,
  isSuspended,
  profile,
  refreshProfile,
  refreshUnlessAsked,
  reviewSetAside,
  signedIn,
  unknownPlayer,
} from '../account/identity.ts';
import { useNotificationUpkeep } from '../account/notifications/upkeep.ts';
import { ownAccount } from '../account/own-account.ts';
import { chosenLanguage } from '../core/language.ts';
import { onReturn } from '../core/network/returning.ts';
import { language } from '../core/text/messages.ts';
import { updateIfAtRest } from '../core/updates.ts';

/** Pushes follow the language that was picked on the device last opened, and until then the first browser's. */
function shareLanguage(): void {
  const known = profile.peek();
  if (!known || language() === (known.locale ?? 'en')) return;
  if (!known.locale || chosenLanguage.peek() === language()) changeProfile({ locale: language() }).catch(() => {});
}

function checkPlayer(): void {
  if (signedIn.peek() || unknownPlayer.peek()) void refreshProfile().then(reviewSetAside);
}

/** Draws nothing. It follows the address, and the player, for updates, the outbox and notifications. */
export function Upkeep(): null {
  useEffect(updateIfAtRest, [useLocation().path]);
  useEffect(
    () => void ownAccount.outbox.sendAll(),
    [signedIn.value?.player.id, profile.value === null, isSuspended.value],
  );
  useEffect(() => {
    refreshUnlessAsked();
    void reviewSetAside();
    return onReturn(checkPlayer);
  }, []);
  useEffect(shareLanguage, [profile.value?.player.id]);
  useNotificationUpkeep();
  return null;
}
