import { PGlite } from '@electric-sql/pglite';
import type { Logger } from 'pino';
import { surfaceCrashes } from './crash.ts';
import { durableOptions } from './durable.ts';
import { fillReserve, hasRoom, ROOM_TO_READ, ROOM_TO_START, withRoom } from './reserve.ts';

const RESTART_PAUSE_MS = 2000;
const NOTIFICATION = 0x41;

type Listener = { channel: string; onPayload(payload: string): void; onResume(): void };

/** Why the database in a folder stopped, as an error that says whether the disk is to blame. */
export function explainFailure(folder: string, cause: unknown): Error {
  if (hasRoom(folder)) return new Error(`The database stopped: ${(cause as Error)?.message}`);
  return Object.assign(new Error('The database stopped: its disk is full'), { code: 'ENOSPC' });
}

/** A message is its kind, its length and its body. This kind's body is a process id, and two strings that end in zeros. */
function* notificationsIn(answer: Buffer): Generator<{ channel: string; payload: string }> {
  for (let start = 0, end = 0; start + 5 <= answer.length; start = end) {
    end = start + 1 + answer.readUInt32BE(start + 1);
    if (answer[start] !== NOTIFICATION) continue;
    const [channel, payload] = answer.toString('utf8', start + 9, end).split('\0');
    yield { channel, payload };
  }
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
    const pieces: Uint8Array[] = [];
    try {
      // PGlite's other ways parse every reply, which takes longer than making it, and one keeps them all for ever.
      const run = (): Promise<void> =>
        lite.execProtocolRawStream(bytes, { onRawData: (piece) => pieces.push(piece.slice()) });
      await lite.runExclusive(() => withRoom(this.#folder, ROOM_TO_READ, run));
    } catch (cause) {
      this.#lite = null;
      const error = this.#noteFailure(cause);
      this.#log.error({ err: error }, 'the embedded database has stopped, and will start again when it can');
      await lite.fs?.closeFs().catch(() => {});
      throw error;
    }
    const answer = Buffer.concat(pieces);
    for (const { channel, payload } of notificationsIn(answer)) {
      for (const listener of this.#listeners)
        if (listener.channel === channel) queueMicrotask(() => listener.onPayload(payload));
    }
    return answer;
  }

  requireRoom(): void {
    if (!hasRoom(this.#folder)) throw Object.assign(new Error('The disk is full'), { code: 'ENOSPC' });
  }

  async listen(listener: Listener): Promise<void> {
    await this.#running().exec(`LISTEN "${listener.channel}"`);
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
      for (const { channel } of this.#listeners) await lite.exec(`LISTEN "${channel}"`);
      this.#lite = lite;
    } catch (cause) {
      throw this.#noteFailure(cause);
    }
    for (const { onResume } of this.#listeners) onResume();
  }
}
