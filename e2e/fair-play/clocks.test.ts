// Nobody loses without having had a chance to play, and every match has a fair way out.
import { describe, expect, onTestFinished, test } from 'vitest';
import WebSocket from 'ws';
import { DAY, HOUR, MINUTE } from '../../api/core/clock.ts';
import { Client } from '../../client/index.ts';
import { startNotifiedMatch, subscribe, takePushes, useWorld } from '../../harness/anytime.ts';
import { bothShoot, codeOf, shoot, signUp, startMatch, startQuickMatch, viewOf } from '../../harness/players.ts';
import { listen, openSocket } from '../../harness/sockets.ts';
import { LAST_COIN } from '../../web/testing/positions.ts';
import { gather } from '../live/testing/nodes.ts';

const world = useWorld();
const advance = (milliseconds) => world.server.advance(milliseconds);
const now = () => world.server.context.clock().getTime();
const newPlayers = (...names) => Promise.all(names.map((name) => signUp(world.server.url, name)));
const profileOf = async (player) => (await player.get('/api/me').expect(200)).body;
const offer = (player, id, kind, step) => player.post(`/api/matches/${id}/offers`, { kind, step });
const daysLeft = async (player, id) => (Date.parse((await viewOf(player, id)).deadline) - now()) / DAY;
const awayFor = (player, days) => player.put('/api/me/away', { until: new Date(now() + days * DAY).toISOString() });

describe('the shot clock', () => {
  test('waits for a host who went to send the invite, tells them once a visit, and starts when both are there', async () => {
    const [asha, ben] = await newPlayers('Asha', 'Ben');
    const { id, code } = (await asha.post('/api/matches', { pace: 'live' }).expect(201)).body;
    const host = await listen(asha, id);
    host.send({ type: 'visibility', visible: false });
    await expect.poll(() => host.heard('presence').at(-1)?.present).toEqual([]);
    await ben.post(`/api/invites/${code}/accept`).expect(200);
    const ashas = await subscribe(asha, world.push);
    await listen(ben, id);
    for (let polls = 0; polls < 3; polls++) await ben.post(`/api/matches/${id}/presence`, {}).expect(200);
    expect(await takePushes(world, ashas)).toEqual([
      'Ben is waiting for you: The clock starts once you are all at the board.',
    ]);

    // A tab in the background that connects again has not come to the board.
    await openSocket(asha.url, `match=${id}&hidden=true`, { Authorization: `Bearer ${asha.token}` });
    await advance(HOUR);
    expect(await viewOf(asha, id)).toMatchObject({
      deadline: null,
      state: { seq: 0 },
      notes: [{ type: 'awaited', by: 1 }],
    });

    await advance(HOUR);
    await ben.post(`/api/matches/${id}/presence`, {}).expect(200);
    expect(await takePushes(world, ashas)).toEqual([expect.stringMatching(/^Ben is waiting for you/)]);

    host.send({ type: 'visibility', visible: true });
    await expect.poll(() => viewOf(asha, id)).toMatchObject({ deadline: expect.any(String), notes: [] });
  });

  test('is not started by two who come and shoot at different times, and leaving before that costs nothing', async () => {
    const table = await startMatch(world.server.url, { pace: 'live' });
    await bothShoot(table);
    expect((await viewOf(table.asha, table.id)).deadline).toBeNull();

    const { id, path, ben, ashas } = await startNotifiedMatch(world, { pace: 'live' });
    await ben.post(`${path}/resignation`, { reason: 'left', outcome: 'cancels' }).expect(200);
    expect(await viewOf(ben, id)).toMatchObject({ status: 'cancelled', cancellation: { reason: 'left', by: 1 } });
    expect(await takePushes(world, ashas)).toEqual(['This match is off: Ben left before it began.']);
  });

  test('starts as a challenge is accepted with both looking on, but not if the challenger has gone', async () => {
    const { asha, ben } = await startMatch(world.server.url);
    const challenge = async () =>
      (await asha.post('/api/matches', { pace: 'live', opponent: ben.id }).expect(201)).body.id;
    const [watched, left] = [await challenge(), await challenge()];
    const [, [gone]] = [
      await gather({ id: watched, players: [asha, ben] }),
      await gather({ id: left, players: [asha, ben] }),
    ];
    gone.socket.close();
    await gone.closed;
    for (const id of [watched, left]) await ben.post(`/api/matches/${id}/acceptance`).expect(200);
    await expect.poll(() => viewOf(asha, watched)).toMatchObject({ deadline: expect.any(String) });
    await expect.poll(() => viewOf(asha, left)).toMatchObject({ deadline: null, notes: [{ type: 'awaited' }] });
  });

  test('in doubles waits for the fourth, who is told', async () => {
    const players = await newPlayers('Asha', 'Ben', 'Cai', 'Dev');
    const { id, code } = (await players[0].post('/api/matches', { pace: 'live', seats: 4 }).expect(201)).body;
    for (const guest of players.slice(1)) await guest.post(`/api/invites/${code}/accept`).expect(200);
    await gather({ id, players: players.slice(0, 3) });
    await players[0].post(`/api/matches/${id}/start`, {}).expect(200);
    await expect.poll(() => viewOf(players[3], id)).toMatchObject({ deadline: null, notes: [{ type: 'awaited' }] });
    await listen(players[3], id);
    expect((await viewOf(players[3], id)).deadline).not.toBeNull();
  });
});

describe("what the server plays for a seat is not the player's own action, to the client either", () => {
  /** The view that a client, following by its socket, has once `happen` has brought the match to `seq`. */
  async function followed({ token }, id, seq, happen) {
    let isLive = false;
    const client = new Client({ baseUrl: world.server.url, token, WebSocket });
    const following = client.follow(id, { onConnection: (connection) => (isLive = connection === 'live') });
    onTestFinished(() => following.close());
    const updates = following[Symbol.asyncIterator]();
    let { view } = (await updates.next()).value;
    await expect.poll(() => isLive).toBe(true);
    await happen();
    while (view.state.seq < seq) ({ view } = (await updates.next()).value);
    return view;
  }

  test('a pass when time runs out', async () => {
    const table = await startMatch(world.server.url, { pace: 'live' });
    await gather(table);
    expect(await followed(table.asha, table.id, 1, () => advance(31_000))).toMatchObject({ actedSeq: 0 });
  });

  test('a due that is placed automatically', async () => {
    const { id, asha, ben } = await startMatch(world.server.url, {
      rules: 'icf',
      position: { ...LAST_COIN, dues: [1, 0] },
    });
    expect(await followed(ben, id, 2, () => shoot(asha, id))).toMatchObject({ actedSeq: 0 });
  });
});

describe('which matches count', () => {
  async function figuresOf({ asha, ben }) {
    const { record, rating } = await profileOf(ben);
    const { wins } = (await ben.get(`/api/me/opponents/${asha.id}`).expect(200)).body;
    return { wins: record.wins, headToHead: wins, rating };
  }

  const ENDINGS = {
    leaving: ({ id, asha }) => asha.post(`/api/matches/${id}/resignation`, { reason: 'left' }).expect(200),
    async 'running out of time'({ id, ben }) {
      while ((await viewOf(ben, id)).status === 'playing') await advance(MINUTE);
    },
  };

  test.for(Object.keys(ENDINGS))('%s moves no figure until both sides have shot', async (ending) => {
    const early = await startQuickMatch(world.server.url);
    await gather(early);
    await shoot(early.asha, early.id);
    await early.ben.post(`/api/matches/${early.id}/passes`, { seq: 1 }).expect(201);
    await ENDINGS[ending](early);
    expect(await viewOf(early.ben, early.id)).toMatchObject({ counted: false, state: { result: { winner: 1 } } });
    expect(await figuresOf(early)).toEqual({ wins: 0, headToHead: 0, rating: null });
    expect((await early.ben.get(`/api/matches/${early.id}/rating`).expect(200)).body.move).toBeNull();

    // With no socket, as a program may play.
    const played = await startQuickMatch(world.server.url);
    await bothShoot(played);
    await ENDINGS[ending](played);
    expect(await figuresOf(played)).toEqual({ wins: 1, headToHead: 1, rating: 1069 });
    const { move } = (await played.asha.get(`/api/matches/${played.id}/rating`).expect(200)).body;
    expect(move).toEqual({ score: 963, change: -37 });
  });

  test('among friends, giving up counts at once, and running out of time without a shot does not', async () => {
    const [resigned, slept] = [await startMatch(world.server.url), await startMatch(world.server.url, { turnDays: 1 })];
    await resigned.asha.post(`/api/matches/${resigned.id}/resignation`, { outcome: 'counts' }).expect(200);
    await advance(DAY + MINUTE);
    expect((await viewOf(slept.ben, slept.id)).status).toBe('over');
    expect([await figuresOf(resigned), await figuresOf(slept)]).toMatchObject([
      { wins: 1, headToHead: 1 },
      { wins: 0, headToHead: 0 },
    ]);
  });

  test('leaving is refused once it would do something other than what was agreed', async () => {
    const table = await startQuickMatch(world.server.url);
    const { id, asha } = table;
    const leave = (outcome) => asha.post(`/api/matches/${id}/resignation`, { reason: 'left', outcome });
    expect((await viewOf(asha, id)).leaving).toBe('cancels');
    await gather(table);
    expect(await codeOf(leave('cancels'))).toBe('409 outcome_changed');
    await bothShoot(table);
    expect(await codeOf(leave('uncounted'))).toBe('409 outcome_changed');
    for (const _ of ['sent', 'sent again']) expect((await leave('counts').expect(200)).body.counted).toBe(true);
  });
});

describe('days for a turn', () => {
  const timeOfDay = (inHours) => new Date(now() + inHours * HOUR).toISOString().slice(11, 16);

  test.for(['before', 'during'])('with quiet hours set %s the turn, its reminder comes ahead of them', async (when) => {
    const { id, asha, ben, bens } = await startNotifiedMatch(world, { turnDays: 1 });
    const quiet = () => ben.patch('/api/me', { quietHours: { from: timeOfDay(16), to: timeOfDay(26) } }).expect(200);
    if (when === 'before') await quiet();
    await shoot(asha, id);
    if (when === 'during') await quiet();
    await advance(15 * HOUR);
    expect((await takePushes(world, bens)).join()).not.toMatch(/running out/);
    await advance(45 * MINUTE);
    expect((await takePushes(world, bens)).at(-1)).toBe(
      'Time is running out: You have less than 9 hours for your turn against Asha.',
    );
  });

  test('a player who goes away after their reminder has another on their return', async () => {
    const { asha, ashas } = await startNotifiedMatch(world, { turnDays: 1 });
    await advance(20 * HOUR);
    const [reminder] = await takePushes(world, ashas);
    expect(reminder).toMatch(/less than 4 hours/);
    await awayFor(asha, 10).expect(200);
    await advance(10 * DAY - HOUR);
    expect(await takePushes(world, ashas)).toEqual([]);
    await advance(HOUR + MINUTE);
    expect(await takePushes(world, ashas)).toEqual([reminder]);
  });

  test('a rated match whose shot clock is stopped still has a limit, which being away does not hold', async () => {
    const table = await startQuickMatch(world.server.url);
    const { id, asha, ben } = table;
    await bothShoot(table);
    await awayFor(asha, 20).expect(200);
    await offer(asha, id, 'stop-clock', 'offer').expect(200);
    expect((await offer(ben, id, 'stop-clock', 'accept').expect(200)).body).toMatchObject({
      pace: 'anytime',
      turnDays: 3,
    });
    await advance(3 * DAY + MINUTE);
    expect((await viewOf(ben, id)).state.result).toEqual({ winner: 1, reason: 'time' });
  });

  test('the list has the nearest deadline first, on every size of page', async () => {
    const [asha, ben] = await newPlayers('Asha', 'Ben');
    for (const turnDays of [3, 1, null, 14, 7]) {
      const { code } = (await asha.post('/api/matches', { turnDays }).expect(201)).body;
      await ben.post(`/api/invites/${code}/accept`).expect(200);
    }
    await asha.post('/api/matches', { turnDays: 1, seat: 1 }).expect(201);
    for (const limit of [1, 2, 20]) {
      const listed = [];
      for (let cursor = ''; cursor !== null; ) {
        const { body } = await asha.get(`/api/matches?limit=${limit}${cursor}`).expect(200);
        listed.push(...body.matches.map(({ turnDays, waiting }) => waiting && turnDays));
        cursor = body.next && `&cursor=${body.next}`;
      }
      expect(listed).toEqual([1, 3, 7, 14, null, false]);
    }
  });
});

describe('ways out', () => {
  test('a match is called off only when all agree, and then has no result', async () => {
    const table = await startNotifiedMatch(world);
    const { id, asha, ben, ashas, bens } = table;
    await bothShoot(table);
    await Promise.all([takePushes(world, ashas), takePushes(world, bens)]);
    await offer(asha, id, 'call-off', 'offer').expect(200);
    expect(await takePushes(world, bens)).toEqual(['Asha asks to call the match off: Open the match to answer.']);
    await offer(asha, id, 'call-off', 'withdraw').expect(200);
    expect(await codeOf(offer(ben, id, 'call-off', 'accept'))).toBe('409 no_such_offer');
    expect(await viewOf(ben, id)).toMatchObject({ wantsOff: [], notes: [] });

    await offer(asha, id, 'call-off', 'offer').expect(200);
    for (const _ of ['sent', 'sent again']) await offer(ben, id, 'call-off', 'accept').expect(200);
    const cancellation = { reason: 'agreed', by: 1 };
    expect(await viewOf(asha, id)).toMatchObject({
      status: 'cancelled',
      cancellation,
      counted: false,
      state: { result: null },
    });
    expect(await takePushes(world, ashas)).toEqual(['This match is off: Ben agreed to call it off. It has no result.']);
  });

  test('in doubles, an offer that its maker withdraws is put in the name of someone who still wants it', async () => {
    const players = await newPlayers('Asha', 'Ben', 'Cai', 'Dev');
    const [asha, ben, cai] = players;
    const { id, code } = (await asha.post('/api/matches', { seats: 4 }).expect(201)).body;
    for (const guest of players.slice(1)) await guest.post(`/api/invites/${code}/accept`).expect(200);
    await asha.post(`/api/matches/${id}/start`, {}).expect(200);
    await offer(asha, id, 'call-off', 'offer').expect(200);
    await offer(ben, id, 'call-off', 'accept').expect(200);
    await offer(asha, id, 'call-off', 'withdraw').expect(200);
    expect(await viewOf(cai, id)).toMatchObject({ wantsOff: [1], notes: [{ type: 'call-off', by: 1 }] });
  });

  // The two never meet, so at live pace no clock starts.
  test.for(['anytime', 'live'])(
    'with no clock at %s pace, the waiting side may end it after 30 days, not counting days away',
    async (pace) => {
      const table = await startMatch(world.server.url, { pace });
      const { id, asha, ben } = table;
      const claim = (player) => player.post(`/api/matches/${id}/claim`);
      await advance(20 * DAY);
      await bothShoot(table);
      await advance(29 * DAY);
      await awayFor(asha, 5).expect(200);
      await advance(5.5 * DAY);
      expect(await codeOf(claim(ben))).toBe('409 not_gone');
      await advance(DAY);
      expect(await codeOf(claim(asha))).toBe('409 not_waiting');
      await claim(ben).expect(200);
      expect(await viewOf(asha, id)).toMatchObject({
        state: { result: { winner: 1, reason: 'time' } },
        notes: [{ type: 'ended' }],
      });
    },
  );

  test("being away is seen, holds that player's turns alone, and gives back the days that were not used", async () => {
    const { id, path, asha, ben } = await startNotifiedMatch(world, { turnDays: 3 });
    await advance(DAY);
    const { until } = (await awayFor(asha, 10).expect(200)).body.away;
    await asha.put('/api/me/away', { until }).expect(200);
    expect((await viewOf(ben, id)).away).toEqual([{ seat: 0, until }]);
    expect(await daysLeft(ben, id)).toBeCloseTo(12, 1);
    await ben.post(`${path}/extensions`).expect(200);
    expect(await daysLeft(ben, id)).toBeCloseTo(15, 1);

    await shoot(asha, id);
    expect(await daysLeft(ben, id)).toBeCloseTo(3, 1);
    await shoot(ben, id);
    await advance(3.5 * DAY);
    expect(await daysLeft(ben, id)).toBeCloseTo(9.5, 1);
    expect((await asha.put('/api/me/away', { until: null }).expect(200)).body.away).toEqual({
      until: null,
      daysLeft: 26,
    });
    expect(await daysLeft(ben, id)).toBeCloseTo(3, 1);
    expect((await viewOf(ben, id)).away).toEqual([]);

    expect((await awayFor(asha, 27).expect(422)).body.detail).toMatch(/have 26 left/);
    expect(await codeOf(awayFor(asha, -1))).toBe('422 invalid_absence');
    expect((await asha.get('/api/me/export').expect(200)).body.absences).toHaveLength(1);
    await advance(366 * DAY);
    expect((await profileOf(asha)).away.daysLeft).toBe(30);
  });

  test('the host of doubles removes a wrong joiner, who is told and cannot come back', async () => {
    const [asha, ben, cai] = await newPlayers('Asha', 'Ben', 'Cai');
    const { id, code } = (await asha.post('/api/matches', { seats: 4 }).expect(201)).body;
    for (const guest of [ben, cai]) await guest.post(`/api/invites/${code}/accept`).expect(200);
    const remove = (by, { id: player }) => by.post(`/api/matches/${id}/removals`, { player });
    expect([await codeOf(remove(cai, ben)), await codeOf(remove(asha, asha))]).toEqual([
      '403 host_only',
      '409 wrong_action',
    ]);
    expect((await remove(asha, ben).expect(200)).body).toMatchObject({ code, players: [{}, null, {}, null] });
    expect(await codeOf(ben.get(`/api/matches/${id}`))).toBe('403 removed');
    expect(await codeOf(ben.post(`/api/invites/${code}/accept`))).toBe('403 removed');
  });
});
