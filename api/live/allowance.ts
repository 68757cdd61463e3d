/** So many events in each period. It is for one socket, so unlike the rates of requests it needs no database. */
export class Allowance {
  readonly #most: number;
  readonly #periodMs: number;
  #used = 0;
  #renewsAt = 0;

  constructor(most: number, periodMs: number) {
    this.#most = most;
    this.#periodMs = periodMs;
  }

  /** Says whether there was any left. */
  take(): boolean {
    const now = performance.now();
    if (now >= this.#renewsAt) {
      this.#used = 0;
      this.#renewsAt = now + this.#periodMs;
    }
    return ++this.#used <= this.#most;
  }
}
