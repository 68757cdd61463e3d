// Writing a change is one statement, and so its own transaction. Changes that come together share it, since commits
// that notify take turns, and each waits for the disk.

import { setImmediate as endOfTurn } from 'node:timers/promises';
import { isUnavailable, Outraced } from '../../core/db/errors.ts';
import { isTransaction, type Queries } from '../../core/db/queries.ts';
import { writeAny } from './any-changes.ts';
import type { Save, Saved } from './edit.ts';
import { writePlainShot } from './plain-shot.ts';

const write = (queries: Queries, saves: Save[]): Promise<Saved[]> =>
  (saves.length === 1 && !isTransaction(queries) && writePlainShot(queries, saves[0])) || writeAny(queries, saves);

const writeAlone = async (queries: Queries, save: Save): Promise<Saved | undefined> =>
  (await write(queries, [save]))[0];

const open = new WeakMap<Queries, { saves: Map<string, Save>; saved: Promise<Saved[]> }>();

/** Shares a statement with the changes of this turn of the event loop. What that cannot settle is tried again alone. */
async function writeTogether(queries: Queries, save: Save): Promise<Saved | undefined> {
  let batch = open.get(queries);
  if (!batch) {
    const saves = new Map<string, Save>();
    const saved = endOfTurn().then(() => {
      open.delete(queries);
      return write(queries, [...saves.values()]);
    });
    batch = { saves, saved };
    open.set(queries, batch);
  }
  const { saves, saved } = batch;
  const { id } = save.edit.match;
  if (!saves.has(id)) {
    saves.set(id, save);
    const all = await saved.catch((error: unknown) => {
      // If the database was lost, the statement may have committed.
      if (saves.size === 1 || isUnavailable(error)) throw error;
      return [];
    });
    const own = all.find((each) => each.id === id);
    if (own || saves.size === 1) return own;
  }
  return writeAlone(queries, save);
}

let underWay = 0;

/** Writes the snapshot, seats, actions and jobs, and queues the broadcasts for the commit. Says whether jobs may be due. */
export async function saveMatch(queries: Queries, save: Save): Promise<boolean> {
  // On a quiet node no other change is likely to come.
  const isAlone = underWay++ === 0 || isTransaction(queries);
  try {
    const saved = await (isAlone ? writeAlone : writeTogether)(queries, save);
    if (!saved) throw new Outraced();
    return saved.queued;
  } finally {
    underWay--;
  }
}

/** All of them or none, so it must be given a transaction. */
export async function saveMatches(transaction: Queries, saves: Save[]): Promise<void> {
  if ((await writeAny(transaction, saves, true)).length < saves.length) throw new Outraced();
}
