// Doubles, groups, and the comings and goings of a season.
import { expect, test } from 'vitest';
import { DAY, HOUR } from '../../api/core/clock.ts';
import { subscribe, takePushes, useWorld } from '../../harness/anytime.ts';
import { caller, codeOf, shoot, signUp, viewOf } from '../../harness/players.ts';
import { sitDown } from '../seats/testing/seats.ts';
import { keyIn, openClub, openContest, sendList } from './testing/contest.ts';

const world = useWorld();
const club = (...details) => openClub(world.server.url, ...details);
const open = (link) => sitDown(world.server.url, keyIn(link));
const made = async (request) => (await request.expect((answer) => expect(answer.ok, answer.text).toBe(true))).body;
const inPlay = ({ fixtures }) => fixtures.filter(({ status }) => status === 'playing');

/** Asha and Chitra against Ben and Dev, by seat. */
async function openDoubles(terms = {}) {
  const own = await club('Name,Partner\nAsha,Chitra\nBen,Dev', { match: { seats: 4 }, ...terms });
  const links = [0, 1].flatMap((place) => own.roster.map(({ players }) => players[place]));
  return { ...own, seats: await Promise.all(links.map(open)) };
}

test('thirty-one members finish in seven rounds, with the best two of each group going through', async () => {
  const list = Array.from({ length: 31 }, (_, seed) => `Member ${seed + 1}`).join('\n');
  const { path, organiser, roster, view } = await club(list, { kind: 'league' });
  expect((await view()).plan).toMatchObject({ rounds: 31, inGroups: { rounds: 7 } });
  await made(organiser.patch(path, { kind: 'groups' }));
  const seedOf = (id) => roster.findIndex((each) => each.id === id) + 1;
  let latest = await made(organiser.post(`${path}/start`));
  while (latest.status === 'playing') {
    const [{ number, players }] = inPlay(latest);
    const [winner] = [...players].sort((a, b) => seedOf(a) - seedOf(b));
    latest = await made(organiser.put(`${path}/fixtures/${number}/award`, { winner, reason: 'Played at the club' }));
  }
  const seedsIn = (round) =>
    latest.fixtures.filter((each) => each.round === round).map(({ players }) => players.map(seedOf).join('v'));
  expect(latest.groups[1].map(({ playerId }) => seedOf(playerId))).toEqual([2, 15, 18, 31]);
  expect(seedsIn(4).join(' ')).toBe('1v15 8v10 4v14 5v11 2v16 7v9 3v13 6v12');
  expect([latest.rounds.length, seedsIn(7), seedOf(latest.winner)]).toEqual([7, ['1v2'], 1]);
  expect(latest.standings.map(({ place }) => place).slice(0, 5)).toEqual([1, 2, 3, 3, 5]);
  expect((await organiser.get(`${path}/results?of=standings`)).text).toContain('1,"Member 1",6,6,0,0,12,12,,1,1');
});

test("a pair's time is both partners', all four are reminded, and the slower pair loses at the date", async () => {
  const { path, organiser, roster, seats, view } = await openDoubles({ roundDays: 4 });
  const [{ matchId }] = (await made(organiser.post(`${path}/start`))).fixtures;
  expect((await viewOf(seats[0], matchId)).players.map(({ name }) => name)).toEqual(['Asha', 'Ben', 'Chitra', 'Dev']);
  for (const [seat, hours] of [1, 30, 35].entries()) {
    await world.server.advance(hours * HOUR);
    await shoot(seats[seat], matchId);
  }
  const [fixture] = (await view()).fixtures;
  expect(fixture.waitedSeconds.map((seconds) => Math.round(seconds / 3600))).toEqual([36, 30]);
  expect(fixture).toMatchObject({ waitingOn: [roster[1].id], waitingOnPlayer: seats[3].id });

  const inbox = await subscribe(seats[2], world.push);
  await world.server.advance(7 * HOUR);
  expect((await takePushes(world, inbox)).join()).toContain('your match against Ben & Dev');
  await world.server.advance(18 * HOUR);
  const late = await made(organiser.post(`${path}/late-message`));
  expect(late.text).toBe(`Club cup: these matches are waiting for a turn.\n• Dev: 25 hours\nStandings: ${late.url}`);
  await made(caller(world.server.url).get(`/api${new URL(late.url).pathname}`));

  await world.server.advance(DAY);
  expect(await view()).toMatchObject({ winner: roster[0].id, fixtures: [{ decidedBy: 'finish-by' }] });
  expect((await takePushes(world, inbox)).join()).toContain('You and your partner are the champions!');
  expect((await made(seats[2].get('/api/competitions'))).competitions).toMatchObject([
    { entrantCount: 2, winner: { id: roster[0].id, name: 'Asha & Chitra' }, champions: [seats[0].id, seats[2].id] },
  ]);
});

test('before a live match begins, the pair with more missing is charged', async () => {
  const { path, organiser, roster, seats, view } = await openDoubles({
    match: { seats: 4, pace: 'live' },
    roundDays: 1,
  });
  const [{ matchId }] = (await made(organiser.post(`${path}/start`))).fixtures;
  const awaited = [];
  for (const seat of [0, 1, 3]) {
    await made(seats[seat].post(`/api/matches/${matchId}/presence`, { visible: true }));
    awaited.push((await view()).fixtures[0].waitingOnPlayer);
  }
  expect(awaited).toEqual([1, 3, 2].map((seat) => seats[seat].id));
  await world.server.advance(DAY);
  expect(await view()).toMatchObject({ winner: roster[1].id, fixtures: [{ decidedBy: 'finish-by' }] });
});

test('nobody is seated with a partner whom they have a block with', async () => {
  const { path, organiser, roster } = await club('Asha & Chitra\nBen & Dev', { match: { seats: 4 } });
  const [asha, other] = [await open(roster[0]), await signUp(world.server.url, 'Esha')];
  await made(asha.put(`/api/me/blocks/${other.id}`));
  const second = roster[0].players[1];
  expect(await codeOf(other.post('/api/sessions', { seatKey: keyIn(second) }))).toBe('403 not_reachable');
  await made(asha.put(`/api/me/blocks/${(await open(second)).id}`));
  expect((await made(organiser.post(`${path}/start`))).fixtures).toMatchObject([
    { matchId: null, decidedBy: 'walkover', winner: roster[1].id },
  ]);
});

test("one partner's block, withdrawal or resignation is the pair's", async () => {
  const blocking = await openDoubles();
  await made(blocking.seats[2].put(`/api/me/blocks/${blocking.seats[3].id}`));
  expect((await made(blocking.organiser.post(`${blocking.path}/start`))).winner).toBe(blocking.roster[1].id);
  for (const way of ['withdraws', 'resigns']) {
    const { path, organiser, roster, seats, view } = await openDoubles();
    const [{ matchId }] = (await made(organiser.post(`${path}/start`))).fixtures;
    await made(
      way === 'resigns'
        ? seats[3].post(`/api/matches/${matchId}/resignation`)
        : seats[3].delete(`${path}/entrants/${seats[3].id}`),
    );
    expect([(await view()).winner, (await viewOf(seats[0], matchId)).state.result.winner]).toEqual([roster[0].id, 0]);
  }
});

test('a partner is named on entry or drawn at the start, and nobody is left over', async () => {
  const contest = await openContest([world.server.url], 3, { match: { seats: 4 } });
  const [asha, , chitra] = contest.players;
  const enter = (player, body) => made(player.post(`/api/competition-invites/${contest.code}/accept`, body));
  await enter(chitra, { partner: 'Dev' });
  const { entrants } = await enter(chitra, { partner: 'Dev' });
  expect(entrants.map(({ name }) => name)).toEqual(['Asha', 'Ben', 'Chitra & Dev']);
  const link = `${contest.path}/entrants/${entrants[2].players[1].id}/link`;
  expect(await codeOf(contest.players[1].post(link))).toBe('403 organiser_only');
  await open(await made(chitra.post(link)));
  expect(await codeOf(chitra.post(link))).toBe('403 organiser_only');

  const esha = await signUp(world.server.url, 'Esha');
  await enter(esha);
  expect(await codeOf(asha.post(`${contest.path}/start`))).toBe('409 partner_missing');
  await made(esha.delete(`${contest.path}/entrants/${esha.id}`));
  expect((await contest.start()).entrants.map(({ name }) => name)).toEqual(['Asha & Ben', 'Chitra & Dev']);
});

test('late entries come in until the first round closes, and a league grows to fit them', async () => {
  const { path, organiser, view } = await club('Asha\nBen\nChitra\nDev', { kind: 'league', roundDays: 2 });
  const before = await made(organiser.post(`${path}/start`));
  await made(sendList(organiser, `${path}/roster`, 'Esha\nFarid'));
  const after = await view();
  expect([after.rounds.length, after.fixtures.length, inPlay(after).length]).toEqual([5, 15, 3]);
  expect(inPlay(after).map(({ matchId }) => matchId)).toEqual(
    expect.arrayContaining(inPlay(before).map(({ matchId }) => matchId)),
  );
  await world.server.advance(2 * DAY);
  expect((await sendList(organiser, `${path}/roster`, 'Gita').expect(409)).body.detail).toContain(
    'The first round is over',
  );
  expect(await view()).toMatchObject({ takesLateEntries: false, entrants: { length: 6 } });
});

test('a substitute takes over the board and the results, and the leaver loses the match', async () => {
  const contest = await openContest([world.server.url], 2);
  const [asha, ben] = contest.players;
  const [{ matchId }] = (await contest.start()).fixtures;
  await shoot(asha, matchId);
  const replace = () =>
    made(asha.post(`${contest.path}/entrants/${ben.id}/substitute`, { name: 'Dev' }).set('Idempotency-Key', 'k'));
  const link = await replace();
  expect(await replace()).toEqual(link);
  const dev = await open(link);
  expect((await contest.view()).fixtures).toMatchObject([{ matchId, players: [asha.id, dev.id] }]);
  expect((await shoot(dev, matchId)).seq).toBe(2);
  expect([await codeOf(ben.get(`/api/matches/${matchId}`)), await codeOf(ben.get(contest.path))]).toEqual([
    '404 match_not_found',
    '404 competition_not_found',
  ]);
});

test('someone removed by mistake comes back, before the start or after, with no loss on their record', async () => {
  const contest = await openContest([world.server.url], 2);
  const [asha, ben] = contest.players;
  const own = `${contest.path}/entrants/${ben.id}`;
  await made(asha.delete(own));
  expect((await contest.view()).removed).toEqual([{ id: ben.id, name: 'Ben' }]);
  expect(await made(asha.put(`${own}/reinstatement`))).toMatchObject({ removed: [], entrants: { length: 2 } });

  const [{ matchId }] = (await contest.start()).fixtures;
  await made(asha.delete(own));
  const losses = async () => (await made(ben.get('/api/me'))).record.losses;
  expect([(await contest.view()).winner, await losses()]).toEqual([asha.id, 0]);
  expect((await viewOf(ben, matchId)).ending).toEqual({ winner: 0, cause: 'removed', by: [1], uncounted: 'ruling' });
  expect(await codeOf(ben.put(`${own}/reinstatement`))).toBe('403 organiser_only');
  const back = await made(asha.put(`${own}/reinstatement`));
  expect([back.status, back.winner, inPlay(back).length, await losses()]).toEqual(['playing', null, 1, 0]);
  expect(await viewOf(ben, matchId)).toMatchObject({ ending: { winner: null, cause: 'stopped' } });
});

test('an organiser who does not play follows it after handing it over, can report it, and downloads it in Tamil', async () => {
  const { id, path, organiser } = await openClub(world.server.url, 'Asha\nBen', { kind: 'league' });
  const [chitra, outsider] = await Promise.all(['Chitra', 'Dev'].map((name) => signUp(world.server.url, name)));
  await made(chitra.post(`/api/competition-invites/${(await made(organiser.get(path))).code}/accept`));
  await made(organiser.patch(path, { organiser: chitra.id }));
  expect((await made(organiser.get('/api/competitions'))).competitions).toMatchObject([{ id }]);
  expect((await made(organiser.get(path))).organiser.id).toBe(chitra.id);
  expect(await codeOf(organiser.post(`${path}/start`))).toBe('403 organiser_only');

  await made(chitra.post(`${path}/start`));
  const { text } = await organiser.get(`${path}/results?language=ta`).expect(200);
  expect(text.replace(/Asha|Ben|Chitra|[\dT:.-]+Z/g, '')).not.toMatch(/[a-z]/i);

  const report = { playerId: chitra.id, competitionId: id, reason: 'Its name' };
  expect(await codeOf(outsider.post('/api/reports', report))).toBe('404 competition_not_found');
  expect(await codeOf(organiser.post('/api/reports', { ...report, playerId: outsider.id }))).toBe(
    '404 player_not_found',
  );
  const { prisma } = world.server.context;
  const where = await made(organiser.post('/api/reports', report));
  expect(await prisma.report.findUnique({ where })).toMatchObject({ name: 'Chitra', quote: 'Club cup' });
  await made(organiser.delete('/api/me'));
  expect((await prisma.competition.findUnique({ where: { id } })).formerOrganisers).toEqual([]);
});

test('there is no way back into a knock-out once the next round has a shot in it', async () => {
  const contest = await openContest([world.server.url], 3);
  const [asha, , chitra] = contest.players;
  await contest.start();
  await made(asha.delete(`${contest.path}/entrants/${chitra.id}`));
  await shoot(asha, (await contest.inPlay())[0].matchId);
  expect(await codeOf(asha.put(`${contest.path}/entrants/${chitra.id}/reinstatement`))).toBe('409 too_late');
});
