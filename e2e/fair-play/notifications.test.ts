// Whatever happens to a player they are told, nothing stale is sent, and no means no.
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../api/core/clock.ts';
import { LANGUAGES, TRANSLATIONS } from '../../api/core/text/languages.ts';
import { Client } from '../../client/index.ts';
import { startNotifiedMatch, subscribe, takePushes, useWorld } from '../../harness/anytime.ts';
import { matchBetween } from '../../harness/pairs.ts';
import { caller, codeOf, shoot, signUp, viewOf } from '../../harness/players.ts';
import { listen } from '../../harness/sockets.ts';
import { SERVICE_KEY, startReceiver, WEBHOOK_SECRET } from '../../harness/webhook-receiver.ts';

const receiver = await startReceiver();
afterAll(() => receiver.stop());
const world = useWorld({ SERVICE_KEY, WEBHOOK_URL: receiver.url, WEBHOOK_SECRET });
const advance = (milliseconds) => world.server.advance(milliseconds);
const unreadOf = async (player, id) => (await viewOf(player, id)).notes.map(({ type }) => type);
const homeOf = async (player, order?) =>
  (await player.get(`/api/matches${order ? `?order=${order}` : ''}`).expect(200)).body;
const idsIn = ({ matches }) => matches.map(({ id }) => id);
const timeOfDay = (inHours) =>
  new Date(world.server.context.clock().getTime() + inHours * HOUR).toISOString().slice(11, 16);
const beQuiet = (player) =>
  player.patch('/api/me', { quietHours: { from: timeOfDay(-1), to: timeOfDay(3) } }).expect(200);
const challenge = async (player, { id: opponent }) =>
  (await player.post('/api/matches', { opponent, seat: 1 }).expect(201)).body.id;

/** Asha has won, and both have heard all that there is. */
async function endedMatch() {
  const table = await startNotifiedMatch(world);
  await table.ben.post(`${table.path}/resignation`).expect(200);
  await takePushes(world, table.ashas);
  return table;
}

describe('what happens to a player', () => {
  test('more time replaces the warning on the device, and it, a nudge and a missed call stay until they shoot', async () => {
    const { id, path, asha, ben, ashas } = await startNotifiedMatch(world, { turnDays: 1 });
    await advance(20 * HOUR);
    await ben.post(`${path}/extensions`).expect(200);
    await advance(0);
    expect(ashas.received.map(({ message }) => message.notification.tag)).toEqual([id, id]);
    expect((await takePushes(world, ashas))[1]).toBe(
      'Ben gave you more time: You now have about 28 hours for your turn.',
    );
    for (const deed of ['nudge', 'missed-calls', 'missed-calls']) await ben.post(`${path}/${deed}`).expect(200);
    expect(await unreadOf(asha, id)).toEqual(['time-given', 'nudged', 'missed-call']);
    expect(await unreadOf(ben, id)).toEqual([]);

    await asha.post(`${path}/seen`, { types: ['nudged'] }).expect(200);
    expect(await unreadOf(asha, id)).toEqual(['time-given', 'missed-call']);
    await shoot(asha, id);
    expect(await unreadOf(asha, id)).toEqual([]);
  });

  test("a push and a webhook are in their reader's language", async () => {
    TRANSLATIONS.eo = { 'notification.yourTurn': 'Via vico', 'notification.missed': '{name} maltrafis.' };
    LANGUAGES.push('eo');
    onTestFinished(() => {
      LANGUAGES.pop();
      delete TRANSLATIONS.eo;
    });
    const { id, asha, ben, ashas, bens } = await startNotifiedMatch(world);
    await ben.patch('/api/me', { locale: 'eo-001' }).expect(200);
    await shoot(asha, id);
    expect(await takePushes(world, bens)).toEqual(['Via vico: \u2068Asha\u2069 maltrafis.']);
    await shoot(ben, id);
    expect(await takePushes(world, ashas)).toEqual(['Your turn: Ben missed.']);
    const turns = receiver.deliveries.filter(({ event }) => event.type === 'match.turn' && event.data.matchId === id);
    expect(turns.map(({ event }) => event.data.title)).toEqual(['Via vico', 'Your turn']);
  });

  test('a cancelled match says why, in its view, its invite and a refusal', async () => {
    const { asha, ben } = await endedMatch();
    const [declined, withdrawn] = [await challenge(asha, ben), await challenge(asha, ben)];
    await ben.post(`/api/matches/${declined}/cancellation`).expect(200);
    await asha.post(`/api/matches/${withdrawn}/cancellation`).expect(200);
    const { id: expired, code } = (await asha.post('/api/matches').expect(201)).body;
    await advance(30 * DAY + MINUTE);
    expect(await Promise.all([declined, withdrawn, expired].map((id) => viewOf(asha, id)))).toMatchObject([
      { cancellation: { reason: 'declined', by: 0 }, notes: [{ type: 'cancelled' }] },
      { cancellation: { reason: 'withdrawn', by: 1 }, notes: [] },
      { cancellation: { reason: 'expired', by: null }, notes: [{ type: 'cancelled' }] },
    ]);
    expect((await ben.get(`/api/invites/${code}`).expect(200)).body.cancelReason).toBe('expired');
    expect((await ben.post(`/api/matches/${withdrawn}/acceptance`).expect(409)).body.detail).toMatch(/withdrawn/);
  });

  test('Home lifts a match with a note above those in play, and leaves out one that is cleared until it has news', async () => {
    const { id, path, asha, ben } = await endedMatch();
    const inPlay = await challenge(ben, asha);
    await asha.post(`/api/matches/${inPlay}/acceptance`).expect(200);
    expect(await codeOf(ben.put(`/api/matches/${inPlay}/cleared`, { cleared: true }))).toBe('409 match_not_over');
    await ben.put(`${path}/cleared`, { cleared: true }).expect(200);
    expect(await homeOf(ben)).toMatchObject({ matches: [{ id: inPlay }], anyCleared: true });
    expect(idsIn(await homeOf(ben, 'home-with-cleared'))).toEqual([inPlay, id]);
    expect(idsIn(await homeOf(asha))).toEqual([inPlay, id]);

    await asha.put(`${path}/question`, { text: 'Tea?' }).expect(200);
    expect(idsIn(await homeOf(ben))).toEqual([id, inPlay]);
    await ben.put(`${path}/answer`, { text: 'Yes' }).expect(200);
    expect(idsIn(await homeOf(ben))).toEqual([inPlay, id]);
    expect(await unreadOf(asha, id)).toEqual(['ended', 'answered']);
  });
});

describe('nothing stale or false', () => {
  test.for(['answered', 'gone with its asker'])('a question that has been %s is not pushed', async (fate) => {
    const { id, path, asha, ben, bens } = await endedMatch();
    await beQuiet(ben);
    await asha.put(`${path}/question`, { text: 'Tea?' }).expect(200);
    await advance(0);
    await (fate === 'answered'
      ? ben.put(`${path}/answer`, { text: 'Yes' }).expect(200)
      : asha.delete('/api/me').expect(204));
    await advance(4 * HOUR);
    expect([await takePushes(world, bens), await unreadOf(ben, id)]).toEqual([[], []]);
  });

  test('switching quiet hours off releases what waits, and keeps the times', async () => {
    const { id, asha, ben, bens } = await startNotifiedMatch(world);
    const { quietHours } = (await beQuiet(ben)).body;
    await shoot(asha, id);
    expect(await takePushes(world, bens)).toEqual([]);
    const { body } = await ben.patch('/api/me', { quietHours: null }).expect(200);
    expect(body).toMatchObject({ quietHours: null, lastQuietHours: quietHours });
    expect(await takePushes(world, bens)).toEqual(['Your turn: Asha missed.']);
  });

  test('quiet hours that an earlier release stored are kept too, however often they are switched off', async () => {
    const asha = await signUp(world.server.url, 'Asha');
    await world.server.context.prisma.player.update({
      where: { id: asha.id },
      data: { quietFrom: '23:15', quietTo: '06:45' },
    });
    for (const _ of ['sent', 'sent again']) {
      const { body } = await asha.patch('/api/me', { quietHours: null }).expect(200);
      expect(body.lastQuietHours).toEqual({ from: '23:15', to: '06:45' });
    }
  });

  test('a test push reports what the push service said', async () => {
    const asha = await signUp(world.server.url, 'Asha');
    const inbox = await subscribe(asha, world.push);
    inbox.script.push('hang');
    const client = new Client({ baseUrl: asha.url, token: asha.token });
    expect(await client.request('POST', '/api/push/check')).toEqual({ result: 'failed' });
    for (const [status, result] of [
      [201, 'sent'],
      [403, 'refused'],
      [503, 'failed'],
      [410, 'gone'],
    ]) {
      inbox.script.push({ status });
      expect((await asha.post('/api/push/check').expect(200)).body).toEqual({ result });
    }
    expect(await codeOf(asha.post('/api/push/check'))).toBe('409 not_subscribed');
  });
});

describe('no means no', () => {
  test('after a decline, ten more offers of any kind raise no alert for a day', async () => {
    const { path, asha, ben, bens } = await endedMatch();
    async function offerAndDecline(offer) {
      const id = await offer();
      await advance(0);
      await ben.post(`/api/matches/${id}/cancellation`).expect(200);
    }
    const rematch = async () => (await asha.post(`${path}/rematch`, {}).expect(200)).body.id;
    for (let round = 0; round < 11; round++) await offerAndDecline(round % 2 ? () => challenge(asha, ben) : rematch);
    expect(await takePushes(world, bens)).toEqual(['Asha wants a rematch: Open the match to accept.']);
    await advance(DAY + MINUTE);
    await rematch();
    expect(await takePushes(world, bens)).toHaveLength(1);
  });

  test("a decline drops that player's other challenges that quiet hours hold, and nobody else's", async () => {
    const { asha, ben, bens } = await endedMatch();
    const cai = await signUp(world.server.url, 'Cai');
    const { code } = (await cai.post('/api/matches', {}).expect(201)).body;
    await ben.post(`/api/invites/${code}/accept`).expect(200);
    await beQuiet(ben);
    const [first] = [await challenge(asha, ben), await challenge(asha, ben)];
    await challenge(cai, ben);
    await ben.post(`/api/matches/${first}/cancellation`).expect(200);
    await advance(4 * HOUR);
    expect(await takePushes(world, bens)).toEqual(['Cai challenges you: Open the match to accept.']);
  });

  test('a missed call does not bring back a match that was cleared', async () => {
    const { path, asha, ben } = await endedMatch();
    await asha.put(`${path}/cleared`, { cleared: true }).expect(200);
    await ben.post(`${path}/missed-calls`).expect(200);
    expect(idsIn(await homeOf(asha))).toEqual([]);
  });

  test('friends who accept each other are alerted every time', async () => {
    const { asha, ben, bens } = await endedMatch();
    for (let round = 0; round < 5; round++) {
      const id = await challenge(asha, ben);
      expect(await takePushes(world, bens)).toEqual(['Asha challenges you: Open the match to accept.']);
      await ben.post(`/api/matches/${id}/acceptance`).expect(200);
    }
  });

  test('an offer in a match can be declined, which is told; made again it is shown and can be accepted, but raises no alert', async () => {
    const { id, path, asha, ben, bens } = await startNotifiedMatch(world, { pace: 'live' });
    const step = (player, step) => player.post(`${path}/offers`, { kind: 'stop-clock', step }).expect(200);
    await step(asha, 'offer');
    expect([await unreadOf(ben, id), await takePushes(world, bens)]).toEqual([
      ['stop-clock'],
      [expect.stringMatching(/stop the clock/)],
    ]);
    await step(ben, 'decline');
    expect(await viewOf(asha, id)).toMatchObject({ wantsAnytime: [], notes: [{ type: 'stop-clock-declined', by: 1 }] });
    const other = await matchBetween([asha, ben]);
    await asha.post(`/api/matches/${other}/offers`, { kind: 'call-off', step: 'offer' }).expect(200);
    expect(await unreadOf(ben, other)).toEqual(['call-off']);
    await asha.post(`${path}/offers`, { kind: 'stop-clock', step: 'offer' }).expect(200);
    expect([await unreadOf(ben, id), await takePushes(world, bens)]).toEqual([['stop-clock'], []]);
    expect((await step(ben, 'accept')).body.pace).toBe('anytime');
  });

  /** Each returns something that Ben can do to Asha again and again. */
  const FLOODS = {
    'challenging and withdrawing':
      ({ asha, ben }) =>
      async () => {
        const id = await challenge(ben, asha);
        await advance(0);
        await ben.post(`/api/matches/${id}/cancellation`).expect(200);
      },
    'offering and withdrawing':
      ({ path, ben }) =>
      async () => {
        await ben.post(`${path}/offers`, { kind: 'call-off', step: 'offer' }).expect(200);
        await advance(0);
        await ben.post(`${path}/offers`, { kind: 'call-off', step: 'withdraw' }).expect(200);
      },
    'giving time':
      ({ path, ben }) =>
      () =>
        ben.post(`${path}/extensions`).expect(200),
    async 'joining and leaving'({ asha, ben }) {
      const { id, code } = (await asha.post('/api/matches', { seats: 4 }).expect(201)).body;
      return async () => {
        await ben.post(`/api/invites/${code}/accept`).expect(200);
        await ben.delete(`/api/matches/${id}/seat`).expect(204);
      };
    },
  };

  test.for(Object.keys(FLOODS))('%s raises three alerts a day at most', async (flood) => {
    const table = await startNotifiedMatch(world, { turnDays: 1 });
    const repeat = await FLOODS[flood](table);
    for (let round = 0; round < 6; round++) await repeat();
    expect(await takePushes(world, table.ashas)).toHaveLength(3);
  });

  test('what a blocked player sends seems to them to go, and reaches nobody', async () => {
    const { id, path, asha, ben, ashas } = await startNotifiedMatch(world);
    await shoot(asha, id);
    await shoot(ben, id);
    await takePushes(world, ashas);
    await asha.put(`/api/me/blocks/${ben.id}`).expect(204);
    expect((await ben.post(`${path}/nudge`).expect(200)).body.nudged).toBe(true);
    await ben.post(`${path}/missed-calls`).expect(200);
    await ben.post(`${path}/offers`, { kind: 'call-off', step: 'offer' }).expect(200);
    await ben.put(`${path}/reactions`, { seq: 1, emoji: '😂' }).expect(204);
    expect((await asha.get(`${path}/reactions`).expect(200)).body.reactions).toEqual([]);
    expect(await unreadOf(asha, id)).toEqual([]);

    await asha.post(`${path}/resignation`).expect(200);
    expect((await ben.put(`${path}/question`, { text: 'Why?' }).expect(200)).body.question.text).toBe('Why?');
    expect(await viewOf(asha, id)).toMatchObject({ question: null, notes: [] });
    expect(await takePushes(world, ashas)).toEqual([]);
  });

  test('a blocked player raises no alert by giving time, waiting at the board or declining to answer', async () => {
    const timed = await startNotifiedMatch(world, { turnDays: 1 });
    const live = await startNotifiedMatch(world, { pace: 'live' });
    const ended = await endedMatch();
    await ended.asha.put(`${ended.path}/question`, { text: 'Why?' }).expect(200);
    const tables = [timed, live, ended];
    for (const { asha, ben, ashas, path } of tables) {
      await asha.post(`${path}/seen`, { types: ['ended', 'awaited'] }).expect(200);
      await takePushes(world, ashas);
      await asha.put(`/api/me/blocks/${ben.id}`).expect(204);
    }
    const { deadline } = await viewOf(timed.asha, timed.id);
    await timed.ben.post(`${timed.path}/extensions`).expect(200);
    const { socket } = await listen(live.ben, live.id);
    onTestFinished(() => socket.close());
    await ended.ben.put(`${ended.path}/answer`, { text: null }).expect(200);

    expect(Date.parse((await viewOf(timed.asha, timed.id)).deadline) - Date.parse(deadline)).toBe(DAY);
    for (const { id, asha, ashas } of tables)
      expect([await unreadOf(asha, id), await takePushes(world, ashas)]).toEqual([[], []]);
  });

  test('a block parts two who are in a doubles lobby, and holds for a host app', async () => {
    const [asha, ben, cai] = await Promise.all(['Asha', 'Ben', 'Cai'].map((name) => signUp(world.server.url, name)));
    const { id, code } = (await asha.post('/api/matches', { seats: 4 }).expect(201)).body;
    for (const guest of [ben, cai]) await guest.post(`/api/invites/${code}/accept`).expect(200);
    const seated = async () => (await viewOf(asha, id)).players.flatMap((player) => player?.name ?? []);
    await cai.put(`/api/me/blocks/${ben.id}`).expect(204);
    expect(await seated()).toEqual(['Asha', 'Ben']);
    await asha.put(`/api/me/blocks/${ben.id}`).expect(204);
    expect(await seated()).toEqual(['Asha']);

    const service = caller(world.server.url, SERVICE_KEY);
    const hosted = [];
    for (const name of ['one', 'two'])
      hosted.push((await service.put(`/api/service/players/${name}`, { name })).body.player.id);
    await world.server.context.prisma.block.create({ data: { playerId: hosted[0], blockedId: hosted[1] } });
    expect(await codeOf(service.post('/api/service/matches', { players: ['one', 'two'] }))).toBe('403 not_reachable');
  });
});
