import { expect, test } from 'vitest';
import { DAY } from '../../api/core/clock.ts';
import { cleanUp } from '../../api/server/clean-up.ts';
import { LAST_COIN, linkDevice, subscribe, takePushes, useWorld } from '../../harness/anytime.ts';
import { caller, codeOf, shoot, signUp, startMatch, startQuickMatch, viewOf } from '../../harness/players.ts';
import { listen } from '../../harness/sockets.ts';
import { SERVICE_KEY } from '../../harness/webhook-receiver.ts';
import { admin } from '../admin/testing/admin.ts';
import { everything } from '../server/testing/sample-data.ts';
import { keyFrom, linkFrom, seatedBy, sitDown, startLinkedMatch } from './testing/seats.ts';

const world = useWorld({ SERVICE_KEY });
const start = (given?, options?) => startLinkedMatch(world.server.url, given, options);
const take = (seatKey: string) => caller(world.server.url).post('/api/sessions', { seatKey });
const inBrowserOf = ({ token }, seatKey: string) => take(seatKey).set('Cookie', `carrom_session=${token}`);
const usesOf = async (player) => (await player.get('/api/me/seat-uses').expect(200)).body.uses;
const idsOf = async (player) => (await player.get('/api/matches')).body.matches.map(({ id }) => id).sort();

test("each turn has its own address and the same key, in the reader's language, and the database holds no key", async () => {
  const { id, path, asha, ben } = await start();
  await ben.patch('/api/me', { locale: 'hi' }).expect(200);
  const first = new URL(await linkFrom(asha, id));
  await shoot(asha, id);
  const { url, text } = (await asha.post(`${path}/turn-link`).expect(200)).body;
  expect(new URL(url).pathname).not.toBe(first.pathname);
  expect(new URL(url).hash).toBe(first.hash);
  expect(first.hash).toMatch(/^#[0-9a-f]{40}$/);
  expect(text).toMatch(/बारी/);

  const keys = [first.hash.slice(1), await keyFrom(await linkDevice(asha), id)];
  const stored = await everything(world.server.context.prisma);
  await caller(world.server.url).get(first.pathname.replace('/t/', '/api/turns/')).expect(200);
  expect(await everything(world.server.context.prisma)).toEqual(stored);
  for (const key of keys) {
    expect((await sitDown(asha.url, key)).id).toBe(ben.id);
    expect(JSON.stringify(stored) + world.server.logs).not.toContain(key);
  }
  expect(await codeOf(take(keys[0].slice(0, -1)))).toBe('404 seat_key_not_found');
});

test('there is no key without leave, after a typed code, a quick match or a host app, until the player allows it', async () => {
  const { url } = world.server;
  async function joined(asha, form: 'code' | 'inviteToken') {
    const ben = await signUp(url, 'Ben');
    const view = (await asha.post('/api/matches', { seatLink: true }).expect(201)).body;
    await ben.post(`/api/invites/${view[form]}/accept`, { seatLink: true }).expect(200);
    return { id: view.id, asha, ben };
  }
  const host = caller(url, SERVICE_KEY);
  await host.put('/api/service/players/u1', { name: 'Hosted' }).expect(201);
  const { player, token } = (await host.post('/api/service/players/u1/sessions').expect(201)).body;
  const quick = await startQuickMatch(url);
  await shoot(quick.asha, quick.id);
  const challenge = (await quick.asha.post('/api/matches', { opponent: quick.ben.id }).expect(201)).body;

  for (const [{ id, asha, ben }, ask] of [
    [await startMatch(url), true],
    [await joined(await signUp(url, 'Asha'), 'code'), false],
    [await joined({ ...player, url, ...caller(url, token) }, 'inviteToken'), false],
    [{ ...quick, id: challenge.id }, false],
  ] as const) {
    expect([await keyFrom(asha, id), await keyFrom(ben, id)]).toEqual(['', '']);
    expect((await ben.get(`/api/me/seat-links/${asha.id}`)).body).toEqual({ allowed: false, ask });
    await ben.put(`/api/me/seat-links/${asha.id}`).expect(204);
    expect([(await seatedBy(asha, id)).id, await keyFrom(ben, id)]).toEqual([ben.id, '']);
  }
  expect(await keyFrom(quick.asha, quick.id)).toBe('');
  expect(await codeOf(quick.asha.put(`/api/me/seat-links/${player.id}`))).toBe('404 player_not_found');
});

test('in doubles the link has no key, though its players have leave', async () => {
  const { asha, ben } = await start();
  const { id, inviteToken } = (await asha.post('/api/matches', { seats: 4, seatLink: true }).expect(201)).body;
  expect(await codeOf(asha.post(`/api/matches/${id}/turn-link`))).toBe('409 seats_free');
  for (const guest of [ben, await signUp(asha.url, 'C'), await signUp(asha.url, 'D')])
    await guest.post(`/api/invites/${inviteToken}/accept`, { seatLink: true }).expect(200);
  await asha.post(`/api/matches/${id}/start`).expect(200);
  expect(await linkFrom(asha, id)).toMatch(/\/t\/[^#]+$/);
});

test('a browser keeps its player, and gathers the seats that are one player’s', async () => {
  const { id, asha, ben } = await start();
  const other = await start({ ben });
  const key = await keyFrom(asha, id);
  expect(await codeOf(inBrowserOf(asha, key))).toBe('409 own_link');
  expect((await inBrowserOf(ben, key).expect(201)).body.token).toBe(ben.token);
  expect(await usesOf(ben)).toEqual([]);
  const asGuest = await inBrowserOf(other.asha, key).expect(201);
  expect([asGuest.body.player.id, asGuest.headers['set-cookie']]).toEqual([ben.id, undefined]);

  const seat = await seatedBy(other.asha, other.id);
  expect((await inBrowserOf(seat, key).expect(201)).body.token).toBe(seat.token);
  expect(await idsOf(seat)).toEqual([id, other.id].sort());
  await ben.delete(`/api/me/seat-links/${asha.id}`).expect(204);
  expect(await idsOf(seat)).toEqual([other.id]);
});

test('however many seats a sender takes, no other device is signed out, nor a seat that has notifications', async () => {
  const { id, asha, ben } = await start();
  const key = await keyFrom(asha, id);
  const [notified, idle] = [await sitDown(asha.url, key), await sitDown(asha.url, key)];
  await subscribe(notified, world.push);
  for (let count = 0; count < 20; count++) await sitDown(asha.url, key);
  const statuses = await Promise.all([ben, notified, idle].map(async (each) => (await each.get('/api/me')).status));
  expect(statuses).toEqual([200, 200, 401]);
});

test('a seat reads what is written from then on, and a report says what it wrote', async () => {
  const { id, path, asha, ben } = await start();
  const before = (await asha.post(`${path}/messages`, { text: 'Before' }).expect(201)).body;
  const bens = (await ben.post(`${path}/messages`, { text: 'Mine' }).expect(201)).body;
  const seat = await seatedBy(asha, id);
  const rude = (await seat.post(`${path}/messages`, { text: 'Rude' }).expect(201)).body;
  const after = (await asha.post(`${path}/messages`, { text: 'After' }).expect(201)).body;
  const read = async (player) =>
    (await player.get(`${path}/messages`)).body.messages.map(({ text, unread }) => [text, unread]);
  await seat.put(`${path}/messages/read`, { upTo: before.id }).expect(404);
  await seat.delete(`${path}/messages/${bens.id}`).expect(404);
  await seat.put(`${path}/messages/read`, { upTo: after.id }).expect(204);
  expect(await read(seat)).toEqual([
    ['Rude', false],
    ['After', false],
  ]);
  expect((await read(ben))[0]).toEqual(['Before', true]);

  for (const { id: messageId } of [bens, rude])
    await asha.post('/api/reports', { playerId: ben.id, messageId, reason: 'Words' }).expect(201);
  const { reports } = await admin(world.server, 'reports');
  expect(Object.fromEntries(reports.map(({ quote, byKey }) => [quote, byKey]))).toEqual({ Rude: true, Mine: false });
});

test('"That was not me" strikes out what that seat decided, and nothing else', async () => {
  const honest = await start();
  const { asha, ben } = honest;
  const inbox = await subscribe(ben, world.push);
  await (await seatedBy(asha, honest.id)).post(`${honest.path}/resignation`).expect(200);
  expect(await takePushes(world, inbox)).toEqual([expect.stringContaining('A link was used to take your seat')]);

  const [resigned, ownChoice] = [await start(honest), await start(honest)];
  const playedOut = await start({ asha: ben, ben: asha }, { position: LAST_COIN.position, rules: 'casual' });
  const impostor = await seatedBy(asha, resigned.id);
  const ashasKey = await keyFrom(impostor, resigned.id);
  await impostor.post(`${resigned.path}/resignation`).expect(200);
  await shoot(impostor, playedOut.id, LAST_COIN.shots[0]);
  await shoot(asha, ownChoice.id);
  await shoot(impostor, ownChoice.id);
  await ben.post(`${ownChoice.path}/resignation`).expect(200);

  const uses = await usesOf(ben);
  expect(uses.map(({ link }) => link.name)).toEqual(['Asha', 'Asha']);
  await asha.post(`/api/me/seat-uses/${uses[1].id}/denial`).expect(404);
  const { struckOut } = (await ben.post(`/api/me/seat-uses/${uses[1].id}/denial`).expect(200)).body;
  expect(struckOut.sort()).toEqual([resigned.id, playedOut.id].sort());
  expect(await viewOf(asha, resigned.id)).toMatchObject({ voided: true, cancellation: { by: 1 } });
  expect((await asha.get('/api/me')).body.record).toMatchObject({ wins: 2, losses: 0 });
  expect((await ben.get(`/api/me/opponents/${asha.id}`)).body).toMatchObject({ wins: 0, losses: 2 });
  expect([await usesOf(ben), await keyFrom(asha, honest.id)]).toEqual([[uses[0]], '']);
  await impostor.get('/api/me').expect(401);
  await take(ashasKey).expect(404);
});

test('"That was not me" strikes out a match that the seat began, spoiled, or left to run out of time', async () => {
  const ended = await start();
  const { asha, ben } = ended;
  const pair = { asha, ben };
  const [spoiled, timedOut, untouched] = [await start(pair), await start(pair, { turnDays: 1 }), await start(pair)];
  await shoot(asha, spoiled.id);
  for (const player of [asha, ben, asha]) await shoot(player, timedOut.id);
  const impostor = await seatedBy(asha, ended.id);
  await ben.post(`${ended.path}/resignation`).expect(200);
  await shoot(impostor, spoiled.id);
  const begun = (await impostor.post(`${ended.path}/rematch`).expect(200)).body;
  const challenge = async () => (await asha.post('/api/matches', { opponent: ben.id }).expect(201)).body;
  const [accepted, ownChoice] = [await challenge(), await challenge()];
  await impostor.post(`/api/matches/${accepted.id}/acceptance`).expect(200);
  for (const player of [ben, impostor]) await player.post(`/api/matches/${ownChoice.id}/acceptance`).expect(200);
  await world.server.advance(2 * DAY);
  expect((await viewOf(ben, timedOut.id)).counted).toBe(true);

  await asha.post('/api/reports', { playerId: ben.id, matchId: untouched.id, reason: 'He keeps ringing' }).expect(201);
  const { reports } = await admin(world.server, 'reports');
  expect(reports.find(({ matchId }) => matchId === untouched.id).byKey).toBe(true);

  const { struckOut } = (await ben.post(`/api/me/seat-uses/${(await usesOf(ben))[0].id}/denial`).expect(200)).body;
  expect(struckOut.sort()).toEqual([spoiled, timedOut, begun, accepted].map(({ id }) => id).sort());
  expect((await ben.get('/api/me')).body.record).toMatchObject({ wins: 0, losses: 1 });
});

test("an old result's link opens only the latest result, and a seat cannot drop a note that it is not shown", async () => {
  const old = await start();
  const { asha, ben } = old;
  const latest = await start(old);
  for (const { path } of [old, latest]) {
    await ben.post(`${path}/resignation`).expect(200);
    await world.server.advance(DAY);
  }
  await asha.put(`${latest.path}/question`, { text: 'Why?' }).expect(200);
  const seat = await seatedBy(asha, old.id);
  expect(await idsOf(seat)).toEqual([latest.id]);
  await seat.post(`${latest.path}/seen`, { types: ['asked'] }).expect(200);
  expect((await viewOf(ben, latest.id)).notes).toMatchObject([{ type: 'asked' }]);
});

test('a fixture stays outside the key when it is played again', async () => {
  const { id, asha, ben } = await start();
  const seat = await seatedBy(asha, id);
  const cup = (await asha.post('/api/competitions', { name: 'Cup', kind: 'league' }).expect(201)).body;
  await ben.post(`/api/competition-invites/${cup.code}/accept`).expect(200);
  const [{ matchId, number }] = (await asha.post(`/api/competitions/${cup.id}/start`).expect(200)).body.fixtures;
  await ben.post(`/api/matches/${matchId}/resignation`).expect(200);
  await admin(world.server, 'void', { id: matchId });
  const [replayed] = (await asha.get(`/api/competitions/${cup.id}`)).body.fixtures;
  expect(replayed).toMatchObject({ number, matchId: expect.not.stringMatching(matchId) });
  expect(await idsOf(seat)).toEqual([id]);
});

test('whoever asks for a rematch may break at once, and each keeps their coins', async () => {
  for (const [asker, other, coins] of [
    ['asha', 'ben', [9, 6]],
    ['ben', 'asha', [6, 9]],
  ] as const) {
    const pair = await start({}, { coins: [9, 6] });
    await pair.ben.post(`${pair.path}/resignation`).expect(200);
    const offer = (await pair[asker].post(`${pair.path}/rematch`, { breaks: true }).expect(200)).body;
    expect(offer).toMatchObject({ seat: 0, waiting: true, state: { setup: { coins } } });
    await shoot(pair[asker], offer.id);
    const accepted = (await pair[other].post(`${pair.path}/rematch`, { breaks: true }).expect(200)).body;
    expect(accepted).toMatchObject({ id: offer.id, status: 'playing', seat: 1, waiting: true });
  }
});

const blocks = (who, whom) => who.put(`/api/me/blocks/${whom.id}`).expect(204);
const suspends = async ({ id }) => {
  for (const command of ['suspend', 'unsuspend'] as const) await admin(world.server, command, { id });
};

test.for(
  Object.entries({
    'its player withdraws it': ({ asha, ben }) => ben.delete(`/api/me/seat-links/${asha.id}`).expect(204),
    'its sender replaces it': ({ asha, path }) => asha.delete(`${path}/turn-link`).expect(204),
    'its player blocks': ({ asha, ben }) => blocks(ben, asha),
    'its sender blocks': ({ asha, ben }) => blocks(asha, ben),
    'its player is suspended': ({ ben }) => suspends(ben),
    'its sender is suspended': ({ asha }) => suspends(asha),
    'its player is deleted': ({ ben }) => ben.delete('/api/me').expect(204),
    'its sender is deleted': ({ asha }) => asha.delete('/api/me').expect(204),
  }),
)('a key ends for good, with its seats and sockets, when %s', async ([, end]) => {
  const pair = await start();
  const { id, path, asha, ben } = pair;
  const key = await keyFrom(asha, id);
  const seat = await sitDown(asha.url, key);
  const { closed } = await listen(seat, id);
  await end(pair);
  expect(await closed).toBe(4403);
  await seat.get(path).expect(401);

  await Promise.all([asha.delete(`/api/me/blocks/${ben.id}`), ben.delete(`/api/me/blocks/${asha.id}`)]);
  await ben.put(`/api/me/seat-links/${asha.id}`);
  expect((await asha.post(`${path}/turn-link`)).text).not.toContain(key);
  expect(await codeOf(take(key))).toBe('404 seat_key_not_found');
});

test('to the sender a block looks just like a withdrawn leave', async () => {
  const seen = [];
  for (const end of [blocks, (ben, asha) => ben.delete(`/api/me/seat-links/${asha.id}`).expect(204)]) {
    const { id, path, asha, ben } = await start();
    await subscribe(ben, world.push);
    await shoot(asha, id);
    await end(ben, asha);
    const { url, text } = (await asha.post(`${path}/turn-link`).expect(200)).body;
    const { reachable, nudgeable } = await viewOf(asha, id);
    seen.push([new URL(url).hash, text, reachable, nudgeable, (await asha.get(`/api/me/seat-links/${ben.id}`)).body]);
  }
  expect(seen[0]).toEqual(seen[1]);
  expect(seen[0][2]).toEqual([1]);
});

test('any old link leads a seated player to the current match, and a stranger nowhere', async () => {
  const { id, path, inviteToken, asha, ben } = await start();
  const links = [
    new URL(await linkFrom(asha, id)).pathname.replace('/t/', '/api/turns/'),
    `/api/invites/${inviteToken}`,
  ];
  await ben.post(`${path}/resignation`).expect(200);
  await world.server.advance(31 * DAY);
  await cleanUp(world.server.context);
  const rematch = (await asha.post(`${path}/rematch`).expect(200)).body;
  const seat = await seatedBy(await linkDevice(asha), rematch.id);
  for (const link of links) {
    for (const player of [asha, ben])
      expect((await player.get(link)).body).toMatchObject({ matchId: id, currentMatchId: rematch.id });
    expect((await seat.get(link)).body).toMatchObject({ matchId: null, currentMatchId: rematch.id });
    expect((await caller(asha.url).get(link)).body).toMatchObject({ matchId: null, currentMatchId: null });
  }
});
