import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { subscribe } from '../../harness/anytime.ts';
import { MISS, shoot, startMatch, viewOf } from '../../harness/players.ts';
import { startPushService } from '../../harness/push-service.ts';
import { startServer } from '../../harness/server.ts';
import { WEBHOOK_SECRET } from '../../harness/webhook-receiver.ts';

let server, push;
beforeAll(async () => {
  push = await startPushService();
  // Neither takes anything, so every job stays in the outbox to be looked at.
  push.react = () => ({ status: 503 });
  server = await startServer({ PUSH_ALLOW_ORIGINS: push.origin, WEBHOOK_URL: `${push.origin}/none`, WEBHOOK_SECRET });
});
afterAll(async () => {
  await server.stop();
  await push.stop();
});

/** As a new feature would, from outside the folder of matches. */
function listen(listener) {
  const { listeners } = server.context;
  server.context.listeners = [...listeners, listener];
  onTestFinished(() => void Object.assign(server.context, { listeners }));
}

const jobsOf = (id) =>
  server.context.prisma.$queryRaw`SELECT kind::text, payload::text FROM jobs WHERE strpos(payload::text, ${id}) > 0`;

test("a listener is given a match's events in order", async () => {
  const heard = [];
  listen(({ events }) => {
    heard.push(...events);
    return {};
  });
  const { id, asha, ben } = await startMatch(server.url, { turnDays: 1 });
  await shoot(asha, id);
  await asha.post(`/api/matches/${id}/extensions`).expect(200);
  await ben.post(`/api/matches/${id}/resignation`).expect(200);
  expect(heard).toMatchObject([
    { type: 'created', origin: 'invite' },
    { type: 'joined', by: 1 },
    { type: 'started', by: 1 },
    { type: 'turn', by: 0, last: 'shot' },
    { type: 'time' },
    { type: 'ended', by: 1, byHand: true },
  ]);
});

test("if a listener's write fails, neither the change nor any other listener's effect is kept", async () => {
  const { id, asha, ben } = await startMatch(server.url);
  const jobs = await jobsOf(id);
  listen(() => ({ writes: [(transaction) => transaction.$queryRaw`SELECT 1 / 0`] }));
  await ben.post(`/api/matches/${id}/resignation`).expect(500);
  expect((await viewOf(asha, id)).status).toBe('playing');
  expect((await asha.get('/api/me')).body.record.wins).toBe(0);
  expect(await jobsOf(id)).toEqual(jobs);
});

test('a shot that passes the turn queues its push and webhook with no transaction, and they hold no words or names', async () => {
  const { id, asha, ben } = await startMatch(server.url);
  await subscribe(ben, push);
  const query = vi.spyOn(server.database.pool, 'query');
  onTestFinished(() => query.mockRestore());
  await asha.post(`/api/matches/${id}/shots`, { seq: 0, ...MISS }).expect(201);
  // A transaction's statements do not go through the pool's `query`.
  const writes = query.mock.calls.filter(([{ text }]) => /INSERT INTO (actions|jobs)/.test(text));
  expect(writes).toHaveLength(1);

  const jobs = (await jobsOf(id)).filter(({ payload }) => payload.includes('match.turn'));
  expect(jobs.map(({ kind }) => kind).sort()).toEqual(['push', 'webhook']);
  for (const { payload } of jobs) expect(payload).not.toMatch(/title|body|Your turn|Asha|Ben/);
});
