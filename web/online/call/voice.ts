import { signal } from '@preact/signals';
import { Bridge, type Match, seatIn } from './bridge.ts';
import type { Call, Place } from './call.ts';
import { Ringer } from './ringer.ts';
import type { CallSignal, Cause, Ending } from './signals.ts';

const CAUSES: Record<string, Cause> = {
  NotAllowedError: 'denied',
  SecurityError: 'denied',
  NotFoundError: 'noMicrophone',
};

/** The microphone, or why there can be no call. The browser may ask the player, so call it only from a tap. */
async function openMicrophone(): Promise<MediaStream | Cause> {
  if (!isSecureContext) return 'insecure';
  if (!navigator.mediaDevices || typeof RTCPeerConnection === 'undefined') return 'unsupported';
  try {
    return await navigator.mediaDevices.getUserMedia({ audio: { echoCancellation: true, noiseSuppression: true } });
  } catch (error) {
    return CAUSES[(error as Error).name] ?? 'microphoneBusy';
  }
}

/** A call between the screens of a match and of its rematch. */
let carried: { from: Voice; to: string } | null = null;

/** For a match that will not be shown after all: a microphone must not stay open with no way to close it. */
export function dropCarriedCall(matchId: string): void {
  if (carried?.to !== matchId) return;
  carried.from.hangUp();
  carried = null;
}

/** A match's voice call. Until the player taps, it only listens for a ring: no microphone, no peer, no call's code. */
export class Voice {
  readonly #match: Match;
  /** Rises with every tap on Call or Hang up, so that an overtaken start can tell. */
  #attempt = 0;
  /** The seats whose last call was declined. */
  readonly #refused = new Set<number>();
  #bridge: Bridge | undefined;

  readonly ringer = new Ringer(() => this.#match.view.value.seat);
  readonly call = signal<Call | 'opening' | null>(null);
  /** The last thing that went wrong or ended, until the player has been told. */
  readonly ending = signal<Ending | null>(null);

  constructor(match: Match) {
    this.#match = match;
  }

  /** Listens until the function that it returns is called, which also hangs up. */
  run(): () => void {
    const hangUp = (): void => this.hangUp();
    const stopListening = this.#match.live.onSignal((from, data) => this.#hear(from, data as CallSignal));
    addEventListener('pagehide', hangUp);
    this.#takeOver();
    return () => {
      if (carried?.from !== this) hangUp();
      this.#bridge?.close();
      stopListening();
      removeEventListener('pagehide', hangUp);
    };
  }

  /** After a no, the same caller's next calls are shown, but make no sound. */
  mayRing(): boolean {
    return this.ringer.callers.peek().some((seat) => !this.#refused.has(seat));
  }

  /** Call just before going to a rematch, so that a call under way goes on there. */
  carryTo(matchId: string): void {
    const call = this.call.peek();
    if (call && call !== 'opening' && call.peers.peek().size > 0) carried = { from: this, to: matchId };
  }

  /** Calls, or accepts. They differ only in that accepting rings nobody, should the caller have gone. */
  async join(): Promise<void> {
    if (this.call.peek()) return;
    const attempt = ++this.#attempt;
    const callers = this.ringer.callers.peek();
    this.#refused.clear();
    this.ending.value = null;
    this.call.value = 'opening';
    const isLive = this.#match.live.connection.peek() === 'live';
    const microphone = isLive ? await openMicrophone() : 'noConnection';
    if (typeof microphone === 'string') return this.#failToJoin(attempt, { cause: microphone });

    const start = await this.#prepare(microphone, callers).catch(() => null);
    const hasHungUp = callers.length > 0 && !this.ringer.hasOthers();
    if (start && attempt === this.#attempt && !hasHungUp) {
      this.call.value = start();
    } else {
      for (const track of microphone.getTracks()) track.stop();
      this.#failToJoin(attempt, hasHungUp ? { cause: 'hungUp', seat: callers[0] } : { cause: 'noConnection' });
    }
  }

  decline(unable = false): void {
    if (!unable) for (const seat of this.ringer.callers.peek()) this.#refused.add(seat);
    const seats = [...this.ringer.callers.peek(), ...(unable ? [] : [this.#match.view.peek().seat])];
    for (const seat of seats) this.#match.live.sendSignal(seat, { kind: 'decline', unable } satisfies CallSignal);
    this.ringer.silence();
  }

  hangUp(): void {
    this.#attempt++;
    const call = this.call.peek();
    if (call === 'opening') this.call.value = null;
    else call?.close();
  }

  #takeOver(): void {
    if (carried?.to !== this.#match.view.peek().id) return;
    const [ended, call] = [carried.from.#match, carried.from.call.peek()];
    carried = null;
    if (!call || call === 'opening') return;
    call.moveTo(this.#place(), (seat) => seatIn(this.#match, ended, seat));
    this.#bridge = new Bridge(ended, this.#match, call);
    this.call.value = call;
  }

  #place(): Place {
    const { client, live, view } = this.#match;
    const { id, seat, players } = view.peek();
    return {
      seat,
      seats: players.length,
      fetchIceServers: async () =>
        (await client.request('GET', '/api/matches/:id/ice-servers', { params: { id }, retries: 1 })).iceServers,
      send: (to, callSignal) => {
        live.sendSignal(to, callSignal);
        this.#bridge?.send(to, callSignal);
      },
      onParting: (ending) => {
        this.ending.value = ending;
      },
      onClosed: (missed) => {
        if (missed)
          void client
            .request('POST', '/api/matches/:id/missed-calls', { params: { id }, keepalive: true, retries: 2 })
            .catch(() => {});
        this.#bridge?.close();
        this.ringer.silence();
        this.call.value = null;
      },
    };
  }

  async #prepare(microphone: MediaStream, callers: readonly number[]): Promise<() => Call> {
    const place = this.#place();
    const [{ Call }, iceServers] = await Promise.all([import('./call.ts'), place.fetchIceServers()]);
    return () => new Call({ ...place, microphone, iceServers, callers });
  }

  #failToJoin(attempt: number, ending: Ending): void {
    if (attempt !== this.#attempt) return;
    this.decline(true);
    this.call.value = null;
    this.ending.value = ending;
  }

  #hear(from: number, heard: CallSignal): void {
    this.ringer.hear(from, heard);
    if (heard.kind === 'in') this.#bridge?.noteArrival(from);
    const call = this.call.peek();
    if (call && call !== 'opening' && from !== this.#match.view.peek().seat) call.hear(from, heard);
  }
}
