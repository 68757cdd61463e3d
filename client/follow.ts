import type { ClientMessage, Poll, ServerMessage } from '../api/live/schemas.ts';
import type { View, WatchView } from '../api/matches/schemas.ts';
import { ENGINE, hashMatch, type Match, type MatchRecord, type Step } from '../shared-sim/index.ts';
import { ApiError } from './errors.ts';
import type { Http } from './http.ts';
import { LastingSocket, type SocketConstructor } from './socket.ts';
import { verifiedSteps } from './verify.ts';

export type Update<Shown = View> = {
  view: Shown;
  /** What has been played since the last update, simulated here and checked against the server's hashes. */
  steps: Step[];
  /** The steps could not be checked, so there are none, and the view's state is taken on the server's word. */
  corrected: boolean;
};

/** By socket, by polling where there is no socket, or not just now. */
export type Connection = 'live' | 'polling' | 'offline';

/** What is heard that is no part of the match. */
export type LiveMessage = Extract<ServerMessage, { type: 'presence' | 'aim' | 'reaction' | 'signal' }>;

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

export type Source = {
  path: string;
  /** A player can report presence and mismatches; a watcher cannot. */
  seated: boolean;
  socketUrl(): Promise<string>;
  WebSocket: SocketConstructor | undefined;
};

const POLL_MS = 1500;

const isVisible = (): boolean => globalThis.document?.visibilityState !== 'hidden';

export class Follower<Shown extends WatchView> implements Following<Shown> {
  readonly #http: Http;
  readonly #source: Source;
  readonly #options: FollowOptions;
  readonly #socket: LastingSocket | undefined;
  readonly #stopper = new AbortController();
  readonly #poller = setInterval(() => void this.#poll(), POLL_MS);
  readonly #updates: Update<Shown>[] = [];
  #wakeReader = (): void => {};
  #failure: unknown;

  #view: Shown | undefined;
  #connection: Connection | undefined;
  /** The view is, or may be, behind the server's. It stays set until a fetch succeeds. */
  #behind = true;
  #fetching = false;
  #polling = false;

  constructor(http: Http, source: Source, options: FollowOptions) {
    this.#http = http;
    this.#source = source;
    this.#options = options;
    this.#socket =
      source.WebSocket &&
      new LastingSocket({
        WebSocket: source.WebSocket,
        url: source.socketUrl,
        onMessage: (message) => this.#hear(message),
        onDown: () => this.#onSocketDown(),
      });
    const listening = { signal: this.#stopper.signal };
    globalThis.document?.addEventListener('visibilitychange', () => this.#onResume(), listening);
    for (const event of ['online', 'offline', 'pageshow'])
      globalThis.addEventListener?.(event, () => this.#onResume(), listening);
    this.refresh();
  }

  send(message: ClientMessage): boolean {
    return this.#socket?.send(message) ?? false;
  }

  refresh(): void {
    this.#behind = true;
    void this.#catchUp();
  }

  close(): void {
    this.#stopper.abort();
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

  #request<Answer>(method: string, path: string, body?: unknown): Promise<Answer> {
    return this.#http.request(method, this.#source.path + path, { body, signal: this.#stopper.signal });
  }

  #emit(update: Update<Shown>): void {
    this.#view = update.view;
    this.#updates.push(update);
    this.#wakeReader();
  }

  #setConnection(connection: Connection): void {
    if (connection === this.#connection) return;
    this.#connection = connection;
    this.#options.onConnection?.(connection);
  }

  #fail(error: unknown): void {
    if (this.#stopper.signal.aborted) return;
    if (error instanceof ApiError && error.temporary) {
      if (this.#connection !== 'live') this.#setConnection('offline');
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
    if (this.#connection === 'live') this.#setConnection('offline');
    this.#behind = true;
    void this.#poll();
  }

  #hear(message: ServerMessage): void {
    if ('now' in message) this.#http.noteServerTime(message.now);
    if (message.type === 'sync') {
      this.#setConnection('live');
      if (!isVisible()) this.send({ type: 'visibility', visible: false });
      this.refresh();
    } else if (message.type === 'changed') {
      this.refresh();
    } else if (message.type === 'action') {
      this.#hearAction(message);
    } else if (message.type !== 'heartbeat') {
      this.#options.onMessage?.(message);
    }
  }

  /** The very next action of a match in play needs no request. Anything else is left to a fetch. */
  #hearAction({ seq, action, hash, rev, deadline }: Extract<ServerMessage, { type: 'action' }>): void {
    const view = this.#view;
    if (view && seq <= view.state.seq) return;
    const isNext = view?.status === 'playing' && seq === view.state.seq + 1;
    const steps = isNext ? verifiedSteps(view.state, [{ ...action, hash }]) : null;
    if (!view || !steps || steps[0].after.result) {
      this.refresh();
      return;
    }

    const state = steps[0].after;
    const { seat, actedSeq } = view as Partial<View>;
    const own = this.#source.seated && {
      waiting: state.turn === seat,
      actedSeq: action.seat === seat ? seq : actedSeq,
    };
    this.#emit({ view: { ...view, ...own, state, hash, rev, deadline }, steps, corrected: false });
  }

  async #poll(): Promise<void> {
    if (this.#behind) void this.#catchUp();
    if (this.#connection === 'live' || this.#polling) return;
    this.#polling = true;
    try {
      const answer = await (this.#source.seated
        ? this.#request<Poll>('POST', '/presence', { visible: isVisible() })
        : this.#request<WatchView>('GET', ''));
      if (answer.rev !== this.#view?.rev) this.refresh();
      if ((this.#connection as Connection) === 'live') return;
      this.#setConnection('polling');
      if ('present' in answer) this.#options.onMessage?.({ type: 'presence', present: answer.present });
    } catch (error) {
      this.#fail(error);
    } finally {
      this.#polling = false;
    }
  }

  async #catchUp(): Promise<void> {
    if (this.#fetching) return;
    this.#fetching = true;
    try {
      while (this.#behind) {
        this.#behind = false;
        await this.#adopt(await this.#request<Shown>('GET', ''));
      }
    } catch (error) {
      this.#behind = true;
      this.#fail(error);
    } finally {
      this.#fetching = false;
    }
  }

  async #adopt(view: Shown): Promise<void> {
    const shown = this.#view;
    if (shown && view.rev < shown.rev) {
      // An action came by socket while this was on its way, so it may lack whatever made us ask.
      this.#behind = true;
      return;
    }
    if (JSON.stringify(view) === JSON.stringify(shown)) return;

    const known = shown?.state ?? this.#options.from ?? view.state;
    const missed = view.state.seq - known.seq;
    const record = missed > 0 ? await this.#request<MatchRecord>('GET', `/record?after=${known.seq}`) : null;
    if (this.#view !== shown) return this.#adopt(view);

    const canCheck = view.state.setup.engine <= ENGINE;
    const steps = canCheck ? verifiedSteps(known, record?.actions.slice(0, missed) ?? []) : null;
    const hash = canCheck ? hashMatch(steps?.at(-1)?.after ?? known) : '';
    const corrected = !steps || hash !== view.hash;
    if (corrected && canCheck && this.#source.seated) {
      this.#request('POST', '/mismatches', { seq: view.state.seq, hash }).catch(() => {});
    }
    this.#emit({ view, steps: corrected ? [] : steps, corrected });
  }
}
