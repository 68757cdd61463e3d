// A list of members, and the link that each is given.
import { expect, onTestFinished, test } from 'vitest';
import { RATES } from '../../api/core/limits.ts';
import { cleanUp } from '../../api/server/clean-up.ts';
import { ServiceClient } from '../../client/index.ts';
import { useWorld } from '../../harness/anytime.ts';
import { overtakeAt } from '../../harness/overtake.ts';
import { caller, codeOf, shoot, signUp, startMatch, viewOf } from '../../harness/players.ts';
import { startServer } from '../../harness/server.ts';
import { SERVICE_KEY } from '../../harness/webhook-receiver.ts';
import { admin } from '../admin/testing/admin.ts';
import { keyFrom, sitDown } from '../seats/testing/seats.ts';
import { keyIn, openClub, sendList } from './testing/contest.ts';

const world = useWorld({ SERVICE_KEY });
const club = (...details) => openClub(world.server.url, ...details);
const open = (link) => sitDown(world.server.url, keyIn(link));
const tryOpening = (link, who = caller(world.server.url)) => who.post('/api/sessions', { seatKey: keyIn(link) });
const made = async (request) => (await request.expect((answer) => expect(answer.ok, answer.text).toBe(true))).body;
const namesIn = ({ entrants }) => entrants.map(({ name }) => name);

test('a file is shown as understood, entered once under one key, and kept as names alone', async () => {
  const { path, organiser, view } = await club('Asha');
  const file = Buffer.from('\ufeffClub list\r\nPhone\tName\r\n9876543210\tAsha\r\n\tJosé\r\n\t=1+1', 'utf16le');
  expect(await made(sendList(organiser, `${path}/roster/preview`, file))).toEqual({
    entrants: [
      { line: 3, names: ['Asha'], entered: true },
      { line: 4, names: ['José'], entered: false },
      { line: 5, names: ['=1+1'], entered: false },
    ],
    ignored: [1, 2],
  });
  expect(namesIn(await view())).toEqual(['Asha']);

  const send = (list) => sendList(organiser, `${path}/roster?entered=skip`, list).set('Idempotency-Key', 'once');
  const [first, second] = await Promise.all([made(send(file)), made(send(file))]);
  expect([namesIn(first), second]).toEqual([['José', '=1+1'], first]);
  expect(await codeOf(send('Dev'))).toBe('422 key_reused');
  expect((await view()).entrants.slice(1).map(({ id }) => id)).toEqual(first.entrants.map(({ id }) => id));

  const { csv } = await made(organiser.post(`${path}/links`));
  expect(csv.split('\r\n').slice(2, 4)).toEqual([
    `"José","${first.entrants[0].url}"`,
    `"'=1+1","${first.entrants[1].url}"`,
  ]);
  const { prisma } = world.server.context;
  const stored = JSON.stringify(
    await Promise.all(
      [prisma.player, prisma.entrant, prisma.seatKey, prisma.seatLink].map((table) => table.findMany()),
    ),
  );
  expect([keyIn(first.entrants[0]), '9876543210'].filter((secret) => stored.includes(secret))).toEqual([]);
});

test('a pair of whom only one is entered already is refused by line, unless namesakes are wanted', async () => {
  const { path, organiser, view } = await club('Name,Partner\nDev,Meera', { match: { seats: 4 } });
  const list = 'Name,Partner\nDev,Meera\nRavi,Zoë\n';
  expect(await made(sendList(organiser, `${path}/roster?entered=skip`, list))).toMatchObject({ entrants: [{}] });
  const half = 'Name,Partner\nKiran,Meera';
  const refused = await sendList(organiser, `${path}/roster?entered=skip`, half).expect(422);
  expect(refused.body.detail).toMatch(/^Line 2: “.?Meera.?” is already entered/);
  expect((await view()).entrants).toHaveLength(2);
  await made(sendList(organiser, `${path}/roster?entered=add`, half));
});

test('the name of someone who is removed before they open their link is not kept', async () => {
  const { path, organiser, roster } = await club('Asha\nBen');
  await made(organiser.delete(`${path}/entrants/${roster[1].id}`));
  await cleanUp(world.server.context);
  const stored = await Promise.all(
    roster.map(({ id }) => world.server.context.prisma.player.findUnique({ where: { id } })),
  );
  expect(stored.map(({ name }) => name)).toEqual(['Asha', 'Former player']);
});

test('a list with a fault enters nobody, and says where in the language asked for', async () => {
  const { path, organiser, view } = await club('Asha', { kind: 'league' });
  const refusal = async (list, language = 'en') =>
    (await sendList(organiser, `${path}/roster`, list).set('Accept-Language', language).expect(422)).body.detail;
  expect(await refusal('Ben\nRao, Chitra')).toMatch(/^Line 2: more than one part/);
  expect(await refusal('Ben\nRao, Chitra', 'hi')).toMatch(/^पंक्ति 2:/);
  expect(await refusal('Ben\n'.repeat(40))).toMatch(/^Line 32: a league can have at most 32/);
  expect(await codeOf(sendList(organiser, `${path}/roster`, 'B'.repeat(600_000)))).toBe('413 too_large');
  expect(await codeOf(organiser.post(`${path}/roster`, { names: ['Ben'] }))).toBe('400 malformed');
  expect(namesIn(await view())).toEqual(['Asha']);
});

test('a link gives the place once, and after that a seat in its fixtures and nothing else', async () => {
  const { id, path, organiser, roster, view } = await club('Asha\nBen');
  const [{ matchId }] = (await made(organiser.post(`${path}/start`))).fixtures;
  await made(caller(world.server.url).post('/api/member-links', { seatKey: keyIn(roster[0]) }));
  expect((await view()).entrants.map(({ players }) => players[0].unclaimed)).toEqual([true, true]);

  const both = await Promise.all([open(roster[0]), open(roster[0])]);
  const isSeat = await Promise.all(both.map(async (each) => Boolean((await made(each.get('/api/me'))).byKey)));
  expect([...isSeat].sort()).toEqual([false, true]);
  const [asha, seat] = isSeat[0] ? both.reverse() : both;
  expect([asha.id, seat.id]).toEqual([roster[0].id, roster[0].id]);
  expect((await view()).entrants.map(({ players }) => players[0].unclaimed)).toEqual([undefined, true]);

  const friendly = await made(asha.post('/api/matches'));
  const other = await made(asha.post('/api/competitions', { name: 'Other', kind: 'league' }));
  await shoot(seat, matchId);
  expect((await made(seat.get('/api/matches'))).matches.map((each) => each.id)).toEqual([matchId]);
  expect((await made(seat.get('/api/competitions'))).competitions.map((each) => each.id)).toEqual([id]);
  await made(seat.get(path));
  expect(await codeOf(seat.get(`/api/matches/${friendly.id}`))).toBe('404 match_not_found');
  expect(await codeOf(seat.get(`/api/competitions/${other.id}`))).toBe('404 competition_not_found');
  expect(await codeOf(seat.delete(`${path}/entrants/${asha.id}`))).toBe('403 seat_only');

  const reissued = await made(organiser.post(`${path}/entrants/${asha.id}/link`, { replace: true }));
  expect([await codeOf(tryOpening(roster[0])), await codeOf(seat.get(path))]).toEqual([
    '404 seat_key_not_found',
    '401 unauthenticated',
  ]);
  const again = await open(reissued);
  await made(again.post(`/api/matches/${matchId}/resignation`));

  const { uses } = await made(asha.get('/api/me/seat-uses'));
  expect(uses.at(-1).link).toEqual({ scope: 'member', id, name: 'Club cup' });
  expect(await made(asha.post(`/api/me/seat-uses/${uses.at(-1).id}/denial`))).toEqual({ struckOut: [matchId] });
  expect(await view()).toMatchObject({ status: 'playing', winner: null });
  expect(await codeOf(organiser.post(`${path}/entrants/${asha.id}/link`))).toBe('403 link_not_allowed');
});

test('someone who plays here takes their place as themselves, even in a match under way', async () => {
  const { path, organiser, roster, view } = await club('Asha\nBenjamin');
  const [{ matchId }] = (await made(organiser.post(`${path}/start`))).fixtures;
  const asha = await open(roster[0]);
  await shoot(asha, matchId);
  const { ben, id: friendly } = await startMatch(world.server.url);
  for (const _ of [1, 2])
    expect(await made(tryOpening(roster[1], ben))).toEqual({ player: { id: ben.id, name: 'Ben' }, token: ben.token });
  expect((await view()).entrants[1]).toMatchObject({ id: roster[1].id, players: [{ id: ben.id }] });
  await shoot(ben, matchId);

  const seat = await open(roster[1]);
  expect([seat.id, await codeOf(seat.get(`/api/matches/${friendly}`))]).toEqual([ben.id, '404 match_not_found']);
  await made(asha.post(`/api/matches/${matchId}/resignation`));
  expect((await view()).winner).toBe(roster[1].id);
  const rematch = await made(ben.post(`/api/matches/${matchId}/rematch`));
  expect(await codeOf(seat.post(`/api/matches/${matchId}/rematch`))).toBe('404 match_not_found');
  const ashasSeat = await open(roster[0]);
  await made(ashasSeat.post(`/api/matches/${matchId}/rematch`));
  expect((await viewOf(ashasSeat, rematch.id)).status).toBe('playing');
  await made(ben.put(`/api/me/seat-links/${asha.id}`));
  expect([await keyFrom(asha, rematch.id), await keyFrom(ashasSeat, rematch.id)]).toEqual([
    expect.stringMatching(/./),
    '',
  ]);

  const idsOf = async (text) => (await admin(world.server, 'find', { text })).players.map(({ id }) => id);
  expect(await idsOf('Benjamin')).not.toContain(roster[1].id);
  const [waiting] = (await club('Benjamin\nChitra')).roster;
  expect(await idsOf('Benjamin')).toContain(waiting.id);
  await cleanUp(world.server.context);
  const left = await world.server.context.prisma.player.findUnique({ where: { id: roster[1].id } });
  expect(left).toMatchObject({ deleted: true, name: 'Former player' });
});

test('someone who plays here keeps their own sign-in when they open their link twice at once', async () => {
  const { roster } = await club('Asha\nBenjamin');
  const ben = await signUp(world.server.url, 'Ben');
  const { held, overtaking } = await overtakeAt(world.server.context.prisma.player, 'count', () =>
    made(tryOpening(roster[1], ben)),
  );
  expect([held.token, overtaking.token]).toEqual([ben.token, ben.token]);
  expect((await made(ben.get('/api/me/seat-uses'))).uses).toEqual([]);
});

test('a player has one place: an entry by the code gives way to a link, and a second link is refused', async () => {
  const { path, organiser, roster, view } = await club('Asha\nBen\nChitra');
  const asha = await signUp(world.server.url, 'Asha');
  await made(asha.post(`/api/competition-invites/${(await view()).code}/accept`));
  expect(await codeOf(organiser.post(`${path}/entrants/${asha.id}/link`))).toBe('403 link_not_allowed');
  const look = (link) => made(asha.post('/api/member-links', { seatKey: keyIn(link) }));
  expect((await look(roster[0])).entered).toBe(false);
  await made(tryOpening(roster[0], asha));
  expect((await look(roster[1])).entered).toBe(true);
  expect(await codeOf(tryOpening(roster[1], asha))).toBe('409 already_entered');
  expect(namesIn(await made(organiser.post(`${path}/start`)))).toEqual(['Asha', 'Ben', 'Chitra']);
  expect(await codeOf(tryOpening(roster[1], asha))).toBe('409 already_entered');
});

test.for(
  Object.entries({
    'withdraws their leave': ({ path }, asha) => made(asha.delete(`${path}/seat-link`)),
    'blocks the organiser': ({ organiser }, asha) => made(asha.put(`/api/me/blocks/${organiser.id}`)),
    'is blocked by the organiser': ({ organiser }, asha) => made(organiser.put(`/api/me/blocks/${asha.id}`)),
    'is removed': ({ organiser, path }, asha) => made(organiser.delete(`${path}/entrants/${asha.id}`)),
    'is replaced': ({ organiser, path }, asha) =>
      made(organiser.post(`${path}/entrants/${asha.id}/substitute`, { name: 'Dev' })),
    'is deleted': (_, asha) => made(asha.delete('/api/me')),
    'has an organiser who is suspended': ({ organiser }) => admin(world.server, 'suspend', { id: organiser.id }),
  }),
)('the link and its seats end when a member %s', async ([, act]) => {
  const own = await club('Asha\nBen');
  const [asha, seat] = [await open(own.roster[0]), await open(own.roster[0])];
  await act(own, asha);
  expect([await codeOf(tryOpening(own.roster[0])), await codeOf(seat.get(own.path))]).toEqual([
    '404 seat_key_not_found',
    '401 unauthenticated',
  ]);
  expect((await own.organiser.post(`${own.path}/entrants/${asha.id}/link`)).ok).toBe(false);
});

test('one address enters only so many names, however they are parted', async () => {
  const server = await startServer({ RATE_LIMITS: 'on' });
  onTestFinished(() => server.stop());
  const { path, organiser, view } = await openClub(server.url, 'Asha');
  await server.context.rates.count('listedNames', '127.0.0.1', RATES.listedNames.count - 5);
  const send = (list) => sendList(organiser, `${path}/roster`, list);
  await send('Ben\nRao, Chitra\n'.repeat(9)).expect(422);
  for (const list of ['Ben', 'بدر، سعد، علي']) await send(list).expect(201);
  expect([await codeOf(send('Dev')), (await view()).entrants.length]).toEqual(['429 rate_limited', 5]);
});

test('where sign-up is closed, a link makes no new player', async () => {
  const server = await startServer({ SERVICE_KEY, OPEN_SIGN_UP: 'off' });
  const host = new ServiceClient({ baseUrl: server.url, key: SERVICE_KEY });
  const { id } = await host.createCompetition({ name: 'Office', kind: 'league' });
  const { entrants } = await host.enterRoster(id, 'Asha');
  expect(await codeOf(tryOpening(entrants[0], caller(server.url)))).toBe('403 sign_up_closed');
  await server.stop();
});

test('a host app runs doubles by its own ids and by names', async () => {
  const host = new ServiceClient({ baseUrl: world.server.url, key: SERVICE_KEY });
  for (const user of 'abcdefg') await host.savePlayer(user, user.toUpperCase());
  const { id } = await host.createCompetition({
    name: 'Office',
    kind: 'knock-out',
    match: { seats: 4 },
    players: [['a', 'b'], 'c', 'd'],
  });
  const list = new TextEncoder().encode('Name,Partner\nX,Y');
  expect((await host.previewRoster(id, list)).entrants).toMatchObject([{ names: ['X', 'Y'] }]);
  const [listed] = (await host.enterRoster(id, list)).entrants;
  expect((await host.memberLinks(id)).links).toEqual(listed.players);
  expect((await host.memberLink(id, listed.players[1].id, { replace: true })).url).not.toBe(listed.players[1].url);
  await host.pairPlayers(id, ['c', 'd']);
  await host.changeCompetition(id, { kind: 'league' });
  await host.startCompetition(id);

  await expect(host.enterPlayer(id, 'e', { partner: 'f' })).rejects.toMatchObject({ code: 'competition_started' });
  await host.enterPlayer(id, 'e', { partner: 'f', late: true });
  await host.withdrawEntrant(id, 'a');
  await host.reinstateEntrant(id, 'b');
  for (const _ of [1, 2]) await host.substitutePlayer(id, 'd', 'g');
  await host.substituteByName(id, 'f', 'Z');
  const view = await host.awardFixture(id, 1, { winner: 'g', reason: 'Agreed' });
  expect(namesIn(view)).toEqual(['A & B', 'C & G', 'X & Y', 'E & Z']);
  expect(view.entrants[1].players.map(({ externalId }) => externalId)).toEqual(['c', 'g']);
  expect(view.fixtures.flatMap(({ winner }) => winner ?? [])).toEqual([view.entrants[1].id]);
  expect((await host.lateMessage(id, 'ar')).text).toContain('لا أحد متأخر');
});

test('the operator runs a season, and the log has none of its names', async () => {
  const run = (name, input) => admin(world.server, name, { id, ...input });
  const { id } = await admin(world.server, 'organise', { name: 'Season', kind: 'league', doubles: true, roundDays: 3 });
  const base64 = Buffer.from('Asha & Ben\nChitra\nDev\nEsha\nFarid').toString('base64');
  expect((await run('check-list', { base64 })).entrants).toHaveLength(5);
  const [pair, chitra, dev] = (await run('enter', { base64 })).entrants;
  await run('pair', { player: chitra.id, partner: dev.id });
  expect(await run('start', { groups: true })).toMatchObject({
    kind: 'groups',
    entrants: [{}, { name: 'Chitra & Dev' }, {}],
  });
  await run('withdraw', { player: pair.id });
  expect((await run('reinstate', { player: pair.id })).entrants[0].withdrawn).toBeUndefined();
  const gita = await run('substitute', { player: pair.players[1].id, name: 'Gita' });
  expect((await open(await run('reissue', { player: gita.id }))).name).toBe('Gita');
  expect((await run('links')).links).toHaveLength(5);
  expect((await run('late')).text).toContain('Asha, Chitra, Dev, Esha');
  const { acts } = await admin(world.server, 'log');
  expect(acts.filter(({ detail }) => detail?.includes(id))).toHaveLength(10);
  expect(JSON.stringify(acts)).not.toMatch(/Asha|Gita/);
});
