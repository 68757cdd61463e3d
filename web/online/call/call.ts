import { signal } from '@preact/signals';
import { Peer } from './peer.ts';
import { LAPSE_MS } from './ringer.ts';
import { ANNOUNCE_MS, type CallSignal, type Cause, type Ending } from './signals.ts';

const RING_MS = 30_000;
/** TURN credentials last an hour, so a renewal that fails is made good by the next. */
const RENEW_MS = 15 * 60_000;

/** The match that a call is in. */
export type Place = {
  seat: number;
  seats: number;
  fetchIceServers(): Promise<RTCIceServer[]>;
  send(to: number, signal: CallSignal): void;
  /** Someone has gone or cannot be reached, or the call has ended by itself. */
  onParting(ending: Ending): void;
  /** It was `missed` if nobody joined it or declined it. */
  onClosed(missed: boolean): void;
};

/** `callers` were ringing at the tap, if it accepted a call. */
type Options = Place & { microphone: MediaStream; iceServers: RTCIceServer[]; callers: readonly number[] };

/** This page's part in a match's call, from the tap until it hangs up or is left alone. */
export class Call {
  readonly muted = signal(false);
  /** By the id of their stay. */
  readonly peers = signal<ReadonlyMap<string, Peer>>(new Map());
  #options: Options;
  readonly #id = crypto.randomUUID();
  /** By seat: the stay that could not be reached, and is not to be tried again. */
  readonly #givenUp = new Map<number, string>();
  readonly #declined = new Set<number>();
  readonly #announcing = setInterval(() => this.#announce(), ANNOUNCE_MS);
  readonly #renewing = setInterval(() => this.#renew(), RENEW_MS);
  readonly #ringing: ReturnType<typeof setTimeout>;

  constructor(options: Options) {
    this.#options = options;
    const [seat] = options.callers;
    this.#ringing = this.#isAnswering()
      ? setTimeout(() => this.#end({ cause: 'hungUp', seat }), LAPSE_MS)
      : setTimeout(() => this.#end({ cause: 'unanswered' }), RING_MS);
    for (const track of options.microphone.getAudioTracks())
      track.onended = () => this.#end({ cause: 'microphoneBusy' });
    this.#announce();
  }

  setMuted(muted: boolean): void {
    this.muted.value = muted;
    for (const track of this.#options.microphone.getAudioTracks()) track.enabled = !muted;
  }

  /** Goes on in another match of the same people, where `seatThere` says that they sit. The audio is not touched. */
  moveTo(place: Place, seatThere: (seat: number) => number): void {
    this.#options = { ...this.#options, ...place };
    for (const peer of this.peers.peek().values()) peer.seat = seatThere(peer.seat);
    this.#declined.clear();
    this.#givenUp.clear();
  }

  /** A signal from another seat. */
  hear(from: number, heard: CallSignal): void {
    if (heard.kind === 'in') this.#meet(from, heard.id);
    else if (heard.kind === 'decline') this.#noteDecline(from, heard.unable ? 'unable' : 'declined');
    else if (heard.kind === 'out' && this.#isAnswering() && String(this.#options.callers) === String(from))
      this.#end({ cause: 'hungUp', seat: from });
    else if (this.peers.peek().get(heard.id)?.seat !== from) return;
    else if (heard.kind === 'out') this.#part(heard.id, heard.failed);
    else if (heard.for === this.#id) this.peers.peek().get(heard.id)?.hear(heard);
  }

  close(failed = false): void {
    clearInterval(this.#announcing);
    clearInterval(this.#renewing);
    clearTimeout(this.#ringing);
    for (const peer of this.peers.peek().values()) peer.close();
    for (const track of this.#options.microphone.getTracks()) track.stop();
    this.#sendToAll({ kind: 'out', id: this.#id, failed });
    this.#options.onClosed(
      this.#options.callers.length + this.peers.peek().size + this.#givenUp.size + this.#declined.size === 0,
    );
  }

  #isAnswering(): boolean {
    return this.#options.callers.length > 0 && this.peers.peek().size === 0;
  }

  async #renew(): Promise<void> {
    if (!this.#options.iceServers.some(({ credential }) => credential)) return;
    try {
      const iceServers = await this.#options.fetchIceServers();
      this.#options.iceServers = iceServers;
      for (const peer of this.peers.peek().values()) peer.renew(iceServers);
    } catch {
      // The server is away, or the call has closed meanwhile.
    }
  }

  #end(ending: Ending): void {
    this.#options.onParting(ending);
    this.close();
  }

  /** Our own seat too, so that its other pages stop ringing. */
  #sendToAll(signal: CallSignal): void {
    for (let seat = 0; seat < this.#options.seats; seat++) this.#options.send(seat, signal);
  }

  #announce(): void {
    this.#sendToAll({ kind: 'in', id: this.#id, answers: this.#isAnswering() });
  }

  #meet(seat: number, id: string): void {
    const { microphone, iceServers, seats } = this.#options;
    const peers = this.peers.peek();
    const isFull = peers.size >= 2 * (seats - 1);
    if (isFull || peers.has(id) || this.#givenUp.get(seat) === id) return;
    clearTimeout(this.#ringing);
    // So that they know of us before our offer comes.
    this.#announce();
    const peer: Peer = new Peer({
      seat,
      offers: this.#options.seat < seat,
      microphone,
      iceServers,
      send: (negotiation) => this.#options.send(peer.seat, { ...negotiation, id: this.#id, for: id }),
      onFailed: () => this.#part(id, true),
    });
    this.peers.value = new Map(peers).set(id, peer);
  }

  #noteDecline(seat: number, cause: Cause): void {
    this.#declined.add(seat);
    const isRefused = this.peers.peek().size === 0 && this.#declined.size === this.#options.seats - 1;
    if (isRefused) this.#end({ cause, seat });
    else this.#options.onParting({ cause, seat });
  }

  #part(id: string, failed: boolean): void {
    const peers = new Map(this.peers.peek());
    const peer = peers.get(id) as Peer;
    peers.delete(id);
    peer.close();
    this.peers.value = peers;
    this.#givenUp.set(peer.seat, id);
    const failure = peer.state.peek() === 'connecting' ? 'unreachable' : 'dropped';
    // Not if they are still in the call on another page, as they are after a reload.
    const hasLeft = ![...peers.values()].some(({ seat }) => seat === peer.seat);
    if (hasLeft) this.#options.onParting({ cause: failed ? failure : 'hungUp', seat: peer.seat });
    if (peers.size === 0) this.close(failed);
  }
}
