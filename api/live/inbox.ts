// What a client may say on its socket.

import type { RawData } from 'ws';
import { MINUTE, SECOND } from '../core/clock.ts';
import { isTooDeep } from '../core/http/nesting.ts';
import { limit } from '../core/limits.ts';
import { reachableBy } from '../players/blocks.ts';
import { noteSeen } from '../players/mail/mailbox.ts';
import { Allowance } from './allowance.ts';
import { seeWhoIsHere } from './attendance.ts';
import { CLOSE, Member, type Peer } from './member.ts';
import { setVisible } from './presence.ts';
import { heartbeatText, type LiveContext } from './rooms.ts';
import { type ClientMessage, clientMessageSchema } from './schemas.ts';

type PlayersMessage = Exclude<ClientMessage, { type: 'ping' }>;

/** A seat that was taken by key may send these, and nothing that is added later until it is listed. */
const OPEN_BY_KEY: ClientMessage['type'][] = ['aim', 'visibility', 'signal'];

function parseMessage(data: RawData): ClientMessage | undefined {
  try {
    const sent = JSON.parse(data.toString());
    return isTooDeep(sent) ? undefined : clientMessageSchema.safeParse(sent).data;
  } catch {
    return undefined;
  }
}

async function act(context: LiveContext, member: Member, message: PlayersMessage): Promise<void> {
  const { prisma, rooms } = context;
  const { matchId, playerId, seat } = member;
  if (seat === null || playerId === null) return;
  if (message.type === 'visibility') {
    await setVisible(prisma, member.id, message.visible);
    await noteSeen(context, { playerId, matchId, visible: message.visible });
    if (message.visible) await seeWhoIsHere(context, matchId);
    return;
  }
  if (message.type === 'aim') return rooms.relay({ matchId, fromSeat: seat, message: { ...message, seat } });

  // Asked at every signal, so that a block stops a call that is being set up.
  if ((await prisma.seat.count({ where: { matchId, seat: message.to, player: reachableBy(playerId) } })) === 0) return;
  const signal = { type: 'signal', from: seat, data: message.data } as const;
  return rooms.relay({ matchId, fromSeat: seat, toSeat: message.to, message: signal });
}

/** No page sends more in a second, unless its player is aiming. */
const FEW_MESSAGES = 10;

/** Handles a socket's messages in the order they came, within its rates. Those that it does not understand are ignored. */
export class Inbox {
  readonly #context: LiveContext;
  readonly #peer: Peer;
  readonly #messages = new Allowance(limit.socketMessagesPerSecond, SECOND);
  /** For the messages that cost a query. */
  readonly #signals = new Allowance(limit.socketSignalsPerMinute, MINUTE);
  #queue = Promise.resolve();
  #waiting = 0;

  constructor(context: LiveContext, peer: Peer) {
    this.#context = context;
    this.#peer = peer;
  }

  receive(data: RawData): void {
    const peer = this.#peer;
    const message = this.#isWithinRates() ? parseMessage(data) : this.#expel();
    // Not queued: a slow database must not make the socket look dead.
    if (message?.type === 'ping') peer.send(heartbeatText(this.#context));
    else if (message && peer instanceof Member && peer.playerId !== null) this.#take(peer, message);
  }

  #take(peer: Member, message: PlayersMessage): void {
    if (peer.heldSeat && !OPEN_BY_KEY.includes(message.type)) return;
    const work = (): Promise<void> => act(this.#context, peer, message);
    if (message.type === 'aim') {
      // Aims come in a burst after a stall, and the next will soon replace any that is dropped.
      if (this.#context.rooms.aims.take(peer.caller) && this.#waiting < limit.aimsPerSecond) this.#enqueue(work);
    } else if (this.#signals.take() && this.#waiting < limit.socketSignalsPerMinute) {
      this.#enqueue(() => this.#context.turns.run(`sockets ${peer.caller}`, 'ordinary', work));
    } else {
      this.#expel();
    }
  }

  /** A quiet socket stays open whatever the others at its address send. */
  #isWithinRates(): boolean {
    const own = this.#messages.count();
    const isCallerWithin = this.#context.rooms.messages.take(this.#peer.caller);
    return own <= (isCallerWithin ? limit.socketMessagesPerSecond : FEW_MESSAGES);
  }

  #expel(): undefined {
    this.#peer.socket.close(CLOSE.brokeRules, 'Too many messages');
  }

  #enqueue(work: () => Promise<void>): void {
    this.#waiting++;
    this.#queue = this.#queue
      .then(work)
      .catch((error: unknown) => this.#context.log.warn({ err: error }, 'could not act on a socket message'))
      .finally(() => this.#waiting--);
  }
}
