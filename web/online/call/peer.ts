import { signal } from '@preact/signals';
import type { Negotiation } from './signals.ts';

/** A fresh offer makes good a lost signal, or finds a new way after a change of network. */
const OFFER_AGAIN_MS = 7000;
const GIVE_UP_MS = 20_000;

type Options = {
  seat: number;
  /** Exactly one of a pair does, so offers never cross. */
  offers: boolean;
  microphone: MediaStream;
  iceServers: RTCIceServer[];
  send(negotiation: Negotiation): void;
  onFailed(): void;
};

/** The audio between this page and one other. */
export class Peer {
  seat: number;
  readonly state = signal<'connecting' | 'connected' | 'reconnecting'>('connecting');
  readonly #options: Options;
  readonly #connection: RTCPeerConnection;
  readonly #speaker = new Audio();
  #round = 0;
  #steps = Promise.resolve();
  #retrying: ReturnType<typeof setInterval> | undefined;
  #givingUp: ReturnType<typeof setTimeout> | undefined;

  constructor(options: Options) {
    const { seat, microphone, iceServers, send } = options;
    this.seat = seat;
    this.#options = options;
    this.#connection = new RTCPeerConnection({ iceServers });
    for (const track of microphone.getAudioTracks()) this.#connection.addTrack(track, microphone);
    this.#connection.onicecandidate = ({ candidate }) =>
      candidate && send({ kind: 'candidate', candidate: candidate.toJSON() });
    this.#connection.ontrack = ({ track }) => {
      this.#speaker.srcObject = new MediaStream([track]);
      // A page that has the microphone may always play. This fails only when the call has closed meanwhile.
      this.#speaker.play().catch(() => {});
    };
    this.#connection.onconnectionstatechange = () => this.#noteState();
    this.#keepTrying();
    this.#offer();
  }

  hear(negotiation: Negotiation): void {
    const connection = this.#connection;
    const { offers, send } = this.#options;
    this.#inTurn(async () => {
      if (negotiation.kind === 'candidate') return connection.addIceCandidate(negotiation.candidate);
      const { kind, round, sdp } = negotiation;
      if (offers ? kind !== 'answer' || round !== this.#round : kind !== 'offer') return;
      await connection.setRemoteDescription({ type: kind, sdp });
      if (offers) return;
      const answer = await connection.createAnswer();
      send({ kind: 'answer', round, sdp: answer.sdp ?? '' });
      await connection.setLocalDescription(answer);
    });
  }

  /** The fresh offer takes new places on the relay, before the credentials for the old ones run out. */
  renew(iceServers: RTCIceServer[]): void {
    this.#connection.setConfiguration({ ...this.#connection.getConfiguration(), iceServers });
    this.#offer();
  }

  close(): void {
    this.#stopTrying();
    this.#connection.close();
    this.#speaker.srcObject = null;
  }

  /** A step that fails needs no handling of its own: the next offer replaces it, or the time runs out. */
  #inTurn(step: () => Promise<void>): void {
    this.#steps = this.#steps.then(step).catch(() => {});
  }

  #offer(): void {
    if (!this.#options.offers) return;
    this.#inTurn(async () => {
      const offer = await this.#connection.createOffer({ iceRestart: this.#round > 0 });
      // Sent before it is set, so that it goes ahead of its candidates.
      this.#options.send({ kind: 'offer', round: ++this.#round, sdp: offer.sdp ?? '' });
      await this.#connection.setLocalDescription(offer);
    });
  }

  #noteState(): void {
    if (this.#connection.connectionState === 'connected') {
      this.#stopTrying();
      this.state.value = 'connected';
    } else if (this.state.peek() === 'connected') {
      this.#keepTrying();
      this.state.value = 'reconnecting';
    }
  }

  #keepTrying(): void {
    this.#retrying = setInterval(() => this.#offer(), OFFER_AGAIN_MS);
    this.#givingUp = setTimeout(this.#options.onFailed, GIVE_UP_MS);
  }

  #stopTrying(): void {
    clearInterval(this.#retrying);
    clearTimeout(this.#givingUp);
  }
}
