import { ApiError, type SignedIn } from '../../client/internal.ts';
import { appClient } from '../core/network/app-client.ts';
import { onReturn } from '../core/network/returning.ts';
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

function accountFor({ player, token }: SignedIn): Account {
  const account = createAccount(appClient(token), `guest:${player.id}:`);
  onReturn(() => account.queue.sendAll());
  return account;
}

/** The account that a guest page's ticket stands for. It throws an `ApiError` if there is none. */
export async function guestAccount(matchId: string): Promise<Account> {
  const remember = (pass: SignedIn | null): void => (place === 'hosted' ? keepPass(matchId, pass) : undefined);
  if (!admitted) {
    // Whoever had this frame before must not come back if the new ticket is refused.
    if (ticket !== null) remember(null);
    const pass = await findPass();
    admitted = { pass, account: accountFor(pass) };
  }
  remember(admitted.pass);
  return admitted.account;
}
