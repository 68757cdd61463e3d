import { describe, expect, test } from 'vitest';
import { HOUR, MINUTE, SECOND } from '../../api/core/clock.ts';
import {
  LAST_COIN,
  linkDevice,
  QUEEN_AND_COVER,
  startNotifiedMatch,
  subscribe,
  takePushes,
  useWorld,
} from '../../harness/anytime.ts';
import { shoot, signUp } from '../../harness/players.ts';
import { listen } from '../../harness/sockets.ts';
import { LESSONS } from '../../web/solo/learn/lessons.ts';

const world = useWorld();

describe('your turn', () => {
  test('is sent once for a turn of three shots to a subscription registered twice, and says what happened', async () => {
    const { id, asha, ben, ashas, bens } = await startNotifiedMatch(world, { position: QUEEN_AND_COVER.position });
    await ben.put('/api/push/subscription', bens.subscription).expect(204);
    for (const shot of QUEEN_AND_COVER.shots) await shoot(asha, id, shot);
    expect(await takePushes(world, bens)).toEqual([]);

    await shoot(asha, id);
    expect(await takePushes(world, bens)).toEqual(['Your turn: Asha pocketed one and covered the queen.']);
    expect(await takePushes(world, ashas)).toEqual([]);

    await shoot(ben, id);
    expect(await takePushes(world, ashas)).toEqual(['Your turn: Ben missed.']);
  });

  test.for([
    ['missed', undefined, [undefined]],
    // Too gently to pocket anything, however the rack is turned.
    ['broke', undefined, [{ placement: 0, angle: 0, power: 1500 }]],
    ['fouled', LESSONS.foul.position, LESSONS.foul.shots],
    ['did not cover the queen', QUEEN_AND_COVER.position, [QUEEN_AND_COVER.shots[0], undefined]],
    ['pocketed one and won the board', LAST_COIN.position, LAST_COIN.shots],
  ])('says "Asha %s"', async ([deed, position, shots]) => {
    const { id, asha, bens } = await startNotifiedMatch(world, { position });
    for (const shot of shots) await shoot(asha, id, shot);
    expect(await takePushes(world, bens)).toEqual([`Your turn: Asha ${deed}.`]);
  });

  test('keeps a right-to-left name from turning the sentence round', async () => {
    const { id, asha, bens } = await startNotifiedMatch(world);
    await asha.patch('/api/me', { name: 'عائشة' }).expect(200);
    await shoot(asha, id);
    expect(await takePushes(world, bens)).toEqual(['Your turn: \u2068عائشة\u2069 missed.']);
  });

  test('goes to every device, leads to the board, and carries the number of matches waiting', async () => {
    const { id, asha, ben, bens } = await startNotifiedMatch(world);
    const tablet = await subscribe(await linkDevice(ben), world.push);
    await ben.post('/api/matches').expect(201);
    await shoot(asha, id);
    await world.server.advance(0);
    for (const { received } of [bens, tablet]) {
      expect(received.map(({ message }) => message)).toMatchObject([
        {
          web_push: 8030,
          app_badge: 2,
          notification: { tag: id, navigate: `${world.server.url}/m/${id}`, app_badge: 2 },
        },
      ]);
    }
  });
});

describe('the other kinds', () => {
  test('the host hears that a friend joined', async () => {
    const [asha, ben] = await Promise.all(['Asha', 'Ben'].map((name) => signUp(world.server.url, name)));
    const ashas = await subscribe(asha, world.push);
    for (const [broken, expected] of [
      [false, 'Ben joined: It is your turn.'],
      [true, 'Ben joined: Ben is next to shoot.'],
    ]) {
      const { id, code } = (await asha.post('/api/matches')).body;
      if (broken) await shoot(asha, id);
      await ben.post(`/api/invites/${code}/accept`).expect(200);
      await ben.post(`/api/invites/${code}/accept`).expect(200);
      expect(await takePushes(world, ashas)).toEqual([expected]);
    }
  });

  test('the loser hears of the end, then of a rematch and a challenge', async () => {
    const { id, path, asha, ben, ashas, bens } = await startNotifiedMatch(world, {
      format: 'one-board',
      position: LAST_COIN.position,
    });
    await shoot(asha, id, LAST_COIN.shots[0]);
    expect(await takePushes(world, bens)).toEqual([
      'You lost: A match from a set board does not count in anyone’s record.',
    ]);
    await asha.post(`${path}/rematch`).expect(200);
    expect(await takePushes(world, bens)).toEqual(['Asha wants a rematch: Open the match to accept.']);
    await asha.post('/api/matches', { opponent: ben.id }).expect(201);
    expect(await takePushes(world, bens)).toEqual(['Asha challenges you: Open the match to accept.']);
    expect(await takePushes(world, ashas)).toEqual([]);
  });

  test('a resignation is told to the winner alone, and clears the badge', async () => {
    const { path, ben, ashas, bens } = await startNotifiedMatch(world);
    await ben.post(`${path}/resignation`).expect(200);
    expect(await takePushes(world, ashas)).toEqual(['You won: Ben resigned.']);
    expect(ashas.attempts[0].message.app_badge).toBe(0);
    expect(await takePushes(world, bens)).toEqual([]);
  });

  test('the waiting player may nudge once a turn', async () => {
    const { id, path, asha, ben, ashas, bens } = await startNotifiedMatch(world);
    expect((await asha.post(`${path}/nudge`).expect(409)).body.code).toBe('not_waiting');
    await ben.post(`${path}/nudge`).expect(200);
    expect((await ben.post(`${path}/nudge`).expect(409)).body.code).toBe('already_nudged');
    expect(await takePushes(world, ashas)).toEqual(['Ben nudged you: It is your turn.']);

    await shoot(asha, id);
    await asha.post(`${path}/nudge`).expect(200);
    expect(await takePushes(world, bens)).toContain('Asha nudged you: It is your turn.');
  });

  test('a test goes to the one device that asked, and only if it is subscribed', async () => {
    const { ben, bens } = await startNotifiedMatch(world);
    const tablet = await linkDevice(ben);
    expect((await tablet.post('/api/push/check').expect(409)).body.code).toBe('not_subscribed');
    const tablets = await subscribe(tablet, world.push);
    await tablet.post('/api/push/check').expect(200);
    expect(await takePushes(world, tablets)).toEqual(['Notifications work: This is how you will hear of your turn.']);
    expect(await takePushes(world, bens)).toEqual([]);
  });
});

describe('whether to send', () => {
  /** Quiet hours that began an hour ago and end in two, by the clock in Kolkata. */
  function quietNow() {
    const inKolkata = (offset) =>
      new Date(+world.server.context.clock() + offset + 5.5 * HOUR).toISOString().slice(11, 16);
    return { timeZone: 'Asia/Kolkata', quietHours: { from: inKolkata(-HOUR), to: inKolkata(2 * HOUR) } };
  }

  test('a kind that is switched off is not sent, and the others are', async () => {
    const { id, path, asha, ben, bens } = await startNotifiedMatch(world);
    await ben.patch('/api/me', { muted: ['turn'] }).expect(200);
    await shoot(asha, id);
    await asha.post(`${path}/nudge`).expect(200);
    expect(await takePushes(world, bens)).toEqual(['Asha nudged you: It is your turn.']);
  });

  test("quiet hours hold it until they end in the player's time zone, but do not hold a test", async () => {
    const { id, asha, ben, bens } = await startNotifiedMatch(world);
    await ben.patch('/api/me', quietNow()).expect(200);
    await shoot(asha, id);
    await ben.post('/api/push/check').expect(200);
    await world.server.advance(110 * MINUTE);
    expect(await takePushes(world, bens)).toEqual([expect.stringMatching(/^Notifications work/)]);
    await world.server.advance(11 * MINUTE);
    expect(await takePushes(world, bens)).toEqual(['Your turn: Asha missed.']);
  });

  test('a host who has muted "A friend joins" still hears of their first turn, and only of that', async () => {
    const [asha, ben] = await Promise.all(['Asha', 'Ben'].map((name) => signUp(world.server.url, name)));
    const ashas = await subscribe(asha, world.push);
    await asha.patch('/api/me', { muted: ['joined'] }).expect(200);
    for (const seat of [0, 1]) {
      const { code } = (await asha.post('/api/matches', { seat })).body;
      await ben.post(`/api/invites/${code}/accept`).expect(200);
    }
    expect(await takePushes(world, ashas)).toEqual(['Your turn: Your match against Ben has started.']);
  });

  test('a turn and a nudge that were held come as one alert', async () => {
    const { id, path, asha, ben, bens } = await startNotifiedMatch(world);
    await ben.patch('/api/me', quietNow()).expect(200);
    await shoot(asha, id);
    await world.server.advance(10 * MINUTE);
    await asha.post(`${path}/nudge`).expect(200);
    expect(await takePushes(world, bens)).toEqual([]);
    await world.server.advance(3 * HOUR);
    expect(await takePushes(world, bens)).toEqual(['Asha nudged you: It is your turn.']);
  });

  test('more time that was held gives what is left when it comes', async () => {
    const { path, asha, ben, ashas } = await startNotifiedMatch(world, { turnDays: 3 });
    await asha.patch('/api/me', quietNow()).expect(200);
    // The last of these raises no alert of its own.
    for (const _ of [1, 2, 3, 4]) await ben.post(`${path}/extensions`).expect(200);
    expect(await takePushes(world, ashas)).toEqual([]);
    await world.server.advance(3 * HOUR);
    expect(await takePushes(world, ashas)).toEqual([
      'Ben gave you more time: You now have about 14 days for your turn.',
    ]);
  });

  test('a result that has been seen is not announced', async () => {
    const { path, asha, ben, ashas } = await startNotifiedMatch(world);
    await asha.patch('/api/me', quietNow()).expect(200);
    await ben.post(`${path}/resignation`).expect(200);
    await asha.post(`${path}/seen`, { types: ['ended'] }).expect(200);
    await world.server.advance(3 * HOUR);
    expect(await takePushes(world, ashas)).toEqual([]);
  });

  /** Ben's reminder comes with 4.8 hours left, in quiet hours that he has set too late for it to come before them. */
  async function remindInQuietHours(quietForMs) {
    const { id, asha, ben, bens } = await startNotifiedMatch(world, { turnDays: 1 });
    await shoot(asha, id);
    await takePushes(world, bens);
    await world.server.advance(19 * HOUR);
    const inUtc = (offset) => new Date(+world.server.context.clock() + offset).toISOString().slice(11, 16);
    await ben
      .patch('/api/me', { timeZone: 'UTC', quietHours: { from: inUtc(-HOUR), to: inUtc(quietForMs) } })
      .expect(200);
    await world.server.advance(15 * MINUTE);
    return bens;
  }

  test('a reminder comes through quiet hours that would end only minutes before the forfeit', async () => {
    const bens = await remindInQuietHours(5 * HOUR - 5 * MINUTE);
    expect(await takePushes(world, bens)).toEqual([expect.stringContaining('less than 5 hours')]);
  });

  test('a reminder that quiet hours held gives the time that is left when it comes', async () => {
    const bens = await remindInQuietHours(3.5 * HOUR);
    expect(await takePushes(world, bens)).toEqual([]);
    await world.server.advance(3.5 * HOUR);
    expect(await takePushes(world, bens)).toEqual([expect.stringContaining('less than 2 hours')]);
  });

  test('what quiet hours held is dropped if the turn has moved on, even if it has come round again', async () => {
    const { id, asha, ben, bens } = await startNotifiedMatch(world);
    await ben.patch('/api/me', quietNow()).expect(200);
    for (const player of [asha, ben, asha]) await shoot(player, id);
    await world.server.advance(3 * HOUR);
    expect(await takePushes(world, bens)).toEqual(['Your turn: Asha missed.']);
  });

  test('it waits while the match is in view, and goes when the player looks away', async () => {
    const { id, asha, ben, bens } = await startNotifiedMatch(world);
    const board = await listen(ben, id);
    await shoot(asha, id);
    await world.server.advance(30 * SECOND);
    expect(await takePushes(world, bens)).toEqual([]);

    board.send({ type: 'visibility', visible: false });
    await expect
      .poll(() => world.server.context.prisma.presence.count({ where: { matchId: id, visible: true } }))
      .toBe(0);
    await world.server.advance(10 * SECOND);
    expect(await takePushes(world, bens)).toEqual(['Your turn: Asha missed.']);
    board.socket.close();
  });

  test('a phone left on the table with the match in view still gets it', async () => {
    const { id, asha, ben, bens } = await startNotifiedMatch(world);
    const board = await listen(ben, id);
    await shoot(asha, id);
    expect(await takePushes(world, bens)).toEqual([]);
    await world.server.advance(3 * MINUTE);
    expect(await takePushes(world, bens)).toEqual(['Your turn: Asha missed.']);
    board.socket.close();
  });

  test.for([{ muted: ['everything'] }, { timeZone: 'Mars/Olympus' }, { quietHours: { from: '24:00', to: '7' } }])(
    'the preference %j is refused',
    async (change) => {
      const asha = await signUp(world.server.url, 'Asha');
      expect((await asha.patch('/api/me', change).expect(400)).body.detail).toContain(Object.keys(change)[0]);
    },
  );
});
