import type { ClientMessage, ServerMessage } from '../api/live/schemas.ts';
import type { View, WatchView } from '../api/matches/schemas.ts';
import type { Match } from '../shared-sim/index.ts';
import { ApiError } from './errors.ts';
import type { Http } from './http.ts';
import { Mirror, type Source, type Update } from './mirror.ts';
import { LastingSocket, type SocketConstructor } from './socket.ts';

/** By socket, by polling where there is no socket, or not just now. */
export type Connection = 'live' | 'polling' | 'offline';

/** What is heard that is no part of the match. */
export type LiveMessage = Extract<
  ServerMessage,
  { type: 'presence' | 'aim' | 'reaction' | 'message' | 'message-deleted' | 'signal' }
>;

export type FollowOptions = {
  /** A state that the caller already has. The first update then holds the steps since it. */
  from?: Match;
  onConnection?(connection: Connection): void;
  onMessage?(message: LiveMessage): void;
};

/** A match as a stream of updates. It throws only when the match can no longer be seen, and ends when closed. */
export type Following<Shown = View> = AsyncIterable<Update<Shown>> & {
  /** Says whether there was a socket to send it on. */
  send(message: ClientMessage): boolean;
  /** Asks the server now. It is never needed for correctness. */
  refresh(): void;
  close(): void;
};

const POLL_MS = 1500;

export const isVisible = (): boolean => globalThis.document?.visibilityState !== 'hidden';

/** Keeps in touch with a match: by socket while there is one, and by polling while there is not. */
export class Follower<Shown extends WatchView> implements Following<Shown> {
  readonly #http: Http;
  readonly #source: Source<Shown>;
  readonly #options: FollowOptions;
  readonly #mirror: Mirror<Shown>;
  readonly #socket: LastingSocket | undefined;
  readonly #stopper = new AbortController();
  readonly #poller = setInterval(() => void this.#poll(), POLL_MS);
  readonly #updates: Update<Shown>[] = [];
  #wakeReader = (): void => {};
  #failure: unknown;
  #connection: Connection | undefined;
  #polling = false;

  constructor(http: Http, WebSocket: SocketConstructor | undefined, options: FollowOptions, source: Source<Shown>) {
    this.#http = http;
    this.#source = source;
    this.#options = options;
    this.#mirror = new Mirror({
      source,
      from: options.from,
      onUpdate: (update) => {
        this.#updates.push(update);
        this.#wakeReader();
      },
      onError: (error) => this.#fail(error),
    });
    this.#socket =
      WebSocket &&
      new LastingSocket({
        WebSocket,
        url: source.socketUrl,
        onMessage: (message) => this.#hear(message),
        onDown: () => this.#onSocketDown(),
      });
    const listening = { signal: this.#stopper.signal };
    globalThis.document?.addEventListener('visibilitychange', () => this.#onResume(), listening);
    for (const event of ['online', 'offline', 'pageshow']) {
      globalThis.addEventListener?.(event, () => this.#onResume(), listening);
    }
    if (this.#socket) this.refresh();
    else void this.#poll();
  }

  send(message: ClientMessage): boolean {
    return this.#socket?.send(message) ?? false;
  }

  refresh(): void {
    if (!this.#stopper.signal.aborted) this.#mirror.refresh();
  }

  close(): void {
    this.#stopper.abort();
    this.#mirror.abandonFetch();
    this.#socket?.close();
    clearInterval(this.#poller);
    this.#wakeReader();
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Update<Shown>> {
    try {
      while (!this.#stopper.signal.aborted) {
        const update = this.#updates.shift();
        if (update) yield update;
        else await new Promise<void>((resolve) => (this.#wakeReader = resolve));
      }
      if (this.#failure) throw this.#failure;
    } finally {
      this.close();
    }
  }

  #isLive(): boolean {
    return this.#connection === 'live';
  }

  #setConnection(connection: Connection): void {
    if (connection === this.#connection) return;
    this.#connection = connection;
    this.#options.onConnection?.(connection);
  }

  #fail(error: unknown): void {
    if (this.#stopper.signal.aborted) return;
    if (error instanceof ApiError && error.temporary) {
      if (!this.#isLive()) this.#setConnection('offline');
      return;
    }
    this.#failure = error;
    this.close();
  }

  #onResume(): void {
    this.send({ type: 'visibility', visible: isVisible() });
    if (!isVisible()) return;
    this.#socket?.check();
    this.refresh();
  }

  #onSocketDown(): void {
    if (this.#isLive()) {
      this.#mirror.abandonFetch();
      this.#setConnection('offline');
    }
    void this.#poll();
  }

  #onSync(): void {
    // What was asked while we were cut off may be stuck on a dead connection.
    if (this.#connection === 'offline') this.#mirror.abandonFetch();
    this.#setConnection('live');
    // It may have changed while the socket was opening.
    if (globalThis.document) this.send({ type: 'visibility', visible: isVisible() });
    this.refresh();
  }

  #hear(message: ServerMessage): void {
    if (message.type === 'competition') return;
    if (message.type === 'sync' || message.type === 'heartbeat') this.#http.noteServerTime(message.now);
    if (message.type === 'sync') this.#onSync();
    else if (message.type === 'changed') this.refresh();
    else if (message.type === 'action') this.#mirror.hearAction(message);
    else if (message.type !== 'heartbeat') this.#options.onMessage?.(message);
    // A socket to a server that can do nothing is no connection.
    else if (message.stalled) this.#setConnection('offline');
    else if (!this.#isLive()) this.#onSync();
  }

  async #poll(): Promise<void> {
    if (this.#stopper.signal.aborted) return;
    void this.#mirror.catchUp();
    if (this.#isLive() || this.#polling) return;
    this.#polling = true;
    try {
      const { signal } = this.#stopper;
      const answer = await (this.#source.seat?.poll({ visible: isVisible() }, signal) ?? this.#source.view(signal));
      if (this.#isLive()) return;
      if (answer.rev !== this.#mirror.rev) this.refresh();
      this.#setConnection('polling');
      if ('present' in answer) this.#options.onMessage?.({ type: 'presence', present: answer.present });
    } catch (error) {
      this.#fail(error);
    } finally {
      this.#polling = false;
    }
  }
}
