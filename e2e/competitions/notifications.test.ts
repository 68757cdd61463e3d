import { afterAll, expect, test } from 'vitest';
import { DAY, HOUR } from '../../api/core/clock.ts';
import { TRANSLATIONS } from '../../api/core/text/languages.ts';
import { Client, ServiceClient } from '../../client/index.ts';
import { subscribe, takePushes, useWorld } from '../../harness/anytime.ts';
import { SERVICE_KEY, startReceiver, WEBHOOK_SECRET } from '../../harness/webhook-receiver.ts';
import { openContest } from './testing/contest.ts';

const receiver = await startReceiver();
const world = useWorld({
  SERVICE_KEY,
  WEBHOOK_SECRET,
  WEBHOOK_URL: receiver.url,
  PUBLIC_URL: 'https://carrom.example',
});
afterAll(() => receiver.stop());

test('players are told of the start, their fixtures, the date and the champion', async () => {
  const contest = await openContest([world.server.url], 3, { roundDays: 4 });
  const [ashas, bens, chitras] = await Promise.all(contest.players.map((player) => subscribe(player, world.push)));
  const heard = async (inbox) => (await takePushes(world, inbox)).sort();
  await contest.start();
  expect(await heard(ashas)).toEqual(['Club cup: It has started. You will be told when your first match begins.']);
  expect(await heard(bens)).toEqual(['Your turn: Your match against Chitra has started.']);
  expect(await heard(chitras)).toEqual(['Club cup: Round 1: your match against Ben has started.']);

  await world.server.advance(3 * DAY);
  expect(await heard(chitras)).toEqual([
    'Club cup: You have less than 24 hours to finish your match against Ben. After that, whoever has been slower loses.',
  ]);
  expect(await heard(ashas)).toEqual([]);
  await contest.playOut();
  expect(await heard(ashas)).toContain('Club cup: You are the champion!');
  expect(await heard(chitras)).toEqual(['Club cup: Asha is the champion.']);
});

test('a warning that is held back while its round is extended is dropped, and the new date gets its own', async () => {
  const contest = await openContest([world.server.url], 2, { roundDays: 4 });
  const [asha, ben] = contest.players;
  const { rounds } = await contest.start();
  await world.server.advance(3 * DAY - HOUR);
  const inbox = await subscribe(ben, world.push);
  const at = (hours) => new Date(world.server.context.clock().getTime() + hours * HOUR).toISOString().slice(11, 16);
  await ben.patch('/api/me', { timeZone: 'UTC', quietHours: { from: at(-1), to: at(4) } }).expect(200);
  await world.server.advance(2 * HOUR);
  const finishBy = new Date(Date.parse(rounds[0].finishBy) + 7 * DAY).toISOString();
  await asha.patch(`${contest.path}/rounds/1`, { finishBy }).expect(200);
  expect(await takePushes(world, inbox)).toEqual([]);
  await world.server.advance(3 * HOUR);
  const warnings = async () => (await takePushes(world, inbox)).filter((push) => push.includes('less than'));
  expect(await warnings()).toEqual([]);
  await world.server.advance(7 * DAY);
  expect(await warnings()).toEqual([expect.stringContaining('less than 20 hours')]);
});

test('a held result is not announced once it has been taken back, or seen', async () => {
  const contest = await openContest([world.server.url], 2);
  const [asha, ben] = contest.players;
  await contest.start();
  const award = () => asha.put(`${contest.path}/fixtures/1/award`, { winner: ben.id, reason: 'Agreed' }).expect(200);
  const inbox = await subscribe(ben, world.push);
  async function heldThrough(happen: () => Promise<unknown>): Promise<string[]> {
    const at = (hours) => new Date(world.server.context.clock().getTime() + hours * HOUR).toISOString().slice(11, 16);
    await ben.patch('/api/me', { timeZone: 'UTC', quietHours: { from: at(-1), to: at(2) } }).expect(200);
    await happen();
    await world.server.advance(3 * HOUR);
    return takePushes(world, inbox);
  }

  const takenBack = await heldThrough(() => award().then(() => asha.delete(`${contest.path}/fixtures/1/award`)));
  expect(takenBack).toEqual(['Club cup: Round 1: your match against Asha has started.']);
  const [{ matchId }] = await contest.inPlay();
  const seen = await heldThrough(() =>
    award().then(() => ben.post(`/api/matches/${matchId}/seen`, { types: ['cancelled'] })),
  );
  expect(seen).toEqual(['Club cup: You are the champion!']);
});

test.for([60, 20])(
  'a fixture that can be claimed before its date is warned of, in a round of %i days',
  async (roundDays) => {
    const contest = await openContest([world.server.url], 2, { roundDays });
    const [asha] = contest.players;
    const { rounds } = await contest.start();
    await world.server.advance(3 * DAY);
    const finishBy = new Date(Date.parse(rounds[0].finishBy) + 40 * DAY).toISOString();
    await asha.patch(`${contest.path}/rounds/1`, { finishBy }).expect(200);
    const inbox = await subscribe(asha, world.push);
    await world.server.advance(23 * DAY);
    expect(await takePushes(world, inbox)).toEqual([]);
    await world.server.advance(DAY);
    expect(await takePushes(world, inbox)).toEqual([expect.stringContaining('Ben can end your match and win it')]);
  },
);

test("a turn's reminder gives the time to the round's end, if that comes first", async () => {
  const contest = await openContest([world.server.url], 2, { roundDays: 1, match: { turnDays: 14 } });
  const inbox = await subscribe(contest.players[0], world.push);
  await contest.start();
  await world.server.advance(0.81 * DAY);
  expect(await takePushes(world, inbox)).toContain(
    'Time is running out: You have less than 5 hours for your turn against Ben.',
  );
});

test('a push fits whatever the name, and tells of a deleted opponent in its reader’s language', async () => {
  const contest = await openContest([world.server.url], 3, { name: `க${'\u0bcd'.repeat(60)}`.repeat(60) });
  const [asha, ben] = contest.players;
  const { fixtures } = await contest.start();
  await asha.delete('/api/me').expect(204);
  await ben.patch('/api/me', { locale: 'ta' }).expect(200);
  const inbox = await subscribe(ben, world.push);
  await contest.concede(fixtures[0]);
  expect((await takePushes(world, inbox)).join()).toContain(TRANSLATIONS.ta['notification.formerPlayer']);
  expect(Math.max(...inbox.received.map(({ headers }) => headers['content-length']))).toBeLessThanOrEqual(4096);
});

test('a host app runs one by its own ids, and hears of each step', async () => {
  const baseUrl = world.server.url;
  const host = new ServiceClient({ baseUrl, key: SERVICE_KEY });
  for (const user of ['a', 'b', 'c', 'd']) await host.savePlayer(user, user.toUpperCase());
  const terms = { name: 'Office', kind: 'knock-out', players: ['a', 'b'], metadata: { floor: 3 } };
  const { id } = await host.createCompetition(terms, { key: 'office' });
  expect((await host.createCompetition(terms, { key: 'office' })).id).toBe(id);
  for (const user of ['c', 'd']) await host.enterPlayer(id, user);
  await host.withdrawEntrant(id, 'd');
  await host.placeEntrant(id, 'c', { seed: 1 });
  const { entrants, rounds } = await host.startCompetition(id);
  expect(entrants.map(({ externalId }) => externalId)).toEqual(['c', 'a', 'b']);
  await host.extendRound(id, 1, new Date(Date.parse(rounds[0].finishBy) + DAY).toISOString());
  const { fixtures } = await host.awardFixture(id, 1, { winner: 'b', reason: 'A is ill' });
  await new Client({ baseUrl, token: (await host.signIn('c')).token }).resign(fixtures[1].matchId);
  expect(await host.setFollowLink(id, true)).toMatchObject({ status: 'over', followToken: expect.any(String) });
  expect((await host.listCompetitions({ limit: 1 })).competitions).toMatchObject([{ id, winner: { name: 'B' } }]);
  await expect(host.cancelCompetition(id)).rejects.toMatchObject({ code: 'competition_ended' });

  await world.server.advance(0);
  const events = receiver.deliveries
    .map(({ event }) => event)
    .filter(({ data }) => data.competitionId === id && data.player.externalId === 'b');
  expect(
    events
      .map(({ type }) => type.slice('competition.'.length))
      .sort()
      .join(),
  ).toBe('ended,extended,fixture,fixture,result,result,started');
  expect(events.find(({ type }) => type === 'competition.ended').data).toMatchObject({
    winner: entrants[2].id,
    body: 'You are the champion!',
    url: `https://carrom.example/c/${id}`,
    metadata: { floor: 3 },
  });
});
