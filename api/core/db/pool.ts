import pg from 'pg';

type Done = (release?: Error | boolean) => void;
type Caller = (error: Error | undefined, client: pg.PoolClient | undefined, done: Done) => void;

/**
 * A pool whose callers take whichever connection is free first. `pg` ties a caller to the connection that it opens for
 * them, which a pooler or a role with no session to spare never gives, while those already open stand idle.
 */
export class SharingPool extends pg.Pool {
  /** The longest waiting first, each with the timer that ends its wait. */
  readonly #waiting = new Map<Caller, NodeJS.Timeout>();
  readonly #open = new Set<pg.PoolClient>();

  constructor(config: pg.PoolConfig) {
    super(config);
    this.on('connect', (client) => this.#open.add(client));
    this.on('remove', (client) => this.#open.delete(client));
    // The event comes before the connection is counted as idle.
    this.on('release', () => process.nextTick(() => this.#offerIdle()));
  }

  override connect(): Promise<pg.PoolClient>;
  override connect(caller: Caller): void;
  override connect(caller?: Caller): Promise<pg.PoolClient> | undefined {
    if (caller) return this.#wait(caller);
    return new Promise((resolve, reject) => this.#wait((error, client) => (client ? resolve(client) : reject(error))));
  }

  #wait(caller: Caller): undefined {
    // One is free, and nobody is ahead.
    if (this.#waiting.size === 0 && this.idleCount > this.waitingCount) return void super.connect(caller);
    const giveUp = (): void => this.#answer(caller, new Error('The database did not answer in time.'));
    this.#waiting.set(caller, setTimeout(giveUp, this.options.connectionTimeoutMillis));
    this.#ask((error) => {
      if (this.#open.size === 0 || this.ending) this.#answer(caller, error);
    });
  }

  #ask(onFailure?: (error?: Error) => void): void {
    super.connect((error, client) => {
      if (!client) return onFailure?.(error);
      const [first] = this.#waiting.keys();
      if (first) this.#answer(first, undefined, client);
      else client.release();
    });
  }

  #offerIdle(): void {
    if (this.waitingCount < Math.min(this.idleCount, this.#waiting.size)) this.#ask();
  }

  #answer(caller: Caller, error?: Error, client?: pg.PoolClient): void {
    clearTimeout(this.#waiting.get(caller));
    if (this.#waiting.delete(caller)) caller(error, client, client?.release ?? (() => {}));
  }
}
