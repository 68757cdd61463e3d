import { type IncomingMessage, type Server, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import type { Express } from 'express';

const upgrading = new WeakSet<IncomingMessage>();

export const isUpgrade = (request: IncomingMessage): boolean => upgrading.has(request);

/** Some HTTP clients offer h2c on every request. Reading it again without the offer declines it. */
function declineUpgrade(server: Server, request: IncomingMessage, socket: Duplex): void {
  const headers = Object.entries(request.headersDistinct)
    .filter(([name]) => name !== 'upgrade')
    .flatMap(([name, values = []]) => values.map((value) => `${name}: ${value}\r\n`));
  socket.unshift(Buffer.from(`${request.method} ${request.url} HTTP/1.1\r\n${headers.join('')}\r\n`, 'latin1'));
  server.emit('connection', socket);
}

/** Sends WebSocket upgrades through the app, so that they meet the same identity, origin and rate checks as the rest. */
export function routeUpgrades(server: Server, app: Express): void {
  server.on('upgrade', (request: IncomingMessage, socket: Duplex, head: Buffer) => {
    const response = new ServerResponse(request);
    try {
      response.assignSocket(socket as Socket);
    } catch {
      // An earlier request on this connection is still being answered.
      return socket.destroy();
    }
    if (head.length > 0) socket.unshift(head);
    if (request.headers.upgrade?.toLowerCase() !== 'websocket') {
      response.detachSocket(socket as Socket);
      return declineUpgrade(server, request, socket);
    }
    socket.on('error', destroyThis);
    upgrading.add(request);
    response.shouldKeepAlive = false;
    response.on('finish', () => (socket as Socket).destroySoon());
    app(request, response);
  });
}

/** Not a closure, which would keep the request and its response alive for as long as the socket. */
function destroyThis(this: Duplex): void {
  this.destroy();
}
