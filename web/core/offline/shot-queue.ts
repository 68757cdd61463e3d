import { signal } from '@preact/signals';
import { ApiError, type Client, type Move } from '../../../client/internal.ts';
import { type Action, automaticPlacement, type Match, type Step, takeStep } from '../../../shared-sim/internal.ts';
import { countOf, fieldsOf } from '../storage/revive.ts';
import { keysUnder, load, onChangedElsewhere, remove, type StoredFormat, save } from '../storage/store.ts';
import type { SavedMatches } from './saved-matches.ts';

/** What the server stores for a move: the move, and the dues that it then places itself. None if it is illegal. */
export function stepsOfMove(before: Match, move: Action, autoPlace: boolean): Step[] {
  const taken = takeStep(before, move);
  if (!taken.ok) return [];
  const { after } = taken.step;
  const isPlaced = autoPlace && after.expects === 'place' && !after.result;
  return [taken.step, ...(isPlaced ? stepsOfMove(after, automaticPlacement(after), autoPlace) : [])];
}

/** The client has already tried again several times when this wait begins. */
const RETRY_MS = 3000;

export type QueuedMove = { matchId: string; before: Match; move: Move; autoPlace: boolean };

/** The server refused a move, which took those queued behind it too. It is kept until the player has read it. */
type Refusal = { dropped: number; reason: string };

function reviveMove(value: unknown): QueuedMove | null {
  const { matchId, before, move } = fieldsOf(value);
  const isSound = typeof matchId === 'string' && 'setup' in fieldsOf(before) && 'type' in fieldsOf(move);
  return isSound ? (value as QueuedMove) : null;
}

function reviveRefusal(value: unknown): Refusal | null {
  const { dropped, reason } = fieldsOf(value);
  return typeof reason === 'string' ? { dropped: countOf(dropped), reason } : null;
}

/**
 * Moves that have been played here and not yet acknowledged. Each is saved under a key of its own, so tabs never
 * overwrite one another's, and any tab may send them, because the server stores a repeated move once.
 */
export class ShotQueue {
  readonly #client: Client;
  readonly #saved: SavedMatches;
  readonly #prefix: string;
  readonly #sending = new Map<string, Promise<void>>();
  /** Read by whatever reads the storage, so that it is worked out again after each change. */
  readonly #changes = signal(0);
  #retry: ReturnType<typeof setTimeout> | undefined;

  constructor(client: Client, saved: SavedMatches, prefix: string) {
    this.#client = client;
    this.#saved = saved;
    this.#prefix = `${prefix}queue:`;
    onChangedElsewhere(this.#prefix, () => {
      this.#changes.value++;
      // The tab that queued a move may be closed before it gets through.
      this.#retryLater();
    });
  }

  /** A match's moves, in order. It is reactive, like a signal. */
  movesOf(matchId: string): QueuedMove[] {
    return this.#read(`${matchId}:`).sort((a, b) => a.before.seq - b.before.seq);
  }

  /** How many moves are waiting, in all matches. */
  get size(): number {
    return this.#read('').length;
  }

  /** It is reactive, like a signal. */
  refusalOf(matchId: string): Refusal | null {
    void this.#changes.value;
    return load(this.#refusalFormat(matchId));
  }

  dismissRefusal(matchId: string): void {
    remove(this.#refusalFormat(matchId).key);
    this.#changes.value++;
  }

  /** Saves a move before anything else is done with it, and starts to send it. */
  add(queued: QueuedMove): void {
    save({ key: this.#keyOf(queued), version: 1, revive: reviveMove }, queued);
    this.dismissRefusal(queued.matchId);
    void this.send(queued.matchId);
  }

  /** Resolves once the match has nothing queued, or the server cannot be reached. It keeps trying after that. */
  send(matchId: string): Promise<void> {
    const sending =
      this.#sending.get(matchId) ?? this.#sendInOrder(matchId).finally(() => this.#sending.delete(matchId));
    this.#sending.set(matchId, sending);
    return sending;
  }

  sendAll(): void {
    for (const { matchId } of this.#read('')) void this.send(matchId);
  }

  async #sendInOrder(matchId: string): Promise<void> {
    for (let [next] = this.movesOf(matchId); next; [next] = this.movesOf(matchId)) {
      try {
        const { step } = await this.#client.play(matchId, next.before, next.move);
        if (step) this.#saved.advance(matchId, stepsOfMove(next.before, next.move, next.autoPlace));
        remove(this.#keyOf(next));
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        if (error.temporary) return this.#retryLater();
        // A guest page sends it with its next ticket. In the app, a player's moves go when they are signed out.
        if (error.status === 401) return;
        // A newer version of the app queued it, and will send it.
        if (error.code === 'unknown_engine') return;
        this.#refuse(matchId, error.message);
      }
      this.#changes.value++;
    }
  }

  #refuse(matchId: string, reason: string): void {
    const dropped = this.movesOf(matchId);
    if (dropped.length > 0) save(this.#refusalFormat(matchId), { dropped: dropped.length, reason });
    for (const queued of dropped) remove(this.#keyOf(queued));
  }

  #retryLater(): void {
    clearTimeout(this.#retry);
    this.#retry = setTimeout(() => this.sendAll(), RETRY_MS);
  }

  #read(under: string): QueuedMove[] {
    void this.#changes.value;
    return keysUnder(`${this.#prefix}move:${under}`).flatMap(
      (key) => load({ key, version: 1, revive: reviveMove }) ?? [],
    );
  }

  #keyOf({ matchId, before }: QueuedMove): string {
    return `${this.#prefix}move:${matchId}:${before.seq}`;
  }

  #refusalFormat(matchId: string): StoredFormat<Refusal | null> {
    return { key: `${this.#prefix}refusal:${matchId}`, version: 1, revive: reviveRefusal };
  }
}
