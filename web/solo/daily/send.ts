import { ApiError } from '../../../client/internal.ts';
import { client, onPlayerGone } from '../../account/identity.ts';
import { type Attempt, attempts, saveAttempt } from './days.ts';

// Or the next player on this device would be shown another's scores, and could be sent in with them.
onPlayerGone(() => {
  attempts.value = {};
});

/** Whether the server has taken it, or refused it for good. Other refusals may pass: a day not yet begun, say. */
function isSettled(date: string, { actions }: Attempt): Promise<boolean> {
  return client.request('POST', '/api/daily/:date/attempts', { params: { date }, body: { actions } }).then(
    () => true,
    (error) => error instanceof ApiError && [400, 413, 422].includes(error.status),
  );
}

const onTheirWay = new Set<string>();

/** Sends the scores that were made with no connection, or before the player had a name. */
export async function sendAttempts(): Promise<void> {
  for (const date of Object.keys(attempts.peek())) {
    const attempt = attempts.peek()[date];
    if (!attempt?.score || attempt.sent || onTheirWay.has(date)) continue;
    onTheirWay.add(date);
    const sent = await isSettled(date, attempt);
    onTheirWay.delete(date);
    // Its player may have left meanwhile.
    if (sent && attempts.peek()[date]?.score) saveAttempt(date, { ...attempt, sent });
  }
}
