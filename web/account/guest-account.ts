import { ApiError, type SignedIn } from '../../client/internal.ts';
import { appClient } from '../core/network/app-client.ts';
import { type Account, createAccount } from './account.ts';
import { keepPass, recallPass } from './frame-pass.ts';
import { place, ticket } from './place.ts';

let admitted: { pass: SignedIn; account: Account } | undefined;

async function findPass(): Promise<SignedIn> {
  if (ticket !== null) return appClient(null).request('POST', '/api/tickets/redemption', { body: { ticket } });
  const pass = recallPass();
  if (!pass) throw new ApiError({ status: 401, code: 'no_ticket', detail: '' });
  return pass;
}

/** The account that a guest page's ticket stands for. It throws an `ApiError` if there is none. */
export async function guestAccount(matchId: string): Promise<Account> {
  const remember = (pass: SignedIn | null): void => (place === 'demo' ? undefined : keepPass(matchId, pass));
  if (!admitted) {
    // Whoever had this frame before must not come back if the new ticket is refused.
    if (ticket !== null) remember(null);
    const pass = await findPass();
    admitted = { pass, account: createAccount(appClient(pass.token), `guest:${pass.player.id}:`) };
  }
  remember(admitted.pass);
  return admitted.account;
}
