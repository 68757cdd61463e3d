// Players who shoot over plain keep-alive HTTP and listen on plain sockets, so that the client adds next to nothing.
import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { json } from 'node:stream/consumers';
import { WebSocket } from 'ws';
import type { Played, View } from '../../../api/matches/schemas.ts';
import type { SignedIn } from '../../../api/players/schemas.ts';

export type Player = { url: string; token?: string };

/** Milliseconds from sending a shot until its answer had been read, and until the opponent's socket heard of it. */
export type Timing = { answered: number; heard: number };

/** The cheapest shot to simulate. A harder one would add the same time to both waits, and flatter their ratio. */
const TAP = { placement: 0, angle: 180_000, power: 0 };

const agent = new Agent({ keepAlive: true });
const headersOf = ({ token }: Player): Record<string, string> => (token ? { Authorization: `Bearer ${token}` } : {});

async function post<Answer>(player: Player, path: string, body: object = {}): Promise<Answer> {
  const sent = request(player.url + path, { method: 'POST', agent, headers: headersOf(player) });
  const [response] = await once(sent.end(JSON.stringify(body)), 'response');
  const answer = await json(response);
  if (response.statusCode >= 400) throw new Error(`${path} answered ${JSON.stringify(answer)}`);
  return answer as Answer;
}

/** A player on each of these nodes. */
export function signUp(urls: string[]): Promise<Player[]> {
  return Promise.all(
    urls.map(async (url) => ({ url, token: (await post<SignedIn>({ url }, '/api/players', { name: 'Asha' })).token })),
  );
}

export async function startMatch([host, guest]: Player[], pace: View['pace']): Promise<View> {
  const { code } = await post<View>(host, '/api/matches', { pace });
  return post(guest, `/api/invites/${code}/accept`);
}

export async function openSocket(player: Player, matchId: string): Promise<WebSocket> {
  const url = `${player.url.replace('http', 'ws')}/api/live?match=${matchId}`;
  const socket = new WebSocket(url, { headers: headersOf(player) });
  await once(socket, 'message');
  return socket;
}

function hearing(socket: WebSocket): Promise<number> {
  return new Promise((resolve, reject) => {
    const fail = (): void => reject(new Error('The socket of a match in play was closed. Is the machine overloaded?'));
    const listen = (data: Buffer): void => {
      const at = performance.now();
      if (JSON.parse(data.toString()).type !== 'action') return;
      socket.off('message', listen).off('close', fail);
      resolve(at);
    };
    if (socket.readyState === WebSocket.OPEN) socket.on('message', listen).on('close', fail);
    else fail();
  });
}

/** A live match with both players connected. */
export class Table {
  readonly #players: Player[];
  readonly #sockets: WebSocket[];
  readonly #id: string;
  #state: View['state'];

  private constructor(players: Player[], sockets: WebSocket[], { id, state }: View) {
    this.#players = players;
    this.#sockets = sockets;
    this.#id = id;
    this.#state = state;
  }

  /** `urls` are the two players' nodes. */
  static async open(urls: string[]): Promise<Table> {
    const players = await signUp(urls);
    const view = await startMatch(players, 'live');
    return new Table(players, await Promise.all(players.map((player) => openSocket(player, view.id))), view);
  }

  aim(placement: number): void {
    const { seq, turn } = this.#state;
    this.#sockets[turn].send(JSON.stringify({ type: 'aim', seq, placement, pull: null }));
  }

  async shoot(): Promise<Timing> {
    const { seq, turn } = this.#state;
    // The shooter's own socket is awaited too, or its late news would be taken for the next shot's.
    const hearings = Promise.all(this.#sockets.map(hearing));
    const sent = performance.now();
    const answering = post<Played>(this.#players[turn], `/api/matches/${this.#id}/shots`, { seq, ...TAP });
    const [{ state }, answeredAt, heardAt] = await Promise.all([
      answering,
      answering.then(() => performance.now()),
      hearings,
    ]);
    this.#state = state;
    return { answered: answeredAt - sent, heard: heardAt[1 - turn] - sent };
  }

  close(): void {
    for (const socket of this.#sockets) socket.terminate();
  }
}
