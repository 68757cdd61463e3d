import { ApiError, type Client } from '../../../client/internal.ts';
import { explain } from '../../core/network/use-task.ts';
import { notificationsText as text } from '../../core/text/notifications.ts';
import { client, refreshProfile, signedIn } from '../identity.ts';
import { askPermission, status, turnOn } from './status.ts';
import { subscribe } from './subscription.ts';

/**
 * Call it straight from a tap. A browser has one subscription, so `standIn` is used only where there is no player
 * to take it from. Resolves to a sentence that says what happened.
 */
export async function sendTestPush(standIn?: Client): Promise<string> {
  if (!(await askPermission())) return text.status[status.peek()];
  try {
    if (!signedIn.peek()) await refreshProfile();
    const borrowed = signedIn.peek() ? undefined : standIn;
    await (borrowed ? subscribe(borrowed) : turnOn());
    if (!borrowed && status.peek() !== 'on') return text.status[status.peek()];
    const { result } = await (borrowed ?? client).request('POST', '/api/push/check');
    return text.tested[result];
  } catch (error) {
    return error instanceof ApiError ? explain(error) : text.status.failed;
  }
}
