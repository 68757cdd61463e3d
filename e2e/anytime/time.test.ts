import { describe, expect, test } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../api/core/clock.ts';
import { cleanUp } from '../../api/server/clean-up.ts';
import { linkDevice, QUEEN_AND_COVER, startNotifiedMatch, takePushes, useWorld } from '../../harness/anytime.ts';
import { overtakeAt } from '../../harness/overtake.ts';
import { MISS, shoot, signUp, viewOf } from '../../harness/players.ts';

const world = useWorld();
const advance = (milliseconds) => world.server.advance(milliseconds);

async function daysLeft(player, id) {
  return (Date.parse((await viewOf(player, id)).deadline) - world.server.context.clock()) / DAY;
}

test('a live match that nobody came to has a reminder before it can be claimed', async () => {
  const { ashas } = await startNotifiedMatch(world, { pace: 'live' });
  await advance(26 * DAY);
  expect(await takePushes(world, ashas)).toEqual([]);
  await advance(DAY);
  expect(await takePushes(world, ashas)).toEqual([expect.stringContaining('Ben can end your match')]);
});

test('with no time limit there is a reminder after 48 hours, another before the match can be claimed, and never a forfeit', async () => {
  const { id, asha, ashas, bens } = await startNotifiedMatch(world);
  await advance(47 * HOUR);
  expect(await takePushes(world, ashas)).toEqual([]);
  await advance(HOUR);
  expect(await takePushes(world, ashas)).toEqual(['Still your turn: Your match against Ben is waiting.']);
  await advance(24 * DAY);
  expect(await takePushes(world, ashas)).toEqual([]);
  await advance(DAY);
  expect(await takePushes(world, ashas)).toEqual([
    'Time is running out: If you do not play soon, Ben can end your match and win it.',
  ]);
  await advance(100 * DAY);
  expect([...(await takePushes(world, ashas)), ...(await takePushes(world, bens))]).toEqual([]);
  expect(await viewOf(asha, id)).toMatchObject({ status: 'playing', deadline: null });
});

test.for([
  [1, '5 hours'],
  [3, '15 hours'],
  [7, '34 hours'],
  [14, '3 days'],
])(
  'with %i days a turn, a reminder comes at four fifths, then the match ends by itself, once, and both are told',
  async ([turnDays, left]) => {
    const { id, path, asha, ashas, bens } = await startNotifiedMatch(world, { turnDays });
    await advance(0.8 * turnDays * DAY - 5 * MINUTE);
    expect(await takePushes(world, ashas)).toEqual([]);
    await advance(5 * MINUTE);
    expect(await takePushes(world, ashas)).toEqual([
      `Time is running out: You have less than ${left} for your turn against Ben.`,
    ]);
    await advance(0.2 * turnDays * DAY - 5 * MINUTE);
    expect((await viewOf(asha, id)).status).toBe('playing');

    await Promise.all([advance(5 * MINUTE), advance(0), advance(0)]);
    await advance(DAY);
    const uncounted = 'It does not count in anyone’s record, since a side never took a shot.';
    expect(await takePushes(world, ashas)).toEqual([`You lost: You ran out of time. ${uncounted}`]);
    expect(await takePushes(world, bens)).toEqual([`You won: Asha ran out of time. ${uncounted}`]);
    expect((await asha.get(`${path}/record`)).body.actions).toMatchObject([
      { type: 'forfeit', seat: 0, reason: 'time' },
    ]);
    expect((await asha.post(`${path}/shots`, { seq: 0, ...MISS })).status).toBe(409);
  },
);

test('a reminder that is queued is never sent once the player shoots from another device', async () => {
  const { id, asha, ashas } = await startNotifiedMatch(world, { turnDays: 1 });
  ashas.script.push({ status: 503, headers: { 'Retry-After': '600' } });
  await advance(20 * HOUR);
  expect(ashas.attempts).toHaveLength(1);
  await shoot(await linkDevice(asha), id);
  await advance(HOUR);
  expect(ashas.attempts).toHaveLength(1);
});

test('no clock runs while a seat is free, and each turn gets its whole time', async () => {
  const [asha, ben] = await Promise.all(['Asha', 'Ben'].map((name) => signUp(world.server.url, name)));
  const { id, code } = (await asha.post('/api/matches', { turnDays: 3 })).body;
  await shoot(asha, id);
  await advance(20 * DAY);
  await ben.post(`/api/invites/${code}/accept`).expect(200);
  expect(await daysLeft(ben, id)).toBeCloseTo(3);
  await advance(2 * DAY);
  await shoot(ben, id);
  expect(await daysLeft(asha, id)).toBeCloseTo(3);
});

test('a seven-day match with only its break is still there after every clean-up six days later', async () => {
  const { id, asha, ben } = await startNotifiedMatch(world, { turnDays: 7 });
  await shoot(asha, id);
  const { state } = await viewOf(ben, id);
  await advance(6 * DAY);
  await cleanUp(world.server.context);
  expect(await viewOf(ben, id)).toMatchObject({ status: 'playing', waiting: true, state });
  await shoot(ben, id);
});

describe('more time', () => {
  test("is the waiting player's to give, and moves the reminder and the forfeit", async () => {
    const { id, path, asha, ben, ashas } = await startNotifiedMatch(world, { turnDays: 1 });
    expect((await asha.post(`${path}/extensions`).expect(409)).body.code).toBe('not_waiting');
    await advance(12 * HOUR);
    await ben.post(`${path}/extensions`).expect(200);
    expect(await daysLeft(asha, id)).toBeCloseTo(1.5);
    expect(await takePushes(world, ashas)).toEqual([
      'Ben gave you more time: You now have about 36 hours for your turn.',
    ]);
    await advance(DAY);
    expect(await takePushes(world, ashas)).toEqual([]);
    await advance(5 * HOUR);
    expect(await takePushes(world, ashas)).toEqual([expect.stringContaining('less than 7 hours')]);
    await advance(7 * HOUR);
    expect((await viewOf(asha, id)).status).toBe('over');
  });

  test('lasts for the whole turn, and does not pass to the next', async () => {
    const { id, path, asha, ben } = await startNotifiedMatch(world, {
      turnDays: 1,
      position: QUEEN_AND_COVER.position,
    });
    await ben.post(`${path}/extensions`).expect(200);
    await shoot(asha, id, QUEEN_AND_COVER.shots[0]);
    expect(await daysLeft(asha, id)).toBeCloseTo(2);
    await shoot(asha, id);
    expect(await daysLeft(ben, id)).toBeCloseTo(1);
  });

  test('is given once, and is in both answers, when a request is overtaken by its repeat', async () => {
    const { id, path, asha, ben } = await startNotifiedMatch(world, { turnDays: 1 });
    const { held, overtaking } = await overtakeAt(world.server.context.prisma.createRequest, 'findUnique', () =>
      ben.post(`${path}/extensions`).set('Idempotency-Key', 'more').expect(200),
    );
    expect(await daysLeft(asha, id)).toBeCloseTo(2);
    expect(held.body.deadline).toBe(overtaking.body.deadline);
  });

  test('needs a time limit, and has one itself', async () => {
    const [endless, slow] = [await startNotifiedMatch(world), await startNotifiedMatch(world, { turnDays: 14 })];
    expect((await endless.ben.post(`${endless.path}/extensions`).expect(409)).body.code).toBe('no_time_limit');
    await slow.ben.post(`${slow.path}/extensions`).expect(200);
    expect((await slow.ben.post(`${slow.path}/extensions`).expect(409)).body.code).toBe('limit_reached');
  });
});

describe('an invite', () => {
  async function invite() {
    const [asha, ben] = await Promise.all(['Asha', 'Ben'].map((name) => signUp(world.server.url, name)));
    const { id, code } = (await asha.post('/api/matches')).body;
    return {
      id,
      asha,
      accept: () => ben.post(`/api/invites/${code}/accept`),
      cancel: () => asha.post(`/api/matches/${id}/cancellation`),
    };
  }

  test('can be cancelled until somebody takes it', async () => {
    const [unused, taken] = [await invite(), await invite()];
    expect((await unused.cancel().expect(200)).body).toMatchObject({ status: 'cancelled', code: null });
    expect((await unused.accept().expect(409)).body.code).toBe('match_cancelled');
    expect((await unused.asha.get('/api/me')).body).toMatchObject({ waiting: 0, record: { losses: 0 } });
    await taken.accept().expect(200);
    expect((await taken.cancel().expect(409)).body.code).toBe('already_started');
  });

  test('expires after 30 days if unused, and not if used', async () => {
    const [unused, taken] = [await invite(), await invite()];
    await shoot(unused.asha, unused.id);
    await advance(30 * DAY - HOUR);
    await taken.accept().expect(200);
    await advance(HOUR);
    expect((await unused.accept().expect(409)).body.code).toBe('match_cancelled');
    expect((await viewOf(taken.asha, taken.id)).status).toBe('playing');
  });
});
