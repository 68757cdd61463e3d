// Messages between players: who gets them, by which ways, and who never does.
import { afterAll, describe, expect, test } from 'vitest';
import { listReports } from '../../api/admin/reports.ts';
import { removeOldMatches } from '../../api/admin/retention.ts';
import { DAY, HOUR } from '../../api/core/clock.ts';
import { limit } from '../../api/core/limits.ts';
import { TRANSLATIONS } from '../../api/core/text/languages.ts';
import { Client } from '../../client/index.ts';
import { linkDevice, startNotifiedMatch, subscribe, takePushes, useWorld } from '../../harness/anytime.ts';
import { overtakeAt } from '../../harness/overtake.ts';
import { caller, codeOf, shoot, signUp, startMatch, startQuickMatch } from '../../harness/players.ts';
import { listen, openSocket } from '../../harness/sockets.ts';
import { SERVICE_KEY, startReceiver, WEBHOOK_SECRET } from '../../harness/webhook-receiver.ts';
import { agree, hasMark, pageOf, say, send, textsOf } from './testing/messages.ts';

const receiver = await startReceiver();
afterAll(() => receiver.stop());
const world = useWorld({ SERVICE_KEY, WEBHOOK_URL: receiver.url, WEBHOOK_SECRET });

const read = (player, id, message) => player.put(`/api/matches/${id}/messages/read`, { upTo: message.id }).expect(204);
const newMatch = () => startMatch(world.server.url);

async function rematchOf({ id, asha, ben }) {
  await ben.post(`/api/matches/${id}/resignation`).expect(200);
  await asha.post(`/api/matches/${id}/rematch`).expect(200);
  return (await ben.post(`/api/matches/${id}/rematch`).expect(200)).body.id;
}

describe('a conversation', () => {
  test('runs before, during and after a match, each message at its place, and on into the rematch', async () => {
    const [asha, ben] = await Promise.all(['Asha', 'Ben'].map((name) => signUp(world.server.url, name)));
    const { id, inviteToken } = (await asha.post('/api/matches').expect(201)).body;
    await say(asha, id, 'For my guest');
    await ben.post(`/api/invites/${inviteToken}/accept`).expect(200);
    await shoot(asha, id);
    await say(ben, id, { text: 'Written offline', seq: 0 });
    await say(ben, id, { text: 'Ahead of the match', seq: 99 });
    const again = await rematchOf({ id, asha, ben });
    await say(asha, id, 'Afterwards');
    await say(ben, again, 'Again');
    expect((await pageOf(ben, again)).messages).toMatchObject([
      { text: 'For my guest', matchId: id, seq: 0, seat: 1, unread: true },
      { text: 'Written offline', seq: 0, seat: 0, unread: false },
      { text: 'Ahead of the match', seq: 1 },
      { text: 'Afterwards', seq: 2, player: { name: 'Asha' } },
      { text: 'Again', matchId: again, seq: 0 },
    ]);
  });

  test('pages either way with nothing lost or repeated, though all were sent at once', async () => {
    const { id, asha, players } = await newMatch();
    const client = new Client({ baseUrl: asha.url, token: asha.token });
    await Promise.all([
      client.sendMessage(id, 'a'),
      ...['b', 'c', 'd', 'e'].map((text, n) => say(players[n % 2], id, text)),
    ]);
    const all = (await client.listMessages(id)).messages.map(({ text }) => text);
    expect(all.toSorted()).toEqual(['a', 'b', 'c', 'd', 'e']);
    for (const [order, expected] of Object.entries({ oldest: all, newest: all.toReversed() })) {
      const { next, messages } = await pageOf(asha, id, `limit=3&order=${order}`);
      const rest = await pageOf(asha, id, `limit=3&order=${order}&cursor=${next}`);
      expect([[...messages, ...rest.messages].map(({ text }) => text), rest.next]).toEqual([expected, null]);
    }
  });

  test('stores a message once however often it is sent, and refuses its key for another', async () => {
    const { id, asha, ben } = await newMatch();
    const keyed = (text) => send(asha, id, text).set('Idempotency-Key', 'once');
    const answers = await Promise.all([1, 2, 3].map(() => keyed('Hello').expect(201)));
    expect(new Set(answers.map(({ body }) => body.id)).size).toBe(1);
    expect(await codeOf(keyed('Other'))).toBe('422 key_reused');
    expect(await textsOf(ben, id)).toEqual(['Hello']);
  });

  test('keeps text in any script as it is, up to 280 characters as a reader counts them', async () => {
    const { id, asha, ben } = await newMatch();
    const texts = ['👨‍👩‍👧‍👦'.repeat(280), 'கை'.repeat(280), 'می‌خواهم بازی', "<b>'); DROP TABLE messages; {name}"];
    for (const text of texts) await say(asha, id, text);
    expect(await textsOf(ben, id)).toEqual(texts);
    for (const body of ['a'.repeat(281), ' \u200b', 'a\0', {}, { text: 'a', phrase: 'hello' }]) {
      expect(await codeOf(send(asha, id, body))).toBe('400 malformed');
    }
  });

  test('is unread until read on any device, in the match or its rematch', async () => {
    const table = await newMatch();
    const { id, asha, ben } = table;
    const [first, second] = [await say(asha, id, 'One'), await say(asha, id, 'Two')];
    const tablet = await linkDevice(ben);
    await read(tablet, id, first);
    expect([await hasMark(ben, id), await hasMark(asha, id)]).toEqual([true, false]);
    await read(tablet, await rematchOf(table), second);
    expect(await hasMark(ben, id)).toBe(false);
    expect((await pageOf(ben, id)).messages.map(({ unread }) => unread)).toEqual([false, false]);
  });
});

describe('who sees it', () => {
  test("the players' sockets do, even the longest and in the rematch, but no watcher, record or host's view", async () => {
    const table = await newMatch();
    const { id, asha, ben } = table;
    const { watchToken } = (await asha.put(`/api/matches/${id}/watch-link`).expect(200)).body;
    const again = await rematchOf(table);
    const watcher = await openSocket(asha.url, `watch=${watchToken}`);
    const sockets = [await listen(ben, id), await listen(ben, again)];
    const text = `secret${'👨‍👩‍👧‍👦'.repeat(270)}🎯🎯🎯🎯`;
    await say(asha, id, text);
    await expect
      .poll(() => sockets.flatMap((each) => each.heard('message')))
      .toMatchObject([
        { text, seat: 0 },
        { text, seat: 1 },
      ]);

    await asha.put(`/api/matches/${id}/reactions`, { seq: 1, emoji: '👏' }).expect(204);
    await expect.poll(() => watcher.heard('reaction')).toHaveLength(1);
    const shown = await Promise.all([
      caller(asha.url).get(`/api/watch/${watchToken}`).expect(200),
      caller(asha.url).get(`/api/watch/${watchToken}/record`).expect(200),
      caller(asha.url, SERVICE_KEY).get(`/api/service/matches/${id}`).expect(200),
      asha.get(`/api/matches/${id}/record`).expect(200),
    ]);
    expect(JSON.stringify([watcher.messages, shown.map(({ body }) => body)])).not.toContain('secret');
    expect(world.server.logs.join()).not.toContain('secret');
    const outsider = await signUp(asha.url, 'Cy');
    expect(await codeOf(outsider.get(`/api/matches/${id}/messages`))).toBe('404 match_not_found');
    expect(await codeOf(send(outsider, id, 'Hello'))).toBe('404 match_not_found');
    for (const { socket } of [watcher, ...sockets]) socket.close();
  });

  test('in doubles, only those who were there, wherever they sit later', async () => {
    const [asha, ben, cy, dev, eli] = await Promise.all(
      ['Asha', 'Ben', 'Cy', 'Dev', 'Eli'].map((name) => signUp(world.server.url, name)),
    );
    const { id, inviteToken } = (await asha.post('/api/matches', { seats: 4 }).expect(201)).body;
    const join = (player) => player.post(`/api/invites/${inviteToken}/accept`).expect(200);
    await say(asha, id, 'Alone');
    for (const player of [ben, cy]) await join(player);
    await say(ben, id, 'Early');
    await ben.delete(`/api/matches/${id}/seat`).expect(204);
    for (const player of [dev, eli]) await join(player);
    await say(cy, id, 'All here');
    await asha.post(`/api/matches/${id}/start`, { players: [cy, asha, dev, eli].map((each) => each.id) }).expect(200);

    expect(await textsOf(dev, id)).toEqual(['All here']);
    expect((await pageOf(asha, id)).messages.map(({ text, seat }) => [text, seat])).toEqual([
      ['Alone', 1],
      ['Early', null],
      ['All here', 0],
    ]);
    expect(await codeOf(ben.get(`/api/matches/${id}/messages`))).toBe('404 match_not_found');
    expect((await ben.get('/api/me/export').expect(200)).body.messagesInLobbiesLeft).toMatchObject([{ text: 'Early' }]);
  });

  test('never someone who has blocked the writer, who is not told', async () => {
    const { id, asha, ben, bens } = await startNotifiedMatch(world);
    await ben.put(`/api/me/blocks/${asha.id}`).expect(204);
    await say(asha, id, 'Unwanted');
    expect(await codeOf(send(ben, id, 'Go away'))).toBe('403 not_reachable');
    await ben.delete(`/api/me/blocks/${asha.id}`).expect(204);
    expect([await textsOf(asha, id), await textsOf(ben, id), await takePushes(world, bens)]).toEqual([
      ['Unwanted'],
      [],
      [],
    ]);
    expect(await hasMark(ben, id)).toBe(false);
  });
});

describe('strangers', () => {
  test('have only set phrases until both agree, in a rematch and a challenge too, and either can go back', async () => {
    const table = await startQuickMatch(world.server.url);
    const { id, asha, ben } = table;
    expect(await codeOf(send(asha, id, 'My number is'))).toBe('403 phrases_only');
    await say(asha, id, { phrase: 'luck' });
    expect((await say(ben, id, 'Thank you!')).phrase).toBe('thanks');
    await agree(asha, id);
    expect(await pageOf(ben, id)).toMatchObject({ allows: 'phrases', strangers: { youAgree: false, theyAgree: true } });

    for (const player of table.players) await shoot(player, id);
    const again = await rematchOf(table);
    const challenge = (await asha.post('/api/matches', { opponent: ben.id }).expect(201)).body.id;
    for (const each of [id, again, challenge]) expect(await codeOf(send(asha, each, 'Psst'))).toBe('403 phrases_only');
    await agree(ben, again);
    await say(asha, challenge, 'At last');
    await agree(ben, id, false);
    expect(await codeOf(send(asha, again, 'Psst'))).toBe('403 phrases_only');
  });

  test('are not two friends whom Quick match happens to pair', async () => {
    const { players } = await newMatch();
    const { id } = await startQuickMatch(world.server.url, players);
    expect(await pageOf(players[0], id)).toMatchObject({ allows: 'text', strangers: null });
  });

  test('each read a phrase in their own language', async () => {
    const { id, asha, ben } = await startQuickMatch(world.server.url);
    await ben.patch('/api/me', { locale: 'hi-IN' }).expect(200);
    const inbox = await subscribe(ben, world.push);
    await say(asha, id, { phrase: 'luck' });
    const theirs = TRANSLATIONS.hi['phrase.luck'];
    expect([await textsOf(asha, id), await textsOf(ben, id)]).toEqual([['Good luck!'], [theirs]]);
    expect((await takePushes(world, inbox)).join()).toContain(theirs);
  });
});

describe('notifications', () => {
  test('quote the message, and join it to "Your turn" whichever comes first', async () => {
    const { id, asha, ben, ashas, bens } = await startNotifiedMatch(world);
    await say(asha, id, 'Watch this');
    expect(await takePushes(world, bens)).toEqual(['Asha: Watch this']);
    await shoot(asha, id);
    expect(await takePushes(world, bens)).toEqual(['Your turn: Asha missed.\nAsha: Watch this']);
    await shoot(ben, id);
    await takePushes(world, ashas);
    await say(ben, id, 'Beat that');
    expect(await takePushes(world, ashas)).toEqual(['Your turn: Ben: Beat that']);
  });

  test('cut the longest text between characters, and fit a push', async () => {
    const { id, asha, ben, bens } = await startNotifiedMatch(world);
    const family = '👨‍👩‍👧‍👦';
    await asha.patch('/api/me', { name: family.repeat(24) }).expect(200);
    await say(asha, id, family.repeat(280));
    await world.server.advance(0);
    await shoot(asha, id);
    await world.server.advance(0);
    for (const { message, headers } of bens.received) {
      expect(message.notification.body.endsWith(`${family}…`)).toBe(true);
      expect(Number(headers['content-length'])).toBeLessThanOrEqual(4096);
    }
    expect(bens.received.at(-1)?.message.notification.title).toBe('Your turn');
    expect(await textsOf(ben, id)).toEqual([family.repeat(280)]);
  });

  test('stop at three in a burst, until it is read or an hour has passed', async () => {
    const { id, asha, ben, bens } = await startNotifiedMatch(world);
    async function burst() {
      let last;
      for (const text of 'abcde') {
        last = await say(asha, id, text);
        await world.server.advance(0);
      }
      return [last, (await takePushes(world, bens)).length];
    }
    const [last, alerts] = await burst();
    expect([alerts, (await burst())[1]]).toEqual([3, 0]);
    await read(ben, id, last);
    expect((await burst())[1]).toBe(3);
    await world.server.advance(HOUR);
    expect((await burst())[1]).toBe(3);
  });

  test('wait for quiet hours to end and then come as one, less what was read meanwhile', async () => {
    const { id, asha, ben, bens } = await startNotifiedMatch(world);
    const at = (hours) => new Date(world.server.context.clock().getTime() + hours * HOUR).toISOString().slice(11, 16);
    await ben.patch('/api/me', { quietHours: { from: at(-1), to: at(2) } }).expect(200);
    await read(ben, id, await say(asha, id, 'Seen'));
    for (const text of ['One', 'Two']) await say(asha, id, text);
    await shoot(asha, id);
    expect(await takePushes(world, bens)).toEqual([]);
    await world.server.advance(3 * HOUR);
    expect(await takePushes(world, bens)).toEqual(['Your turn: Asha missed.\nAsha: One\nAsha: Two']);
  });

  test('quote nothing to a player who has muted messages', async () => {
    const { id, asha, ben, bens } = await startNotifiedMatch(world);
    await ben.patch('/api/me', { muted: ['message'] }).expect(200);
    await say(asha, id, 'Private');
    await shoot(asha, id);
    expect(await takePushes(world, bens)).toEqual(['Your turn: Asha missed.']);
  });

  test('reach a host app as events, unless it has turned messages off', async ({ onTestFinished }) => {
    const { id, asha, ben } = await newMatch();
    await say(asha, id, 'Hello, host');
    await world.server.advance(0);
    const events = receiver.deliveries.map(({ event }) => event);
    expect(events.filter(({ type, data }) => type === 'match.message' && data.matchId === id)).toMatchObject([
      { data: { player: { id: ben.id }, title: 'Asha', body: 'Hello, host', message: { player: { id: asha.id } } } },
    ]);
    const { settings } = world.server.context;
    settings.MESSAGES = false;
    onTestFinished(() => void Object.assign(settings, { MESSAGES: true }));
    expect(await codeOf(send(asha, id, { phrase: 'hello' }))).toBe('403 messages_off');
    expect((await pageOf(ben, id)).allows).toBe('nothing');
  });
});

describe('what is kept', () => {
  test('a match takes only so many from each player, and the last of them may be repeated', async () => {
    const { id, asha, ben } = await newMatch();
    await world.server.context.prisma.$executeRaw`
      INSERT INTO messages (id, match_id, conversation_id, player_id, seq, text, created_at)
      SELECT gen_random_uuid(), ${id}::uuid, ${id}::uuid, ${asha.id}::uuid, 0, 'a', to_timestamp(n)
      FROM generate_series(2, ${limit.messagesPerMatch}::int) n`;
    const { held, overtaking } = await overtakeAt(world.server.context.prisma.message, 'count', () =>
      send(asha, id, 'Last').set('Idempotency-Key', 'last').expect(201),
    );
    expect(held.body).toEqual(overtaking.body);
    expect(await codeOf(send(asha, id, 'More'))).toBe('409 limit_reached');
    await say(ben, id, 'My turn to speak');
  });

  test("an export has both sides' words, and a deletion takes the writer's, with their marks on Home", async () => {
    const { id, asha, ben } = await newMatch();
    await say(asha, id, 'Hers');
    await say(ben, id, 'His');
    const [{ messages }] = (await ben.get('/api/me/export').expect(200)).body.matches;
    expect(messages).toMatchObject([{ text: 'Hers' }, { text: 'His' }]);
    await asha.delete('/api/me').expect(204);
    expect([await textsOf(ben, id), await hasMark(ben, id)]).toEqual([['His'], false]);
  });

  test('a report shows the operator the message, even once its match has been removed with the rest', async () => {
    const { id, asha, ben } = await newMatch();
    const { id: messageId } = await say(asha, id, 'Something rude');
    const report = (player) => player.post('/api/reports', { playerId: asha.id, messageId, reason: 'Rude' });
    expect(await codeOf(report(await signUp(asha.url, 'Cy')))).toBe('404 message_not_found');
    await report(ben).expect(201);
    await ben.post(`/api/matches/${id}/resignation`).expect(200);

    const { context } = world.server;
    await world.server.advance(2 * DAY);
    await removeOldMatches({ ...context, settings: { ...context.settings, KEEP_MATCHES_DAYS: 1 } });
    expect(await context.prisma.message.count({ where: { matchId: id } })).toBe(0);
    expect(await listReports(context.prisma, 9, { playerId: asha.id })).toMatchObject([
      { matchId: id, quote: 'Something rude' },
    ]);
  });
});
