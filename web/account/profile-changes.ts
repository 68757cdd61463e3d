import { signal } from '@preact/signals';
import type { Profile, ProfileChange } from '../../api/players/schemas.ts';
import { explain } from '../core/network/use-task.ts';
import { toast } from '../core/ui/toast.tsx';
import { changeProfile } from './identity.ts';

type Change = Omit<ProfileChange, 'name'>;

const unconfirmed = signal<Change[]>([]);
/** One at a time, so that the server ends with what was chosen last. */
let saving = Promise.resolve();

/** Shows at once, and is undone with a toast if the server does not store it. It is not queued, since a privacy switch must not look set when it is not. */
export function changePreferences(change: Change): void {
  unconfirmed.value = [...unconfirmed.peek(), change];
  saving = saving.then(async () => {
    // Whatever goes wrong with this one, the next must still be sent.
    await changeProfile(change)
      .catch((error) => toast(explain(error)))
      .catch(reportError);
    unconfirmed.value = unconfirmed.peek().slice(1);
  });
}

export function withUnconfirmed(profile: Profile): Profile {
  return Object.assign({}, profile, ...unconfirmed.value);
}
