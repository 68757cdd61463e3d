// What a client may say on its socket.

import type { RawData } from 'ws';
import { MINUTE, SECOND } from '../core/clock.ts';
import { isTooDeep } from '../core/http/nesting.ts';
import { limit } from '../core/limits.ts';
import { reachableBy } from '../players/blocks.ts';
import { noteSeen } from '../players/mail/mailbox.ts';
import { seeWhoIsHere } from './attendance.ts';
import { CLOSE, type Member } from './member.ts';
import { setVisible } from './presence.ts';
import { heartbeatText, type LiveContext } from './rooms.ts';
import { type ClientMessage, clientMessageSchema } from './schemas.ts';

type PlayersMessage = Exclude<ClientMessage, { type: 'ping' }>;

/** A seat that was taken by key may send these, and nothing that is added later until it is listed. */
const OPEN_BY_KEY: ClientMessage['type'][] = ['aim', 'visibility', 'signal', 'ping'];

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

/** So many events in each period. It is for one socket, so unlike the rates of requests it needs no database. */
class Allowance {
  readonly #most: number;
  readonly #periodMs: number;
  #used = 0;
  #renewsAt = 0;

  constructor(most: number, periodMs: number) {
    this.#most = most;
    this.#periodMs = periodMs;
  }

  /** Says whether there was any left. */
  take(): boolean {
    const now = performance.now();
    if (now >= this.#renewsAt) {
      this.#used = 0;
      this.#renewsAt = now + this.#periodMs;
    }
    return ++this.#used <= this.#most;
  }
}

/** Handles a member's messages in the order they came, within its rates. Those that it does not understand are ignored. */
export class Inbox {
  readonly #context: LiveContext;
  readonly #member: Member;
  readonly #messages = new Allowance(limit.socketMessagesPerSecond, SECOND);
  readonly #aims = new Allowance(limit.aimsPerSecond, SECOND);
  /** For the messages that cost a query. */
  readonly #signals = new Allowance(limit.socketSignalsPerMinute, MINUTE);
  #queue = Promise.resolve();
  #waiting = 0;

  constructor(context: LiveContext, member: Member) {
    this.#context = context;
    this.#member = member;
  }

  receive(data: RawData): void {
    const message = this.#messages.take() ? parseMessage(data) : this.#expel();
    if (!message || (this.#member.heldSeat && !OPEN_BY_KEY.includes(message.type))) return;
    if (message.type === 'ping') {
      // Not queued: a slow database must not make the socket look dead.
      this.#member.send(heartbeatText(this.#context));
    } else if (message.type === 'aim') {
      // Aims come in a burst after a stall, and the next will soon replace any that is dropped.
      if (this.#aims.take() && this.#waiting < limit.aimsPerSecond) this.#enqueue(message);
    } else if (this.#signals.take() && this.#waiting < limit.socketSignalsPerMinute) {
      this.#enqueue(message);
    } else {
      this.#expel();
    }
  }

  #expel(): undefined {
    this.#member.socket.close(CLOSE.brokeRules, 'Too many messages');
  }

  #enqueue(message: PlayersMessage): void {
    this.#waiting++;
    this.#queue = this.#queue
      .then(() => act(this.#context, this.#member, message))
      .catch((error: unknown) => this.#context.log.warn({ err: error }, 'could not act on a socket message'))
      .finally(() => this.#waiting--);
  }
}
