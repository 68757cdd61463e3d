// A request that must not be carried out twice, however often the player taps after an answer was lost.
import { ApiError, randomKey } from '../../../client/internal.ts';
import { countOf, fieldsOf } from '../storage/revive.ts';
import { keysUnder, load, remove, save } from '../storage/store.ts';

const PREFIX = 'unanswered:';
/** After this long, asking for the same thing is taken to mean another of it. */
const KEPT_MS = 15 * 60_000;

const read = (key: string): Record<string, unknown> => load({ key, version: 1, revive: fieldsOf });

/** So that no name that was typed is stored. */
const hashOf = (text: string): number =>
  [...text].reduce((hash, letter) => (Math.imul(hash, 31) + (letter.codePointAt(0) as number)) >>> 0, 0);

/**
 * Gives `send` an Idempotency-Key. The same `wish` gets the same key until the server has answered it, even after a
 * reload. So the request must follow from the wish and the key alone.
 */
export async function once<Answer>(wish: unknown[], send: (key: string) => Promise<Answer>): Promise<Answer> {
  for (const each of keysUnder(PREFIX)) if (countOf(read(each).triedAt) < Date.now() - KEPT_MS) remove(each);
  const name = PREFIX + hashOf(JSON.stringify(wish));
  const key = String(read(name).key ?? randomKey());
  save({ key: name, version: 1 }, { key, triedAt: Date.now() });
  try {
    const answer = await send(key);
    remove(name);
    return answer;
  } catch (error) {
    if (!(error instanceof ApiError && error.temporary)) remove(name);
    throw error;
  }
}
