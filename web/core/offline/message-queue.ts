import { signal } from '@preact/signals';
import { ApiError, type Client, type Message, type NewMessage, randomKey } from '../../../client/internal.ts';
import { fieldsOf } from '../storage/revive.ts';
import { keysUnder, load, onChangedElsewhere, remove, type StoredFormat, save } from '../storage/store.ts';
import type { ShotQueue } from './shot-queue.ts';

const RETRY_MS = 3000;

export type QueuedMessage = {
  /** Its Idempotency-Key. */
  key: string;
  matchId: string;
  body: NewMessage;
  /** Its place among those queued. */
  order: number;
  /** When the newest message known at its writing was stored. Only a later one can be this one, come back. */
  after: string;
  /** It waits for its writer's next shot. */
  held?: boolean;
  /** Why the server would not take it. It is kept, so that the words are not lost. */
  refusal?: string;
};

export const isDue = ({ held, refusal }: QueuedMessage): boolean => !held && refusal === undefined;

function revive(value: unknown): QueuedMessage | null {
  const { key, matchId, body } = fieldsOf(value);
  return typeof key === 'string' && typeof matchId === 'string' && body ? (value as QueuedMessage) : null;
}

/** Messages that the server has yet to store. As with shots, each has a key of its own and any tab may send it. */
export class MessageQueue {
  readonly #client: Client;
  readonly #shots: ShotQueue;
  readonly #prefix: string;
  readonly #changes = signal(0);
  #isSending = false;
  #retry: ReturnType<typeof setTimeout> | undefined;

  /** The last that this page got through. */
  readonly stored = signal<Message | null>(null);

  constructor(client: Client, shots: ShotQueue, prefix: string) {
    this.#client = client;
    this.#shots = shots;
    this.#prefix = `${prefix}outbox:`;
    onChangedElsewhere(this.#prefix, () => {
      this.#changes.value++;
      this.#retryLater();
    });
  }

  /** A match's, in order. It is reactive, like a signal. */
  of(matchId: string): QueuedMessage[] {
    return this.#read().filter((queued) => queued.matchId === matchId);
  }

  add(message: Omit<QueuedMessage, 'key' | 'order'>): void {
    this.put({ ...message, key: randomKey(), order: (this.#read().at(-1)?.order ?? 0) + 1 });
  }

  put(queued: QueuedMessage): void {
    save(this.#format(queued.key), queued);
    this.#changes.value++;
    void this.sendAll();
  }

  discard({ key }: QueuedMessage): void {
    remove(this.#format(key).key);
    this.#changes.value++;
  }

  /** It keeps trying for as long as the server cannot be reached. */
  async sendAll(): Promise<void> {
    if (this.#isSending) return;
    this.#isSending = true;
    try {
      let next = this.#read().find(isDue);
      while (next && (await this.#send(next))) next = this.#read().find(isDue);
      if (next) this.#retryLater();
    } finally {
      this.#isSending = false;
    }
  }

  /** Says whether it is done with. */
  async #send(queued: QueuedMessage): Promise<boolean> {
    const { key, matchId: id, body } = queued;
    // The server cannot place it after a shot that it does not have.
    await this.#shots.send(id);
    if (this.#shots.movesOf(id).length > 0) return false;
    try {
      const headers = { 'Idempotency-Key': key };
      this.stored.value = await this.#client.request('POST', '/api/matches/:id/messages', {
        params: { id },
        body,
        headers,
      });
      this.discard(queued);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.temporary || error.status === 401) return false;
      // It has gone if the player has signed out meanwhile.
      if (load(this.#format(key))) this.put({ ...queued, refusal: error.message });
    }
    return true;
  }

  #retryLater(): void {
    clearTimeout(this.#retry);
    this.#retry = setTimeout(() => void this.sendAll(), RETRY_MS);
  }

  #read(): QueuedMessage[] {
    void this.#changes.value;
    return keysUnder(this.#prefix)
      .flatMap((key) => load(this.#format(key.slice(this.#prefix.length))) ?? [])
      .sort((a, b) => a.order - b.order);
  }

  #format(key: string): StoredFormat<QueuedMessage | null> {
    return { key: this.#prefix + key, version: 1, revive };
  }
}
