import { ApiError, type View } from '../../../client/index.ts';
import type { Account } from '../account.ts';
import { type History, passesThrough, upTo } from './history.ts';
import type { SavedMatch } from './saved-matches.ts';

/** On a bad signal the last known board is shown after this long, and brought up to date when it can be. */
const PATIENCE_MS = 1500;

export type Opening = Omit<SavedMatch, 'savedAt'>;

async function fetchHistory({ client }: Account, view: View, known: History): Promise<History> {
  const { seq } = view.state;
  if (seq === 0 || (passesThrough(known, seq, view.hash) && !known.includes(null))) return upTo(known, seq);
  return upTo((await client.getRecord(view.id)).actions, seq);
}

async function fetchOpening(account: Account, id: string, saved: SavedMatch | null): Promise<Opening> {
  await account.queue.send(id);
  const view = await account.client.getMatch(id);
  return { view, history: await fetchHistory(account, view, saved?.history ?? []), seen: saved?.seen ?? 0 };
}

/** A match as the server has it or, failing that, as this device last knew it. It throws if neither can be had. */
export async function openMatch(account: Account, id: string): Promise<Opening> {
  const saved = account.saved.find(id);
  if (saved && globalThis.navigator?.onLine === false) return saved;
  const fresh = fetchOpening(account, id, saved);
  if (!saved) return fresh;
  try {
    const waited = new Promise<null>((resolve) => setTimeout(resolve, PATIENCE_MS, null));
    return (await Promise.race([fresh, waited])) ?? account.saved.find(id) ?? saved;
  } catch (error) {
    if (error instanceof ApiError && error.temporary) return saved;
    throw error;
  }
}
