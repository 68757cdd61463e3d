// The baseline: `ws` and nothing else. Like ours, it greets each socket and pings it every ten seconds.
import { WebSocketServer } from 'ws';

const server = new WebSocketServer({ host: '127.0.0.1', port: 0 }, () => {
  console.log(`http://127.0.0.1:${/** @type {import('node:net').AddressInfo} */ (server.address()).port}`);
});
server.on('connection', (socket) => socket.on('error', () => {}).send('{}'));
setInterval(() => {
  for (const socket of server.clients) socket.ping();
}, 10_000);
