import { once } from 'node:events';
import { WebSocket } from 'ws';
import type { ClientMessage, ServerMessage } from '../api/live/schemas.ts';
import { requireFit } from './contract.ts';

type OfType<Type> = Extract<ServerMessage, { type: Type }>;

export type TestSocket = {
  socket: WebSocket;
  messages: ServerMessage[];
  /** Every message of a type so far. Wait for one with `expect.poll`. */
  heard<Type extends ServerMessage['type']>(type: Type): OfType<Type>[];
  send(message: ClientMessage): void;
  /** Resolves to the close code. */
  closed: Promise<number>;
};

/** Opens `/api/live?QUERY` and waits for its first message. If it is refused, rejects with "STATUS code". */
export async function openSocket(
  url: string,
  query: string,
  headers: Record<string, string> = {},
): Promise<TestSocket> {
  const socket = new WebSocket(`${url.replace('http', 'ws')}/api/live?${query}`, { headers });
  const messages: ServerMessage[] = [];
  socket.on('message', (data) => {
    const message = JSON.parse(String(data));
    requireFit(message, 'components', 'schemas', 'ServerMessage');
    messages.push(message);
  });
  socket.on('unexpected-response', async (_request, response) => {
    const { code } = JSON.parse((await response.toArray()).join(''));
    socket.emit('error', new Error(`${response.statusCode} ${code}`));
  });
  const closed = new Promise<number>((resolve) => socket.on('close', resolve).on('error', () => {}));
  await once(socket, 'message');
  return {
    socket,
    messages,
    closed,
    heard: (type) => messages.filter((message): message is OfType<typeof type> => message.type === type),
    send: (message) => socket.send(JSON.stringify(message)),
  };
}

export function listen({ url, token }: { url: string; token: string }, matchId: string): Promise<TestSocket> {
  return openSocket(url, `match=${matchId}`, { Authorization: `Bearer ${token}` });
}
