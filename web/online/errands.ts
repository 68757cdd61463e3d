import { effect, untracked } from '@preact/signals';
import { ApiError } from '../../client/index.ts';
import { forgetWin, unsentWins } from '../local/unsent-wins.ts';
import { client, profile } from './identity.ts';
import { ownAccount } from './own-account.ts';
import { place } from './place.ts';
import { onReturn } from './returning.ts';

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

/** Sends what was played with no connection, whichever screen is open: queued shots, and wins against the computer. */
export function sendWhenConnected(): void {
  if (place !== 'app') return;
  ownAccount.queue.sendAll();
  effect(() => {
    if (profile.value && unsentWins.value.length > 0) void untracked(sendWins);
  });
  onReturn(() => {
    ownAccount.queue.sendAll();
    void sendWins();
  });
}
