/**
 * Turns work on many items into a call for one. Items that arrive while a batch is being written wait and go together
 * in the next, so one on its own is not delayed, and a thousand cost a few statements.
 */
export function gathered<Item>(write: (items: Item[]) => Promise<void>): (item: Item) => Promise<void> {
  let open: { items: Item[]; written: Promise<void> } | null = null;
  let previous: Promise<unknown> = Promise.resolve();
  return (item) => {
    if (!open) {
      const items: Item[] = [];
      const written = previous.then(() => {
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
