/** So many events in each period, for each caller. It is for one node, so unlike the rates of requests it needs no database. */
export class Allowance {
  readonly #most: number;
  readonly #periodMs: number;
  readonly #used = new Map<string, number>();
  #renewsAt = 0;

  constructor(most: number, periodMs: number) {
    this.#most = most;
    this.#periodMs = periodMs;
  }

  /** Counts one, and says how many that makes. */
  count(caller = ''): number {
    const now = performance.now();
    if (now >= this.#renewsAt) {
      this.#used.clear();
      this.#renewsAt = now + this.#periodMs;
    }
    const used = (this.#used.get(caller) ?? 0) + 1;
    this.#used.set(caller, used);
    return used;
  }

  /** Says whether there was any left. */
  take(caller?: string): boolean {
    return this.count(caller) <= this.#most;
  }
}
