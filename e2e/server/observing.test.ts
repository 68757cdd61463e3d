import { afterAll, beforeAll, expect, test } from 'vitest';
import { caller, MISS, shoot, startMatch } from '../../harness/players.ts';
import { startPushService } from '../../harness/push-service.ts';
import { startServer } from '../../harness/server.ts';
import { listen, openSocket } from '../../harness/sockets.ts';

const METRICS_TOKEN = 'metrics-token-'.repeat(3);
const SERVICE_KEY = 'service-key-'.repeat(3);

let pushService;
let server;
beforeAll(async () => {
  pushService = await startPushService();
  server = await startServer({ METRICS_TOKEN, SERVICE_KEY, PUSH_ALLOW_ORIGINS: pushService.origin });
});
afterAll(async () => {
  await server.stop();
  await pushService.stop();
});

async function readMetrics() {
  const { text } = await caller(server.url, METRICS_TOKEN).get('/metrics').expect(200);
  return Object.fromEntries([...text.matchAll(/^(\w\S*) (\S+)$/gm)].map(([, name, value]) => [name, Number(value)]));
}

test('metrics count shots, latency, mismatches, pushes, the outbox and sockets', async () => {
  const { id, asha, ben } = await startMatch(server.url);
  const inbox = pushService.subscribe();
  inbox.script.push({ status: 503, headers: { 'Retry-After': '600' } });
  await ben.put('/api/push/subscription', inbox.subscription).expect(204);
  await listen(asha, id);
  await shoot(asha, id);
  await asha.post(`/api/matches/${id}/mismatches`, { seq: 1, hash: 'other' }).expect(204);
  await server.advance(0);
  await server.advance(100_000);

  const metrics = await readMetrics();
  expect(metrics).toMatchObject({
    'carrom_actions_total{type="shot"}': 1,
    'carrom_request_seconds_count{route="shoot",status="201"}': 1,
    carrom_hash_mismatches_total: 1,
    'carrom_jobs_total{kind="push",result="failed"}': 1,
    carrom_sockets: 1,
  });
  expect(metrics.carrom_outbox_age_seconds).toBeGreaterThanOrEqual(100);
  expect(metrics.process_resident_memory_bytes).toBeGreaterThan(0);

  await server.advance(600_000);
  expect(await readMetrics()).toMatchObject({
    'carrom_jobs_total{kind="push",result="sent"}': 1,
    carrom_outbox_age_seconds: 0,
  });
});

test('metrics are hidden from everyone else, and from all when no token is set', async () => {
  for (const token of [undefined, SERVICE_KEY]) await caller(server.url, token).get('/metrics').expect(404);
  const plain = await startServer();
  await caller(plain.url, 'undefined').get('/metrics').expect(404);
  await plain.stop();
});

test('the log is JSON, ties a failure to its request, and holds no secret or name', async () => {
  const { prisma } = server.context;
  const { id, code, asha, ben } = await startMatch(server.url);
  const inbox = pushService.subscribe();
  inbox.script.push({ status: 400 });
  await ben.put('/api/push/subscription', inbox.subscription).expect(204);
  const link = (await asha.post('/api/me/link-codes').expect(201)).body.code;
  const { ticket } = (await asha.post('/api/tickets').expect(201)).body;
  await openSocket(server.url, `match=${id}&ticket=${ticket}`);
  await fetch(`${server.url}/join/${code}`, { headers: { Cookie: `carrom_session=${asha.token}` } });
  await shoot(asha, id);
  await server.advance(0);

  // The database's own errors quote the row that it refused.
  await prisma.$executeRaw`ALTER TABLE push_subscriptions ADD CONSTRAINT refuse CHECK (false) NOT VALID`;
  await prisma.$executeRaw`ALTER TABLE actions ADD CONSTRAINT refuse CHECK (false) NOT VALID`;
  await asha.put('/api/push/subscription', inbox.subscription).expect(500);
  const failed = await ben.post(`/api/matches/${id}/shots`, { seq: 1, ...MISS }).expect(500);

  const about = () =>
    server.logs.map((line) => JSON.parse(line)).filter(({ requestId }) => requestId === failed.headers['request-id']);
  await expect.poll(about).toMatchObject([
    { msg: 'request failed', err: { message: expect.stringContaining('refuse') } },
    { msg: 'request', route: 'shoot', status: 500 },
  ]);
  const { endpoint, keys } = inbox.subscription;
  const { privateKey } = (await prisma.secret.findUnique({ where: { name: 'vapid' } })).value;
  const secrets = [
    asha.token,
    ben.token,
    code,
    link,
    ticket,
    endpoint,
    keys.auth,
    privateKey,
    METRICS_TOKEN,
    SERVICE_KEY,
    'Asha',
  ];
  expect(secrets.filter((secret) => server.logs.join('').includes(secret))).toEqual([]);
  expect(secrets).not.toContain(undefined);
});
