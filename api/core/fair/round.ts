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

  /** The oldest item of the first caller among those of the lowest rank, who then goes to the back. One with no rank is not ready. */
  take(rankOf: (caller: string) => number | undefined = () => 0): Item | undefined {
    let first: { caller: string; queue: Item[]; rank: number } | undefined;
    for (const [caller, queue] of this.#queues) {
      const rank = rankOf(caller);
      if (rank !== undefined && (!first || rank < first.rank)) first = { caller, queue, rank };
    }
    if (!first) return undefined;
    const { caller, queue } = first;
    this.#queues.delete(caller);
    if (queue.length > 1) this.#queues.set(caller, queue);
    this.size--;
    return queue.shift();
  }
}
