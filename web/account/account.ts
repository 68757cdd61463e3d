import type { Client } from '../../client/internal.ts';
import { MessageQueue } from '../core/offline/message-queue.ts';
import { SavedMatches } from '../core/offline/saved-matches.ts';
import { ShotQueue } from '../core/offline/shot-queue.ts';

/** One player's way to the server, and what this device keeps for them. */
export type Account = { client: Client; saved: SavedMatches; queue: ShotQueue; outbox: MessageQueue };

/** Every key that the account saves starts with `prefix`. */
export function createAccount(client: Client, prefix: string): Account {
  const saved = new SavedMatches(prefix);
  const queue = new ShotQueue(client, saved, prefix);
  return { client, saved, queue, outbox: new MessageQueue(client, queue, prefix) };
}
