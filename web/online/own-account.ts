import { createAccount } from './account.ts';
import { client, PLAYER_DATA } from './identity.ts';

/** The account of whoever is signed in on this device. */
export const ownAccount = createAccount(client, PLAYER_DATA);
