import type { Client } from '../../client/internal.ts';
import { Outbox } from '../core/offline/outbox.ts';
import type { Item } from '../core/offline/outbox-items.ts';
import { SavedMatches } from '../core/offline/saved-matches.ts';

/** One player's way to the server, and what this device keeps for them. */
export type Account = { client: Client; saved: SavedMatches; outbox: Outbox };

type Options = { maySend?(item: Item): boolean; keepsMessages?: boolean };

/** Every key that the account saves starts with `prefix`. */
export function createAccount(
  client: Client,
  prefix: string,
  { maySend = () => true, keepsMessages = false }: Options = {},
): Account {
  const saved = new SavedMatches(prefix, keepsMessages);
  return { client, saved, outbox: new Outbox(client, saved, prefix, maySend) };
}
