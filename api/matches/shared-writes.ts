// When many matches change in one transaction, a listener's writes for all of them can be a single statement.
import type { Queries } from '../core/db/queries.ts';
import type { Write } from './change.ts';

type WriteAll<Item> = (transaction: Queries, items: Item[]) => Promise<unknown>;

const parts = new WeakMap<Write, { writeAll: WriteAll<never>; item: unknown }>();

/** Gives what makes the write for one item. */
export function sharedWrite<Item>(writeAll: WriteAll<Item>): (item: Item) => Write {
  return (item) => {
    const write: Write = (transaction) => writeAll(transaction, [item]);
    parts.set(write, { writeAll, item });
    return write;
  };
}

/** Those that are shared go last, each with all its items in their order. */
export async function runWrites(transaction: Queries, writes: Write[]): Promise<void> {
  const shared = new Map<WriteAll<never>, unknown[]>();
  for (const write of writes) {
    const part = parts.get(write);
    if (part) shared.set(part.writeAll, [...(shared.get(part.writeAll) ?? []), part.item]);
    else await write(transaction);
  }
  for (const [writeAll, items] of shared) await writeAll(transaction, items as never[]);
}
