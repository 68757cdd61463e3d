// A bot that takes a seat by invite code and plays the match to its end.
// Run: npx tsx examples/bot.ts http://localhost:3000 CODE
import { Client } from 'carrom-anytime/client';
import { chooseAction } from 'carrom-anytime/sim';
import { WebSocket } from 'ws';

const [baseUrl, code] = process.argv.slice(2);
if (!code) throw new Error('Give the address of a server and an invite code.');

const client = new Client({ baseUrl, WebSocket });
await client.createPlayer('Bot');
const { id } = await client.join(code);

for await (const { view } of client.follow(id)) {
  const { state } = view;
  if (view.status === 'over' || view.status === 'cancelled') break;
  if (view.status !== 'playing' || state.turn !== view.seat) continue;
  const action = chooseAction(state, 'hard', state.seq);
  if (action.type !== 'forfeit') await client.play(id, state, action);
}

const { state, seat } = await client.getMatch(id);
console.log(state.result?.winner === seat % 2 ? 'I won.' : 'I did not win.');
