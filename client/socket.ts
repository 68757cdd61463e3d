import type { ClientMessage, ServerMessage } from '../api/live/schemas.ts';
import { backOff } from './http.ts';

/** The part of a WebSocket that is used, which the browser's and the `ws` package's both have. */
export type SocketConstructor = new (
  url: string,
) => {
  readonly readyState: number;
  send(text: string): void;
  close(): void;
  addEventListener(type: 'message', listener: (event: { data: unknown }) => void): void;
  addEventListener(type: 'close' | 'error', listener: () => void): void;
};

type Options = {
  WebSocket: SocketConstructor;
  url(): Promise<string>;
  onMessage(message: ServerMessage): void;
  onDown(): void;
};

const OPEN = 1;
/** After this long in silence we ask for a heartbeat, and after as long again we give the socket up. */
const SILENCE_MS = 4000;

function parseMessage(data: unknown): ServerMessage | null {
  try {
    const message = JSON.parse(String(data));
    return typeof message.type === 'string' ? message : null;
  } catch {
    return null;
  }
}

/** A socket that notices when it has stalled, and connects again for as long as it is wanted. */
export class LastingSocket {
  readonly #options: Options;
  #socket: InstanceType<SocketConstructor> | null = null;
  /** Rises with every try, so that an abandoned one can tell. */
  #attempt = 0;
  #failures = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(options: Options) {
    this.#options = options;
    void this.#connect();
  }

  /** Says whether it could be sent. Nothing is queued: what goes by socket is worth nothing later. */
  send(message: ClientMessage): boolean {
    if (this.#socket?.readyState !== OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    return true;
  }

  /** After a sleep or a change of network, a socket may look open and not be. */
  check(): void {
    if (this.send({ type: 'ping' })) this.#after(SILENCE_MS, () => this.#lose());
    else void this.#connect();
  }

  close(): void {
    this.#attempt++;
    clearTimeout(this.#timer);
    this.#socket?.close();
    this.#socket = null;
  }

  #after(milliseconds: number, then: () => void): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(then, milliseconds);
  }

  #lose(): void {
    this.close();
    this.#after(backOff(this.#failures++), () => void this.#connect());
    this.#options.onDown();
  }

  #hear(message: ServerMessage | null): void {
    if (!message) return;
    // Not on the opening `sync`, or a socket that is closed as soon as it opens would never back off.
    if (message.type === 'heartbeat') this.#failures = 0;
    this.#after(SILENCE_MS, () => this.check());
    this.#options.onMessage(message);
  }

  async #connect(): Promise<void> {
    this.close();
    const attempt = this.#attempt;
    const lose = (): void => (attempt === this.#attempt ? this.#lose() : undefined);
    this.#after(2 * SILENCE_MS, lose);
    try {
      const url = await this.#options.url();
      if (attempt !== this.#attempt) return;
      const socket = new this.#options.WebSocket(url);
      this.#socket = socket;
      socket.addEventListener('close', lose);
      socket.addEventListener('error', lose);
      socket.addEventListener('message', ({ data }) => {
        if (attempt === this.#attempt) this.#hear(parseMessage(data));
      });
    } catch {
      lose();
    }
  }
}
