/** A queue for each caller, served in a circle: however much one has waiting, another waits for only one of theirs. */
export class Round<Item> {
  readonly #queues = new Map<string, Item[]>();
  size = 0;

  countOf(caller: string): number {
    return this.#queues.get(caller)?.length ?? 0;
  }

  add(caller: string, item: Item): void {
    const queue = this.#queues.get(caller);
    if (queue) queue.push(item);
    else this.#queues.set(caller, [item]);
    this.size++;
  }

  /** The oldest item of the first caller who is ready. They then go to the back. */
  take(isReady: (caller: string) => boolean = () => true): Item | undefined {
    for (const [caller, queue] of this.#queues) {
      if (!isReady(caller)) continue;
      this.#queues.delete(caller);
      if (queue.length > 1) this.#queues.set(caller, queue);
      this.size--;
      return queue.shift();
    }
    return undefined;
  }
}
