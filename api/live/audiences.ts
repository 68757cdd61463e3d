// The sockets of competitions' pages. A node looks at each competition that someone has open, however many they are, and
// tells them when to fetch it. So a shot does no more for being in a competition, and no news can be lost on its way.

import type { WebSocket } from 'ws';
import { SECOND } from '../core/clock.ts';
import type { Context } from '../core/context.ts';
import { limit } from '../core/limits.ts';
import { Problem } from '../core/problems.ts';
import { because } from '../core/refusals.ts';
import { CLOSE, Peer } from './member.ts';
import type { ServerMessage } from './schemas.ts';

/** `tag` changes whenever the view does. */
export type Standing = { tag: string; members: Set<string>; followToken: string | null; fixtures: number };

export type Competitions = {
  idByLink(followToken: string): Promise<string>;
  read(id: string, since: number): Promise<Standing>;
};

/** By what right someone hears. */
export type Pass = { followToken: string } | { playerId: string; sessionId: string };

type Audience = { passes: Map<Peer, Pass>; tag: string; dueAt: number };

const NEWS = JSON.stringify({ type: 'competition' } satisfies ServerMessage);

/** A large one changes at every shot of any of its matches, and each change has many pages fetch it. */
const pauseFor = ({ fixtures }: Standing): number => SECOND + 20 * fixtures;

export function isAdmitted(pass: Pass, { members, followToken }: Standing): boolean {
  return 'followToken' in pass ? pass.followToken === followToken : members.has(pass.playerId);
}

export class Audiences {
  readonly competitions: Competitions;
  readonly #audiences = new Map<string, Audience>();
  readonly #countByCaller = new Map<string, number>();
  size = 0;

  constructor(competitions: Competitions) {
    this.competitions = competitions;
  }

  requireRoom(caller: string, pass: Pass): void {
    const most = 'followToken' in pass ? limit.followersPerAddress : limit.socketsPerPlayer;
    if ((this.#countByCaller.get(caller) ?? 0) >= most)
      throw new Problem('limit_reached', because('pagesOpen', { most }));
  }

  add(id: string, { tag }: Standing, socket: WebSocket, caller: string, pass: Pass): Peer {
    const audience = this.#audiences.get(id) ?? { passes: new Map(), tag, dueAt: 0 };
    const peer = new Peer(socket, caller);
    this.#audiences.set(id, audience);
    audience.passes.set(peer, pass);
    this.#count(caller, 1);
    socket.on('close', () => {
      audience.passes.delete(peer);
      if (audience.passes.size === 0) this.#audiences.delete(id);
      this.#count(caller, -1);
    });
    // It may have changed since the page fetched it.
    peer.send(NEWS);
    return peer;
  }

  *peers(): Generator<Peer> {
    for (const { passes } of this.#audiences.values()) yield* passes.keys();
  }

  async tellChanges(context: Context): Promise<void> {
    for (const [id, audience] of [...this.#audiences]) {
      if (audience.dueAt > performance.now()) continue;
      await context.turns
        .run('audiences', 'patient', () => this.#look(context, id, audience))
        .catch((error: unknown) => {
          const isGone = error instanceof Problem && error.status === 404;
          if (!isGone) context.log.warn({ err: error, competitionId: id }, 'could not look at a competition');
          for (const { socket } of audience.passes.keys()) socket.close(isGone ? CLOSE.notAllowed : CLOSE.tryAgain);
        });
    }
  }

  async #look({ prisma }: Context, id: string, audience: Audience): Promise<void> {
    // Those who join meanwhile may have a pass that is newer than what is read.
    const passes = [...audience.passes];
    const standing = await this.competitions.read(id, performance.now());
    audience.dueAt = performance.now() + pauseFor(standing);
    if (standing.tag === audience.tag) return;
    audience.tag = standing.tag;
    const sessionIds = passes.flatMap(([, pass]) => ('sessionId' in pass ? pass.sessionId : []));
    const where = { id: { in: sessionIds }, player: { suspended: false } };
    const lasting = new Set((await prisma.session.findMany({ where, select: { id: true } })).map((each) => each.id));
    for (const [peer, pass] of passes) {
      if (!isAdmitted(pass, standing) || ('sessionId' in pass && !lasting.has(pass.sessionId))) {
        peer.socket.close(CLOSE.notAllowed);
      }
    }
    for (const peer of audience.passes.keys()) peer.send(NEWS);
  }

  #count(caller: string, change: number): void {
    const count = (this.#countByCaller.get(caller) ?? 0) + change;
    if (count > 0) this.#countByCaller.set(caller, count);
    else this.#countByCaller.delete(caller);
    this.size += change;
  }
}
