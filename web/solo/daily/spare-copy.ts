// When the device's storage is full, the tab's own still has room. So a reload is no way to start a first try again.
import { effect } from '@preact/signals';
import { signedIn } from '../../account/identity.ts';
import { ownAccount } from '../../account/own-account.ts';
import { fieldsOf } from '../../core/storage/revive.ts';
import { load, remove, save, storageProblem, THIS_TAB } from '../../core/storage/store.ts';
import { type Attempt, attempts, saveAttempt } from './days.ts';

const SPARE = { key: `${THIS_TAB}daily`, version: 1, revive: fieldsOf };

function restore(): void {
  const { playerId, days } = load(SPARE);
  if (playerId && playerId !== signedIn.peek()?.player.id) return;
  for (const [date, attempt] of Object.entries(fieldsOf(days) as Record<string, Attempt>)) {
    if (attempt.actions.length <= (attempts.peek()[date]?.actions.length ?? 0)) continue;
    saveAttempt(date, attempt);
    if (attempt.score) ownAccount.outbox.add({ kind: 'score', date, actions: attempt.actions });
  }
}

export function keepSpareCopy(): void {
  restore();
  effect(() => {
    if (storageProblem.value) save(SPARE, { playerId: signedIn.value?.player.id, days: attempts.value });
    else remove(SPARE.key);
  });
}
