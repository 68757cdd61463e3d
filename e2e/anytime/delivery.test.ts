import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { DAY, HOUR, MINUTE, SECOND } from '../../api/core/clock.ts';
import { linkDevice, startNotifiedMatch, subscribe, takePushes, useWorld } from '../../harness/anytime.ts';
import { shoot, signUp, startMatch } from '../../harness/players.ts';
import { spawnServer } from '../../harness/process.ts';
import { startPushService } from '../../harness/push-service.ts';
import { startServer } from '../../harness/server.ts';
import { emptyStorage } from '../../harness/storage.ts';

const world = useWorld();
const MISSED = ['Your turn: Asha missed.'];

const heldEndpoint = async (player) => (await player.get('/api/push/subscription').expect(200)).body.endpoint;

/** Asha has broken, and the push service has met Ben's "your turn" with the first of these answers. */
async function afterAnswers(...script) {
  const table = await startNotifiedMatch(world);
  table.bens.script.push(...script);
  await shoot(table.asha, table.id);
  await world.server.advance(0);
  return table;
}

test('each push is urgent, kept for a week and has its match as topic, and all share one token', async () => {
  const tables = [await afterAnswers(), await afterAnswers()];
  await shoot(tables[0].ben, tables[0].id);
  await world.server.advance(0);
  const [first, reply, other] = [tables[0].bens, tables[0].ashas, tables[1].bens].map(({ received }) => received[0]);

  expect(first.headers).toMatchObject({
    urgency: 'high',
    ttl: '604800',
    topic: expect.stringMatching(/^[\w-]{1,32}$/),
  });
  // Or an iPhone would not wake the service worker, which closes the match's last one.
  expect(first.message).toMatchObject({ mutable: true, notification: { mutable: true } });
  expect(reply.headers.topic).toBe(first.headers.topic);
  expect(other.headers.topic).not.toBe(first.headers.topic);
  expect(other.headers.authorization).toBe(first.headers.authorization);
  expect(first.vapid.key).toBe((await tables[0].ben.get('/api/push/key')).body.publicKey);
});

test.for([
  ['https://carrom.example', 'https://carrom.example'],
  ['https://localhost:8443', 'mailto:carrom@example.com'],
])('a device that knows the server as %s is linked there, and the subject is %s', async ([origin, subject]) => {
  const asha = await signUp(world.server.url, 'Asha');
  const inbox = world.push.subscribe();
  await asha
    .put('/api/push/subscription', inbox.subscription)
    .set({ Host: new URL(origin).host, Origin: origin })
    .expect(204);
  await asha.post('/api/push/check').expect(200);
  await world.server.advance(0);
  expect(inbox.received).toMatchObject([
    { vapid: { sub: subject }, message: { notification: { navigate: `${origin}/settings` } } },
  ]);
});

describe("the push service's answer", () => {
  test.for([406, 408, 429, 500, 503])('%i is retried', async (status) => {
    const { bens } = await afterAnswers({ status });
    await world.server.advance(2 * SECOND);
    expect(await takePushes(world, bens)).toEqual(MISSED);
    expect(bens.attempts).toHaveLength(2);
  });

  test('none in ten seconds is retried', async () => {
    const { id, asha, bens } = await startNotifiedMatch(world);
    const timer = new AbortController();
    const timeout = vi.spyOn(AbortSignal, 'timeout').mockReturnValue(timer.signal);
    onTestFinished(() => timeout.mockRestore());
    bens.script.push('hang');
    await shoot(asha, id);
    await expect.poll(() => bens.attempts).toHaveLength(1);
    expect(timeout).toHaveBeenCalledWith(10 * SECOND);
    timeout.mockRestore();
    timer.abort();
    await world.server.advance(0);
    await world.server.advance(2 * SECOND);
    expect(await takePushes(world, bens)).toEqual(MISSED);
  });

  test('the pause between retries grows, and they stop after a week', async () => {
    const { ben, bens } = await afterAnswers(...Array(100).fill({ status: 500 }));
    await ben.patch('/api/me', { muted: ['reminder'] });
    for (let hour = 0; hour < 9; hour++) await world.server.advance(HOUR);
    const soFar = bens.attempts.length;
    await world.server.advance(5 * MINUTE);
    expect(bens.attempts).toHaveLength(soFar);

    await world.server.advance(7 * DAY);
    await world.server.advance(DAY);
    expect(bens.attempts).toHaveLength(soFar + 1);
    expect(await heldEndpoint(ben)).toBe(bens.subscription.endpoint);
  });

  test.for([
    ['seconds', () => '3600'],
    ['a date', () => new Date(Date.now() + HOUR).toUTCString()],
  ])('Retry-After as %s is honoured', async ([, header]) => {
    const { bens } = await afterAnswers({ status: 429, headers: { 'Retry-After': header() } });
    await world.server.advance(55 * MINUTE);
    expect(bens.attempts).toHaveLength(1);
    await world.server.advance(6 * MINUTE);
    expect(await takePushes(world, bens)).toEqual(MISSED);
  });

  test.for([404, 410])('%i ends the subscription, which the page can find out', async (status) => {
    const { ben, bens } = await afterAnswers({ status });
    await world.server.advance(HOUR);
    expect(bens.attempts).toHaveLength(1);
    expect(await heldEndpoint(ben)).toBeNull();
  });

  test.for([400, 401, 403, 413, 302, 307])(
    '%i is not retried or followed, and keeps the subscription',
    async (status) => {
      const elsewhere = world.push.subscribe();
      const body = `BadJwtToken\n${'x'.repeat(100_000)}`;
      const { ben, bens } = await afterAnswers({
        status,
        body,
        headers: { Location: elsewhere.subscription.endpoint },
      });
      await world.server.advance(HOUR);
      expect(bens.attempts).toHaveLength(1);
      const logged = JSON.parse(world.server.logs.findLast((line) => line.includes('delivery failed')));
      expect(logged).toMatchObject({ status, reason: body.slice(0, 300) });
      expect(await heldEndpoint(ben)).toBe(bens.subscription.endpoint);
    },
  );

  test('a retry is dropped once the player has shot, or the device has signed out', async () => {
    const busy = { status: 503, headers: { 'Retry-After': '600' } };
    const [shot, left] = [await afterAnswers(busy), await afterAnswers(busy)];
    await shoot(shot.ben, shot.id);
    const [{ id }] = (await left.ben.get('/api/me/devices')).body.devices;
    await left.ben.delete(`/api/me/devices/${id}`).expect(204);
    await world.server.advance(HOUR);
    expect([shot.bens.attempts.length, left.bens.attempts.length]).toEqual([1, 1]);
  });
});

describe('a subscription', () => {
  // These players never have a match, so nothing is ever sent to what they subscribe.
  test.for([
    'https://fcm.googleapis.com/fcm/send/a',
    'https://jmt17.google.com:443/fcm/send/a',
    'https://updates.push.services.mozilla.com/wpush/v2/a',
    'https://web.push.apple.com/a',
    'https://wns2-par02p.notify.windows.com/w/?token=a',
  ])('at %s is accepted', async (endpoint) => {
    const asha = await signUp(world.server.url, 'Asha');
    await asha.put('/api/push/subscription', { ...world.push.subscribe().subscription, endpoint }).expect(204);
    await asha.delete('/api/push/subscription').expect(204);
    expect(await heldEndpoint(asha)).toBeNull();
  });

  test('anywhere else is refused, and leaves the one that the device had', async () => {
    const asha = await signUp(world.server.url, 'Asha');
    const { subscription } = await subscribe(asha, world.push);
    for (const endpoint of [
      `${world.server.url}/healthz`,
      subscription.endpoint.replace('http:', 'https:'),
      subscription.endpoint.replace('//', '//user:secret@'),
      'https://push.example/a',
      'not an address',
    ]) {
      const { body } = await asha.put('/api/push/subscription', { ...subscription, endpoint });
      expect(body.code, endpoint).toBe('endpoint_refused');
    }
    expect(await heldEndpoint(asha)).toBe(subscription.endpoint);
  });

  test('needs real keys, in either kind of base64', async () => {
    const asha = await signUp(world.server.url, 'Asha');
    const inbox = world.push.subscribe();
    const { endpoint, keys } = inbox.subscription;
    const put = (changed) => asha.put('/api/push/subscription', { endpoint, keys: { ...keys, ...changed } });
    await put({ p256dh: Buffer.alloc(65, 4).toString('base64url') }).expect(400);
    await put({ auth: 'c2hvcnQ' }).expect(400);

    const padded = (key) => Buffer.from(key, 'base64url').toString('base64');
    await put({ p256dh: padded(keys.p256dh), auth: padded(keys.auth) }).expect(204);
    await asha.post('/api/push/check').expect(200);
    expect(await takePushes(world, inbox)).toHaveLength(1);
  });

  test('moves with the browser to whoever signs in there', async () => {
    const { id, asha, ben, bens } = await startNotifiedMatch(world);
    await (await linkDevice(asha)).put('/api/push/subscription', bens.subscription).expect(204);
    await shoot(asha, id);
    expect(await takePushes(world, bens)).toEqual([]);
    expect(await heldEndpoint(ben)).toBeNull();
  });
});

test('a hung service holds up no shot and no other service', async () => {
  const hung = await startPushService();
  const server = await startServer({ PUSH_ALLOW_ORIGINS: `${hung.origin},${world.push.origin}` });
  onTestFinished(() => hung.stop().then(server.stop));
  hung.react = () => 'hang';

  const unlucky = await startMatch(server.url);
  const stuck = await subscribe(unlucky.ben, hung);
  await shoot(unlucky.asha, unlucky.id);
  const { id: _, ...job } = await server.context.prisma.job.findFirstOrThrow();
  // More than the worker runs at once, and all ahead of the next one.
  await server.context.prisma.job.createMany({ data: Array(600).fill({ ...job, runAt: job.createdAt }) });

  const { id, asha, bens } = await startNotifiedMatch({ server, push: world.push });
  await shoot(asha, id);
  await expect.poll(() => bens.received).toHaveLength(1);
  expect(stuck.attempts.length).toBeGreaterThan(0);
  expect(stuck.attempts.length).toBeLessThan(300);
  await server.context.prisma.job.deleteMany();
});

test('a push that is owed at a kill -9 goes out from the next server, under the same key', async () => {
  const env = { ...(await emptyStorage()), PUSH_ALLOW_ORIGINS: world.push.origin };
  const doomed = await spawnServer(env);
  const { id, asha, ben } = await startMatch(doomed.url);
  const bens = await subscribe(ben, world.push);
  bens.script.push('hang');
  await shoot(asha, id);
  await expect.poll(() => bens.attempts).toHaveLength(1);
  await doomed.kill();

  const server = await startServer(env);
  onTestFinished(server.stop);
  await server.advance(MINUTE);
  expect(await takePushes({ server }, bens)).toEqual(MISSED);
  expect(bens.attempts[1].vapid.key).toBe(bens.attempts[0].vapid.key);
});
