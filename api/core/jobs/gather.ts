import { setTimeout as sleep } from 'node:timers/promises';

/**
 * Turns work on many items into a call for one. Items that arrive while a batch is being written wait and go together
 * in the next, so one on its own is not delayed, and a thousand cost a few statements. `pauseMs` gathers for
 * longer: the embedded database blocks the thread, so little arrives while it writes.
 */
export function gathered<Item>(write: (items: Item[]) => Promise<void>, pauseMs = 0): (item: Item) => Promise<void> {
  let open: { items: Item[]; written: Promise<void> } | null = null;
  let previous: Promise<unknown> = Promise.resolve();
  return (item) => {
    if (!open) {
      const items: Item[] = [];
      const written = previous.then(async () => {
        if (pauseMs > 0) await sleep(pauseMs);
        open = null;
        return write(items);
      });
      previous = written.catch(() => {});
      open = { items, written };
    }
    open.items.push(item);
    return open.written;
  };
}
