// The default server, in a process of its own with a small heap. Rounds of everything that it does must leave nothing behind.
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { describeApi } from '../../api/server/reference/openapi.ts';
import { ROUTES } from '../../api/server/routes.ts';
import { valuesFor } from '../../harness/generated.ts';
import { codeIn, startMailServer } from '../../harness/mail-server.ts';
import { bothShoot, caller, startMatch } from '../../harness/players.ts';
import { spawnServer } from '../../harness/process.ts';
import { startPushService } from '../../harness/push-service.ts';
import { listen, openSocket } from '../../harness/sockets.ts';
import { embeddedStorage, scratchFolder } from '../../harness/storage.ts';
import { SERVICE_KEY, startReceiver, WEBHOOK_SECRET } from '../../harness/webhook-receiver.ts';
import { openContest } from '../competitions/testing/contest.ts';
import { censusFlags, takeCensus } from './testing/heap.ts';

const HEAP_MEGABYTES = 160;
const WARM_UP_ROUNDS = 3;
const ROUNDS = 6;
/** These come and go with whatever the server is doing at that moment. Any other may not gain one in a round. */
const COMMON =
  /^(string|closure (native_bind)?|object (Object|Array|Map|Promise|Timeout|EventTarget|Listener|AbortSignal|WeakRef|FS\w+|system \/ Context))$/;
const COMMON_SLACK = 150;
const BYTES_SLACK = 200_000;

/** What would spoil the round for the other routes goes last. */
const turnOf = ({ method, path }) =>
  (method === 'get' ? 0 : 1) +
  (method === 'delete' || /resignation|cancellation|void/.test(path)) +
  (method === 'delete' && /(me|devices\/\{id\}|players\/\{externalId\})$/.test(path)) +
  (method === 'delete' && path === '/api/me');

const operations = Object.entries(describeApi(ROUTES).paths)
  .flatMap(([path, methods]) => Object.entries(methods).map(([method, operation]) => ({ path, method, ...operation })))
  .sort((a, b) => turnOf(a) - turnOf(b));

async function useSockets(url, table, watchToken) {
  const [asha, ben] = await Promise.all(table.players.map((player) => listen(player, table.id)));
  const watcher = await openSocket(url, `watch=${watchToken}`);
  await expect(openSocket(url, `match=${table.id}`)).rejects.toThrow('401');
  asha.send({ type: 'aim', seq: 0, placement: 0, pull: null });
  asha.send({ type: 'visibility', visible: false });
  asha.send({ type: 'ping' });
  asha.send({ type: 'signal', to: 1, data: {} });
  await expect.poll(() => ben.heard('signal')).toHaveLength(1);
  await bothShoot(table);
  await expect.poll(() => watcher.heard('action')).toHaveLength(2);
  asha.socket.close();
  watcher.socket.terminate();
  ben.socket.send('not JSON');
  ben.socket.close();
  await Promise.all([asha, ben, watcher].map(({ closed }) => closed));
}

/** New players, matches and competitions each time, so that whatever is kept for each of them shows. */
async function round(url, { pushService, mailServer }, answered) {
  const service = caller(url, SERVICE_KEY);
  const cup = await openContest([url], 2);
  const [asha, ben] = cup.players;
  const { followToken } = (await asha.put(`${cup.path}/follow-link`).expect(200)).body;
  await cup.start();
  const { id, code } = (await asha.post('/api/matches').expect(201)).body;
  await ben.post(`/api/invites/${code}/accept`).expect(200);
  const { watchToken } = (await asha.put(`/api/matches/${id}/watch-link`).expect(200)).body;
  await useSockets(url, { id, players: cup.players }, watchToken);

  const away = await startMatch(url);
  const inbox = pushService.subscribe();
  await away.ben.put('/api/push/subscription', inbox.subscription).expect(204);
  await away.asha.post(`/api/matches/${away.id}/resignation`).expect(200);
  await expect.poll(() => inbox.received.length).toBeGreaterThan(0);
  const address = `${id}@example.test`;
  await away.asha.put('/api/me/email', { address }).expect(202);
  await expect.poll(() => mailServer.inbox(address)).toHaveLength(1);
  await away.asha.put('/api/me/email/confirmation', { code: codeIn(mailServer.inbox(address)[0]) }).expect(200);
  await service.put(`/api/service/players/user-${id}`, { name: 'Hosted' });
  const turn = new URL((await asha.post(`/api/matches/${id}/turn-link`).expect(200)).body.url).pathname;
  for (const page of ['/', turn, `/m/${id}`, `/j/${code}`, '/sw.js', `/api/${id}`])
    await (await fetch(url + page)).text();

  const date = new Date().toISOString().slice(0, 10);
  for (const { method, path, security, requestBody, tags } of operations) {
    const ofCup = /competition|follow/.test(path);
    const values = ofCup ? { id: cup.id, code: cup.code, token: followToken } : { id, code, token: watchToken };
    if (path.includes('/turns/')) values.token = turn.split('/').at(-1);
    const parameters = { ...values, playerId: ben.id, externalId: `user-${id}`, date };
    const address = path.replace(/\{(\w+)\}/g, (_, name) => parameters[name] ?? 1);
    const who = /serviceKey/.test(JSON.stringify(security)) || path === '/metrics' ? service : asha;
    const schema = requestBody?.content['application/json']?.schema;
    // The same bodies each time, until one is taken.
    for (const body of schema ? fc.sample(valuesFor(schema, [ben.id]), { seed: 1, numRuns: 3 }) : [undefined]) {
      const { ok, status } = await who[method](address).type('json').send(JSON.stringify(body));
      expect(status, `${method} ${address}`).toBeLessThan(500);
      if (!ok) continue;
      answered.add(tags[0]);
      break;
    }
  }
}

test('every route, socket, push, mail and webhook, over and over, leaves nothing in memory', {
  timeout: 300_000,
}, async () => {
  const [pushService, receiver, folder] = [await startPushService(), await startReceiver(), scratchFolder()];
  const mailServer = await startMailServer();
  const server = await spawnServer({
    ...embeddedStorage(),
    ...mailServer.env,
    ...{ SERVICE_KEY, METRICS_TOKEN: SERVICE_KEY, WEBHOOK_URL: receiver.url, WEBHOOK_SECRET },
    PUSH_ALLOW_ORIGINS: pushService.origin,
    RATE_LIMITS: 'on',
    NODE_OPTIONS: `--max-old-space-size=${HEAP_MEGABYTES} ${censusFlags(folder)}`,
  });
  onTestFinished(() => server.kill().then(() => Promise.all([pushService.stop(), mailServer.stop(), receiver.stop()])));

  const answered = new Set();
  async function censusAfter(rounds) {
    for (let count = 0; count < rounds; count++) await round(server.url, { pushService, mailServer }, answered);
    return takeCensus(server, folder);
  }
  const [first, second, third] = [
    await censusAfter(WARM_UP_ROUNDS),
    await censusAfter(ROUNDS),
    await censusAfter(ROUNDS),
  ];

  // A cache fills once. A leak grows in both stretches.
  const growthOf = (measure) => Math.min(measure(second) - measure(first), measure(third) - measure(second));
  const leaks = [...third.counts.keys()]
    .map((kind) => ({ kind, growth: growthOf(({ counts }) => counts.get(kind) ?? 0) }))
    .filter(({ kind, growth }) => growth >= (COMMON.test(kind) ? COMMON_SLACK : ROUNDS));
  expect(leaks).toEqual([]);
  expect(growthOf(({ bytes }) => bytes)).toBeLessThan(BYTES_SLACK);
  expect([...answered].sort()).toEqual(Object.keys(ROUTES).sort());
  expect(receiver.deliveries.length).toBeGreaterThan(ROUNDS);
});
