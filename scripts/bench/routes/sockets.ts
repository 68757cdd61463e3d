// A trial for every message that a socket takes: from its sending until its effect is heard, in a watched match.
import { on, once } from 'node:events';
import { WebSocket } from 'ws';
import { type ClientMessage, clientMessageSchema, type ServerMessage } from '../../../api/live/schemas.ts';
import { matchBetween } from '../../../harness/pairs.ts';
import { made } from '../../../harness/things.ts';
import { words } from './inputs.ts';
import type { Trial } from './trial.ts';
import { perWorld, type World } from './world.ts';

const GIVE_UP_MS = 10_000;

export async function connect({ server }: World, query: string, token?: string): Promise<WebSocket> {
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  const socket = new WebSocket(`${server.url.replace('http', 'ws')}/api/live?${query}`, { headers });
  await once(socket, 'message');
  return socket;
}

export async function hear(socket: WebSocket, isIt: (message: ServerMessage) => boolean): Promise<void> {
  for await (const [data] of on(socket, 'message', { signal: AbortSignal.timeout(GIVE_UP_MS) })) {
    if (isIt(JSON.parse(String(data)))) return;
  }
}

/** Asha's socket and Ben's. They stay open until the server stops. */
const room = perWorld(async (world) => {
  const { asha, ben, counts } = world;
  const id = await matchBetween([asha, ben]);
  const { watchToken } = await made(asha.put(`/api/matches/${id}/watch-link`));
  for (let count = 0; count < counts.watchers; count++) await connect(world, `watch=${watchToken}`);
  return [await connect(world, `match=${id}`, asha.token), await connect(world, `match=${id}`, ben.token)];
});

type Case = { fields: object; heardAt: number; isAnswer(message: ServerMessage): boolean };

const atBens = (type: ServerMessage['type']) => ({
  heardAt: 1,
  isAnswer: (heard: ServerMessage) => heard.type === type,
});

const CASES: Record<ClientMessage['type'], (world: World, run: number) => Case> = {
  aim: ({ random }) => ({ fields: { seq: 0, placement: random(20_000), pull: null }, ...atBens('aim') }),
  signal: ({ random, size }) => ({ fields: { to: 1, data: { sdp: words(random, 20 * size) } }, ...atBens('signal') }),
  ping: () => ({ fields: {}, heardAt: 0, isAnswer: ({ type }) => type === 'heartbeat' }),
  visibility(_, run) {
    const visible = run % 2 === 1;
    const isAnswer = (heard: ServerMessage): boolean =>
      heard.type === 'presence' && heard.present.includes(0) === visible;
    return { fields: { visible }, heardAt: 1, isAnswer };
  },
};

export function socketTrials(): Trial[] {
  return clientMessageSchema.options.map(({ shape }) => {
    const type = shape.type.value;
    if (!CASES[type]) throw new Error(`The socket's "${type}" has no case in scripts/bench/routes/sockets.ts.`);
    return {
      name: `socket ${type}`,
      async prepare(world, run) {
        const sockets = await room(world);
        const { fields, heardAt, isAnswer } = CASES[type](world, run);
        return () =>
          Promise.all([hear(sockets[heardAt], isAnswer), sockets[0].send(JSON.stringify({ type, ...fields }))]);
      },
    };
  });
}
