// What becomes of a host app's events while it is not taking them.
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { DAY, HOUR } from '../../api/core/clock.ts';
import { parseSettings } from '../../api/core/settings.ts';
import { checkWebhook } from '../../cli/doctor/webhook.ts';
import { ServiceClient } from '../../client/index.ts';
import { caller, shoot, startMatch, via } from '../../harness/players.ts';
import { carrom } from '../../harness/process.ts';
import { startServer } from '../../harness/server.ts';
import { embeddedStorage, emptyStorage } from '../../harness/storage.ts';
import { SERVICE_KEY, startReceiver, WEBHOOK_SECRET } from '../../harness/webhook-receiver.ts';

const METRICS_TOKEN = 'a-token-that-is-long-enough-for-the-metrics';

let receiver, hook, server;
beforeEach(async () => {
  receiver = await startReceiver();
  hook = { WEBHOOK_URL: receiver.url, WEBHOOK_SECRET };
});
afterEach(async () => {
  await server.stop();
  await receiver.stop();
  server = null;
});

async function restart(...settings) {
  await server?.stop();
  server = await startServer(Object.assign({ METRICS_TOKEN, SERVICE_KEY }, ...settings));
}

const taken = () => receiver.deliveries.filter(({ taken }) => taken).map(({ event }) => event);
const takenTypes = () =>
  taken()
    .map(({ type, data }) => `${data.seq} ${type}`)
    .sort();
const doctor = async () =>
  (await checkWebhook(parseSettings(server.env))).map(({ level, text }) => `${level} ${text}`).join('\n');
const admin = (...words) => carrom(['admin', ...words], server.env);
const jobCount = () => server.context.prisma.job.count();

async function gauges() {
  const { text } = await caller(server.url, METRICS_TOKEN).get('/metrics').expect(200);
  const [paused, waiting] = ['paused', 'events_waiting'].map((name) => text.match(`\ncarrom_webhook_${name} (.+)`)[1]);
  return { paused: Number(paused), waiting: Number(waiting) };
}

/** The host answers 410 to a match's first event, and then a shot is taken. */
async function pauseBy410() {
  receiver.script.push({ status: 410 });
  const { id, asha } = await startMatch(server.url);
  await server.advance(0);
  await shoot(asha, id);
}

describe('after a 410', () => {
  test('nothing is sent, and every event is kept, shown, and sent once the operator resumes', async () => {
    await restart(await emptyStorage(), hook);
    await pauseBy410();
    await server.advance(HOUR);
    await server.advance(HOUR);
    expect(receiver.deliveries).toHaveLength(1);
    expect(await gauges()).toEqual({ paused: 1, waiting: 2 });
    expect(await doctor()).toMatch(/^fault Paused, since WEBHOOK_URL answered 410. Events waiting: 2,/);

    expect(await admin('resume-webhook')).toMatchObject({ code: 0, stdout: expect.stringContaining('being sent') });
    await server.advance(0);
    expect(takenTypes()).toEqual(['0 match.joined', '0 test', '1 match.turn']);
    expect(receiver.deliveries.filter(({ id }) => id === receiver.deliveries[0].id)).toHaveLength(2);
    expect(await gauges()).toEqual({ paused: 0, waiting: 0 });
  });

  test('a restart resumes', async () => {
    const storage = await emptyStorage();
    await restart(storage, hook);
    await pauseBy410();
    await restart(storage, hook);
    await server.advance(0);
    expect(takenTypes()).toEqual(['0 match.joined', '1 match.turn']);
  });

  test('an event is kept for 30 days, and its end is logged', async () => {
    await restart(await emptyStorage(), hook);
    await pauseBy410();
    await server.advance(29 * DAY);
    const kept = await jobCount();
    await server.advance(2 * DAY);
    expect(kept - (await jobCount())).toBe(2);
    expect(server.logs.filter((line) => line.includes('paused for too long'))).toHaveLength(2);
  });
});

describe('with no WEBHOOK_URL', () => {
  test('a site that never had one queues nothing', async () => {
    await restart(await emptyStorage());
    await server.worker.stop();
    await startMatch(server.url);
    expect(await jobCount()).toBe(0);
    expect(await doctor()).toMatch(/^ok None is set/);
  });

  test('a site that had one keeps old events and new, and sends them when it is back', async () => {
    const storage = embeddedStorage();
    await restart(storage, hook);
    receiver.script.push({ status: 503, headers: { 'Retry-After': '600' } });
    const { id, asha } = await startMatch(server.url);
    await server.advance(0);

    await restart(storage);
    expect(server.logs.join()).toContain('WEBHOOK_URL is not set, so events are kept');
    await shoot(via(asha, server.url), id);
    await server.advance(0);
    expect(await gauges()).toEqual({ paused: 1, waiting: 2 });
    expect(await doctor()).toMatch(/^fault Paused, since this site had a WEBHOOK_URL.*Events waiting: 2,/);

    await restart(storage, hook);
    await server.advance(0);
    expect(takenTypes()).toEqual(['0 match.joined', '1 match.turn']);
  });

  test('the operator can discard them, after which none is kept', async () => {
    const storage = await emptyStorage();
    await restart(storage, hook);
    await restart(storage);
    const { id, asha } = await startMatch(server.url);
    expect(await admin('discard-webhook')).toMatchObject({ code: 1, stderr: expect.stringContaining('to take: 1.') });
    expect(await admin('discard-webhook', '--yes')).toMatchObject({ code: 0, stdout: 'Events deleted: 1.\n' });
    await shoot(asha, id);
    expect(await gauges()).toEqual({ paused: 0, waiting: 0 });
  });

  test('discarding from a shell that lacks it does not stop a server that has it', async () => {
    await restart(await emptyStorage(), hook);
    const { WEBHOOK_URL: _, WEBHOOK_SECRET: __, ...shell } = server.env;
    expect(await carrom(['admin', 'discard-webhook', '--yes'], shell)).toMatchObject({ code: 0 });
    await startMatch(server.url);
    await server.advance(0);
    expect(takenTypes()).toEqual(['0 match.joined']);
  });
});

test('events that wait hold no name or user id, and are sent with those of the moment', async () => {
  await restart(await emptyStorage(), hook);
  await receiver.stop();
  const host = new ServiceClient({ baseUrl: server.url, key: SERVICE_KEY });
  await host.savePlayer('user-asha', 'Asha');
  await host.savePlayer('user-ben', 'Ben');
  const players = ['user-asha', 'user-ben'];
  const [asha, ben] = await Promise.all(
    players.map(async (user) => host.signIn(user).then(({ player, token }) => via({ ...player, token }, server.url))),
  );
  const cup = await host.createCompetition({ name: 'Office', kind: 'knock-out', players, metadata: { floor: 3 } });
  const [{ matchId }] = (await host.startCompetition(cup.id)).fixtures;
  await shoot(asha, matchId);
  await ben.post(`/api/matches/${matchId}/resignation`).expect(200);
  await server.advance(0);
  await host.deletePlayer('user-asha');
  await host.savePlayer('user-ben', 'Bilal');
  const jobs = await server.context.prisma.job.findMany();
  expect(JSON.stringify(jobs)).not.toMatch(/asha|ben|bilal|office/i);

  await receiver.start();
  await server.advance(HOUR);
  expect(taken()).toHaveLength(jobs.length);
  expect(JSON.stringify(taken())).not.toMatch(/asha|Ben/);
  const sentTo = ({ id }, type) => taken().find((event) => event.type === type && event.data.player.id === id).data;
  expect(sentTo(ben, 'match.turn')).toMatchObject({ body: 'Former player missed.', player: { name: 'Bilal' } });
  // The only event with this match's result was for the player who has gone.
  expect(sentTo(asha, 'match.ended')).toMatchObject({
    player: { name: 'Former player', externalId: null, seat: 0 },
    result: { winner: 0, reason: 'resigned' },
    body: 'Bilal resigned.',
    metadata: { floor: 3 },
  });
});

test('an event outlasts its match and its competition', async () => {
  await restart(await emptyStorage(), hook);
  await receiver.stop();
  const host = new ServiceClient({ baseUrl: server.url, key: SERVICE_KEY });
  for (const user of ['a', 'b']) await host.savePlayer(user, user.toUpperCase());
  await host.startCompetition((await host.createCompetition({ name: 'Cup', kind: 'league', players: ['a', 'b'] })).id);
  // Or a first try that is still under way could reach the receiver with the old names.
  await server.advance(0);
  await server.context.prisma.competition.deleteMany();
  await server.context.prisma.match.deleteMany();
  await receiver.start();
  await server.advance(HOUR);
  const words = taken().map(({ data }) => `${data.title}: ${data.body}`);
  expect(words).toContainEqual(expect.stringMatching(/^Your turn: Your match against [AB] has started/));
  expect(words).toContain('A past competition: Round 1: your match against A has started.');
});
