import { batch, signal } from '@preact/signals';
import { ApiError, backOff, type Client, type Message } from '../../../client/internal.ts';
import { onReturn } from '../network/returning.ts';
import { keysUnder, load, onChangedElsewhere, remove, type StoredFormat, save } from '../storage/store.ts';
import {
  deliver,
  type Item,
  type Kind,
  keyOf,
  MOST_KEPT,
  type NewItem,
  reviveItem,
  subjectOf,
} from './outbox-items.ts';
import type { SavedMatches } from './saved-matches.ts';

/** How long another tab is given to send what it has queued. It may be closed before it gets through. */
const OTHER_TAB_MS = 3000;

/**
 * These are no fault of the item: the player is suspended, this tab is out of date, the device's clock is ahead, or the
 * server's proxy passes on the wrong host or path.
 */
const NOT_YET = ['suspended', 'unknown_engine', 'day_not_found', 'foreign_origin', 'not_found'];

export const isDue = ({ held, refusal }: Item): boolean => !held && refusal === undefined;

/**
 * All that the player has done and the server has yet to store. Each item is saved before it is sent, under a key of
 * its own, so tabs never overwrite one another's and any tab may send it. When a request fails:
 *
 * - with no answer, or a temporary error, it is tried again after a growing pause;
 * - with a 401 or one of `NOT_YET`, it waits for the next visit or sign-in;
 * - with any other refusal, it keeps the reason until it is discarded.
 */
export class Outbox {
  readonly #client: Client;
  readonly #saved: SavedMatches;
  readonly #prefix: string;
  readonly #maySend: (item: Item) => boolean;
  readonly #items = signal<Item[]>([]);
  /** By subject. */
  readonly #sending = new Map<string, Promise<void>>();
  readonly #retries = new Map<string, ReturnType<typeof setTimeout>>();
  readonly #failures = signal<Record<string, ApiError | undefined>>({});

  /** The last message that this page got through. */
  readonly storedMessage = signal<Message | null>(null);

  constructor(client: Client, saved: SavedMatches, prefix: string, maySend: (item: Item) => boolean) {
    this.#client = client;
    this.#saved = saved;
    this.#prefix = `${prefix}unsent:`;
    this.#maySend = maySend;
    this.#read();
    onReturn(() => this.sendAll());
    onChangedElsewhere(this.#prefix, () => {
      this.#read();
      setTimeout(() => this.sendAll(), OTHER_TAB_MS);
    });
  }

  /** The items of a kind, oldest first: all, or those about one match or date. It is reactive, like a signal. */
  of<Of extends Kind>(kind: Of, subject?: string): Item<Of>[] {
    const isWanted = (item: Item): boolean => item.kind === kind && (!subject || subjectOf(item) === subject);
    return this.#items.value.filter(isWanted) as Item<Of>[];
  }

  /** Why what is due about a subject has not gone, once a try has failed. It is reactive too. */
  failureOf(subject: string): ApiError | undefined {
    const isWaiting = this.#items.value.some((item) => subjectOf(item) === subject && isDue(item));
    return isWaiting ? this.#failures.value[subject] : undefined;
  }

  add(item: NewItem): void {
    const items = this.#read();
    const alike = items.filter(({ kind }) => kind === item.kind).reverse();
    this.discard(...alike.slice((MOST_KEPT[item.kind] ?? Infinity) - 1));
    this.put({ ...item, key: keyOf(item), order: (items.at(-1)?.order ?? 0) + 1 });
  }

  /** Saves an item in its own place, and sends whatever is then due. */
  put(item: Item): void {
    save(this.#format(item.key), item);
    this.#read();
    void this.send(subjectOf(item));
  }

  discard(...items: Item[]): void {
    for (const { key } of items) remove(this.#format(key).key);
    if (items.length > 0) this.#read();
  }

  /** Resolves once nothing about the subject is due, or a request has failed. It keeps trying after that. */
  send(subject: string, failures = 0): Promise<void> {
    const sending = this.#sending.get(subject) ?? this.#sendInOrder(subject, failures);
    this.#sending.set(subject, sending);
    return sending;
  }

  async sendAll(): Promise<void> {
    await Promise.all(this.#items.peek().map((item) => this.send(subjectOf(item))));
  }

  async #sendInOrder(subject: string, failures: number): Promise<void> {
    clearTimeout(this.#retries.get(subject));
    // The caller may be in the middle of a change, or of an effect that must not come to depend on the outbox.
    await null;
    try {
      for (let item = this.#next(subject); item && this.#maySend(item); item = this.#next(subject)) {
        await this.#deliver(item);
        this.#noteFailure(subject, undefined);
      }
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.#noteFailure(subject, error);
      if (!error.temporary) return;
      const pause = Math.max(backOff(failures), (error.retryAfterSeconds ?? 0) * 1000);
      const retry = setTimeout(() => void this.send(subject, failures + 1), pause);
      this.#retries.set(subject, retry);
    } finally {
      this.#sending.delete(subject);
    }
  }

  #noteFailure(subject: string, error: ApiError | undefined): void {
    const failures = this.#failures.peek();
    if (failures[subject] !== error) this.#failures.value = { ...failures, [subject]: error };
  }

  /** It throws unless the item is stored, or refused for good. */
  async #deliver(item: Item): Promise<void> {
    try {
      const message = await deliver(item, this.#client, this.#saved);
      if (message) this.storedMessage.value = message;
      this.discard(item);
    } catch (error) {
      if (!(error instanceof ApiError) || error.temporary || error.status === 401 || NOT_YET.includes(error.code))
        throw error;
      this.#refuse(item, error.message);
    }
  }

  /** Moves go first: the server cannot place a message after a shot that it does not have. */
  #next(subject: string): Item | undefined {
    const due = this.#items.peek().filter((item) => subjectOf(item) === subject && isDue(item));
    return due.find(({ kind }) => kind === 'move') ?? due[0];
  }

  #refuse(item: Item, refusal: string): void {
    // Another tab may have dealt with it, or its player may have signed out.
    if (!this.#read().some(({ key }) => key === item.key)) return;
    batch(() => {
      if (item.kind !== 'move') return this.put({ ...item, refusal });
      const moves = this.of('move', item.matchId);
      this.discard(...moves);
      this.add({ kind: 'dropped-moves', matchId: item.matchId, count: moves.length, seq: item.before.seq, refusal });
    });
  }

  #read(): Item[] {
    const items = keysUnder(this.#prefix).flatMap((key) => load(this.#format(key.slice(this.#prefix.length))) ?? []);
    this.#items.value = items.sort((a, b) => a.order - b.order);
    return items;
  }

  #format(key: string): StoredFormat<Item | null> {
    return { key: this.#prefix + key, version: 1, revive: reviveItem };
  }
}
