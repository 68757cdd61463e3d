// A client may send many requests on one connection, and read none of the answers. Node would start them all, keep every
// answer for ever, and never tell those that wait that the connection has closed.

import type { IncomingMessage, Server, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import type { NextFunction, Request, Response } from 'express';
import { SECOND } from '../clock.ts';
import { limit } from '../limits.ts';

const waitingOn = new WeakMap<Socket, number>();

function countWaiting(socket: Socket, change: number): number {
  const count = (waitingOn.get(socket) ?? 0) + change;
  waitingOn.set(socket, count);
  return count;
}

/** With nothing to write, it is the answer that is slow, and not its reader. */
function cutOffIfUnread(this: ServerResponse): void {
  if (this.socket?.writableLength) this.destroy();
}

/** Starts a request only once its answer has the connection, and cuts off an answer that is not read. */
export function oneAtATime({ socket }: Request, response: Response, next: NextFunction): void {
  response.setTimeout(limit.unreadAnswerSeconds * SECOND, cutOffIfUnread);
  if (response.socket) {
    next();
  } else if (countWaiting(socket, 1) > limit.requestsBehind) {
    socket.destroy();
  } else {
    response.once('socket', () => {
      countWaiting(socket, -1);
      // Node is still in the middle of handing it over.
      process.nextTick(() => socket.destroyed || next());
    });
  }
}

/** Idle connections make way for new ones, or whoever opened enough of them would keep everyone else out. */
export function limitConnections(server: Server): void {
  server.maxConnections = limit.connections;
  /** The one that has been idle longest is first. */
  const idle = new Set<Socket>();
  function forget(this: Socket): void {
    idle.delete(this);
  }
  function noteIdle(socket: Socket): void {
    if (socket.destroyed || waitingOn.get(socket)) return;
    if (idle.add(socket).size <= limit.idleConnections) return;
    const [oldest] = idle;
    idle.delete(oldest.destroy());
  }
  // One whose upgrade is declined comes again.
  server.on('connection', (socket: Socket) => noteIdle(socket.off('close', forget).on('close', forget)));
  server.prependListener('upgrade', ({ socket }: IncomingMessage) => idle.delete(socket));
  server.prependListener('request', ({ socket }: IncomingMessage, response: ServerResponse) => {
    idle.delete(socket);
    // Before Node hands the connection to a request that waits behind this one.
    response.prependListener('finish', () => noteIdle(socket));
  });
}
