// A chat app with carrom inside it: its own users, its own page and its own notifications.
// Run: CARROM_URL=... SERVICE_KEY=... WEBHOOK_SECRET=... npx tsx examples/host-app.ts
import { Client, type SignedIn } from 'carrom-anytime/client';
import express from 'express';
import { Webhook } from 'standardwebhooks';

const { CARROM_URL = 'http://localhost:3000', SERVICE_KEY, WEBHOOK_SECRET, PORT = '4000' } = process.env;
if (!SERVICE_KEY || !WEBHOOK_SECRET) throw new Error('Set SERVICE_KEY and WEBHOOK_SECRET as on the carrom server.');

type User = { name: string; carrom: Client; inbox: Map<string, string> };
type CarromEvent = { data: { player: { externalId: string }; title: string; body: string } };

const service = new Client({ baseUrl: CARROM_URL, token: SERVICE_KEY });

async function signIn(userId: string, name: string): Promise<User> {
  const path = `/api/service/players/${encodeURIComponent(userId)}`;
  await service.request('PUT', path, { body: { name }, retries: 5 });
  const { token } = await service.request<SignedIn>('POST', `${path}/sessions`, { retries: 5 });
  return { name, carrom: new Client({ baseUrl: CARROM_URL, token }), inbox: new Map() };
}

const users = new Map([
  ['asha', await signIn('asha', 'Asha')],
  ['ben', await signIn('ben', 'Ben')],
]);

const match = await service.request<{ id: string }>('POST', '/api/service/matches', {
  body: { players: ['asha', 'ben'], format: 'one-board' },
  headers: { 'Idempotency-Key': 'chat-1-game-1' },
  retries: 5,
});

const app = express();

app.get('/', (_request, response) => {
  const links = [...users].map(([id, { name }]) => `<p><a href="/chat/${id}">Sign in as ${name}</a></p>`);
  response.send(`<!doctype html><html lang="en"><title>Our chat</title><h1>Our chat</h1>${links.join('')}`);
});

// A real app would take the user from its own session, not from the address.
app.param('userId', (_request, response, next, userId: string) => {
  response.locals.user = users.get(userId);
  if (response.locals.user) next();
  else response.sendStatus(404);
});

app.get('/chat/:userId', async (_request, response) => {
  const user: User = response.locals.user;
  const { ticket } = await user.carrom.issueTicket();
  const board = `${CARROM_URL}/m/${match.id}#ticket=${ticket}`;
  response.set('Cache-Control', 'no-store').send(`<!doctype html>
    <html lang="en">
    <meta name="viewport" content="width=device-width">
    <title>Our chat</title>
    <p>Signed in as ${user.name}. <output></output></p>
    <iframe title="Carrom" src="${board}" allow="microphone; screen-wake-lock"
      style="width: 100%; height: 85vh; border: 0"></iframe>
    <script>
      setInterval(async () => {
        const messages = await (await fetch(location.pathname + '/inbox')).json();
        document.querySelector('output').textContent = messages.at(-1) ?? '';
      }, 1000);
    </script>`);
});

app.get('/chat/:userId/inbox', (_request, response) => {
  const user: User = response.locals.user;
  response.json([...user.inbox.values()]);
});

// The signature covers the exact bytes, so the body is read raw.
app.post('/webhook', express.raw({ type: 'application/json' }), (request, response) => {
  const headers = request.headers as Record<string, string>;
  let event: CarromEvent;
  try {
    event = new Webhook(WEBHOOK_SECRET).verify(request.body, headers) as CarromEvent;
  } catch {
    response.sendStatus(400);
    return;
  }
  // An event may come more than once, always under the same id.
  const { player, title, body } = event.data;
  users.get(player.externalId)?.inbox.set(headers['webhook-id'], `${title}: ${body}`);
  response.sendStatus(204);
});

app.listen(Number(PORT), '127.0.0.1', (error) => {
  if (error) throw error;
  console.log(`Our chat is at http://127.0.0.1:${PORT}`);
});
