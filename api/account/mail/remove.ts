import type { Queries } from '../../core/db/queries.ts';
import { dropMailbox, forgetRequests } from '../../players/mail/mailbox.ts';
import { requestMail } from './requests.ts';

/** The address is told even if no other takes its place, or a thief would remove it first and add their own after. */
export async function removeAddress(transaction: Queries, now: Date, playerId: string): Promise<void> {
  const old = await dropMailbox(transaction, playerId);
  await forgetRequests(transaction, { playerId, purpose: 'confirm' });
  if (old && !old.refused)
    await requestMail(transaction, now, { purpose: 'replaced', address: old.address, playerId }, playerId);
}
