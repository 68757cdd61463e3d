// What the app looks after whichever screen is showing.
import { effect, untracked } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import { useLocation } from 'preact-iso/router';
import { ApiError } from '../../client/internal.ts';
import { changeProfile, client, profile } from '../account/identity.ts';
import { useNotificationUpkeep } from '../account/notifications/upkeep.ts';
import { ownAccount } from '../account/own-account.ts';
import { place } from '../account/place.ts';
import { chosenLanguage } from '../core/language.ts';
import { onReturn } from '../core/network/returning.ts';
import { language } from '../core/text/messages.ts';
import { updateIfAtRest } from '../core/updates.ts';
import { attempts } from '../solo/daily/days.ts';
import { sendAttempts } from '../solo/daily/send.ts';
import { forgetWin, unsentWins } from '../solo/local/unsent-wins.ts';

let isSendingWins = false;

/** One at a time, since the server replays each. One that cannot be sent now is kept for the next time. */
async function sendWins(): Promise<void> {
  if (isSendingWins) return;
  isSendingWins = true;
  for (let win = unsentWins.peek()[0]; win && profile.peek(); win = unsentWins.peek()[0]) {
    try {
      await client.request('POST', '/api/computer-wins', { body: win });
    } catch (error) {
      if (!(error instanceof ApiError) || error.temporary || error.status === 401) break;
    }
    forgetWin(win);
  }
  isSendingWins = false;
}

/** Sends what was played with no connection, whichever screen is open: queued shots and messages, daily scores and wins. */
export function sendWhenConnected(): void {
  if (place !== 'app') return;
  ownAccount.queue.sendAll();
  void ownAccount.outbox.sendAll();
  effect(() => {
    if (profile.value && unsentWins.value.length > 0) void untracked(sendWins);
  });
  effect(() => {
    if (profile.value && attempts.value) void untracked(sendAttempts);
  });
  onReturn(() => {
    if (profile.peek()) void sendAttempts();
    ownAccount.queue.sendAll();
    void ownAccount.outbox.sendAll();
    void sendWins();
  });
}

/** Pushes follow the language that was picked on the device last opened, and until then the first browser's. */
function shareLanguage(): void {
  const known = profile.peek();
  if (!known || language() === (known.locale ?? 'en')) return;
  if (!known.locale || chosenLanguage.peek() === language()) changeProfile({ locale: language() }).catch(() => {});
}

/** Draws nothing. It follows the address, and the player, for updates and notifications. */
export function Upkeep(): null {
  useEffect(updateIfAtRest, [useLocation().path]);
  useEffect(shareLanguage, [profile.value?.player.id]);
  useNotificationUpkeep();
  return null;
}
