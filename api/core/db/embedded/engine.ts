import { PGlite } from '@electric-sql/pglite';
import type { Logger } from 'pino';
import { surfaceCrashes } from './crash.ts';
import { durableOptions } from './durable.ts';
import { fillReserve, hasRoom, ROOM_TO_READ, ROOM_TO_START, withRoom } from './reserve.ts';

const RESTART_PAUSE_MS = 2000;

type Listener = { channel: string; onPayload(payload: string): void; onResume(): void };

/** Why the database in a folder stopped, as an error that says whether the disk is to blame. */
export function explainFailure(folder: string, cause: unknown): Error {
  if (hasRoom(folder)) return new Error(`The database stopped: ${(cause as Error)?.message}`);
  return Object.assign(new Error('The database stopped: its disk is full'), { code: 'ENOSPC' });
}

/** Keeps PGlite running on a folder. After a crash it starts a new instance, as a PostgreSQL server would. */
export class Engine {
  readonly #folder: string;
  readonly #log: Logger;
  readonly #listeners: Listener[] = [];
  #lite: PGlite | null = null;
  #starting: Promise<void> | null = null;
  #failure: { error: Error; at: number } | null = null;

  constructor(folder: string, log: Logger) {
    this.#folder = folder;
    this.#log = log;
  }

  /** Resolves once it is running. */
  async start(): Promise<void> {
    if (this.#lite) return;
    if (this.#failure && performance.now() < this.#failure.at + RESTART_PAUSE_MS) {
      throw this.#failure.error;
    }
    this.#starting ??= this.#open().finally(() => {
      this.#starting = null;
    });
    await this.#starting;
  }

  /** Gives it bytes of PostgreSQL's protocol, and returns its answer. */
  async exchange(bytes: Uint8Array): Promise<Uint8Array> {
    const lite = this.#running();
    try {
      // Not `execProtocolRaw`, which keeps every reply in a list that nothing clears.
      const run = (): Promise<{ data: Uint8Array }> => lite.execProtocol(bytes, { throwOnError: false });
      return (await lite.runExclusive(() => withRoom(this.#folder, ROOM_TO_READ, run))).data;
    } catch (cause) {
      this.#lite = null;
      const error = this.#noteFailure(cause);
      this.#log.error({ err: error }, 'the embedded database has stopped, and will start again when it can');
      await lite.fs?.closeFs().catch(() => {});
      throw error;
    }
  }

  requireRoom(): void {
    if (!hasRoom(this.#folder)) throw Object.assign(new Error('The disk is full'), { code: 'ENOSPC' });
  }

  async listen(listener: Listener): Promise<void> {
    await this.#running().listen(listener.channel, listener.onPayload);
    this.#listeners.push(listener);
  }

  async close(): Promise<void> {
    await this.#starting?.catch(() => {});
    await withRoom(this.#folder, ROOM_TO_START, async () => this.#lite?.close());
  }

  #running(): PGlite {
    if (!this.#lite) throw this.#failure?.error;
    return this.#lite;
  }

  #noteFailure(cause: unknown): Error {
    this.#failure = { error: explainFailure(this.#folder, cause), at: performance.now() };
    return this.#failure.error;
  }

  async #open(): Promise<void> {
    try {
      const lite = await withRoom(this.#folder, ROOM_TO_START, () => PGlite.create(durableOptions(this.#folder)));
      fillReserve(this.#folder);
      surfaceCrashes(lite);
      await lite.exec("SET TIME ZONE 'UTC'");
      for (const { channel, onPayload } of this.#listeners) await lite.listen(channel, onPayload);
      this.#lite = lite;
    } catch (cause) {
      throw this.#noteFailure(cause);
    }
    for (const { onResume } of this.#listeners) onResume();
  }
}
