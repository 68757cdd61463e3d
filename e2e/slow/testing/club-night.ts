// A program: thirty players at the address that it is given, each with a socket open, aim, shoot and send links in fifteen matches.
import dns from 'node:dns';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { WebSocket } from 'ws';
import { chooseAction } from '../../../shared-sim/index.ts';

const [domain, address] = process.argv.slice(2);
const [MATCHES, ACTIONS] = [15, 20];
const ROUTES = { shot: 'shots', place: 'placements', pass: 'passes', forfeit: 'resignation' };

const { lookup } = dns;
Object.assign(dns, { lookup: (_name: string, ...rest: [never, never]) => lookup(address, ...rest) });

async function call(path: string, token?: string, body?: object): Promise<ReturnType<typeof JSON.parse>> {
  const headers = { 'Content-Type': 'application/json', ...(token && { Authorization: `Bearer ${token}` }) };
  const answer = await fetch(`https://${domain}${path}`, {
    headers,
    method: body && 'POST',
    body: JSON.stringify(body),
  });
  if (!answer.ok) throw new Error(`${path} answered ${await answer.text()}`);
  return answer.json();
}

/** As a chat app does when it is sent a link. */
async function preview(link: string): Promise<void> {
  const [picture] = /https:[^"]+\/pictures\/[^"]+/.exec(await (await fetch(link)).text()) ?? [];
  const answer = await fetch(String(picture), { redirect: 'manual' });
  if (answer.status !== 200) throw new Error(`${picture} answered ${answer.status}`);
  await answer.arrayBuffer();
}

/** Returns how many actions its two sockets heard of. */
async function playMatch(): Promise<number> {
  const tokens = await Promise.all(
    ['Asha', 'Ben'].map(async (name) => (await call('/api/players', '', { name })).token),
  );
  const { id, inviteToken } = await call('/api/matches', tokens[0], {});
  let { state } = await call(`/api/invites/${inviteToken}/accept`, tokens[1], {});
  const sockets = tokens.map(
    (token) => new WebSocket(`wss://${domain}/api/live?match=${id}`, { headers: { Authorization: `Bearer ${token}` } }),
  );
  await Promise.all(sockets.map((socket) => once(socket, 'message')));
  let heard = 0;
  for (const socket of sockets)
    socket.on('message', (data) => (heard += +(JSON.parse(String(data)).type === 'action')));

  for (let count = 0; count < ACTIONS; count++) {
    const { seq, turn } = state;
    for (let placement = 0; placement < 10; placement++) {
      sockets[turn].send(JSON.stringify({ type: 'aim', seq, placement, pull: null }));
      await sleep(100);
    }
    const { type, seat, ...values } = chooseAction(state, 'easy', seq);
    ({ state } = await call(`/api/matches/${id}/${ROUTES[type]}`, tokens[seat], { seq, ...values }));
    if (state.turn !== seat) await preview((await call(`/api/matches/${id}/turn-link`, tokens[seat], {})).url);
  }
  while (heard < 2 * ACTIONS) await sleep(100);
  for (const socket of sockets) socket.close();
  return heard;
}

const heard = await Promise.all(Array.from({ length: MATCHES }, playMatch));
console.log(heard.reduce((sum, each) => sum + each));
