import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { findFollowed, revokeFollowLink, watchFixture } from '../../api/competitions/watching.ts';
import { DAY, HOUR } from '../../api/core/clock.ts';
import { parseSettings } from '../../api/core/settings.ts';
import { keepTime } from '../../api/server/background.ts';
import { startServer as startNode } from '../../api/server/start.ts';
import { ServiceClient } from '../../client/index.ts';
import { caller, codeOf, shoot, signUp, via, viewOf } from '../../harness/players.ts';
import { startServer } from '../../harness/server.ts';
import { embeddedStorage } from '../../harness/storage.ts';
import { SERVICE_KEY } from '../../harness/webhook-receiver.ts';
import { admin } from '../admin/testing/admin.ts';
import { useNodes, useStillTime } from '../live/testing/nodes.ts';
import { openContest } from './testing/contest.ts';

// The embedded database reads this process's clock, so setting `Date` is a jump of the whole machine's.
test('an outage or a jump of the clock is nobody’s time, at the date and in the table', async () => {
  const seeded = await startServer({ ...embeddedStorage(), LOG_LEVEL: 'silent' });
  const contest = await openContest([seeded.url], 2, { kind: 'league', roundDays: 7 });
  const [{ matchId, players }] = (await contest.start()).fixtures;
  await seeded.stop();
  const settings = parseSettings({ ...seeded.env, PORT: String(seeded.port) });
  const [slow, quick] = players.map((id) => contest.player(id));

  const realNow = Date.now;
  let [machine, played] = [0, 0];
  vi.spyOn(Date, 'now').mockImplementation(() => realNow() + machine);
  const serve = () => startNode(settings, { clock: () => new Date(Date.now() + played) });
  let server = await serve();
  onTestFinished(async () => {
    await server.stop();
    vi.restoreAllMocks();
  });
  async function hoursTaken() {
    await keepTime(server.context);
    const [{ waitedSeconds, waitingOn, waitingSince }] = (await contest.view()).fixtures;
    const held = waitingSince ? server.context.clock() - Date.parse(waitingSince) : 0;
    expect(Math.min(...waitedSeconds)).toBeGreaterThanOrEqual(0);
    return players.map(
      (id, seat) => Math.round((waitedSeconds[seat] * 1000 + (waitingOn[0] === id ? held : 0)) / HOUR) || 0,
    );
  }

  played += DAY;
  await shoot(slow, matchId);
  await server.stop();
  machine += 72 * HOUR;
  server = await serve();
  expect(await hoursTaken()).toEqual([24, 0]);

  // The date is wrong for a while, and the turn passes before it is put right.
  machine += 200 * DAY;
  expect(await hoursTaken()).toEqual([24, 0]);
  played += 2 * HOUR;
  await shoot(quick, matchId);
  machine -= 200 * DAY;
  expect(await hoursTaken()).toEqual([24, 2]);
  played += HOUR;
  await shoot(slow, matchId);
  expect(await hoursTaken()).toEqual([25, 2]);

  played += 3 * HOUR;
  await shoot(quick, matchId);
  played += 3 * DAY;
  await keepTime(server.context);
  const { fixtures, standings } = await contest.view();
  expect(fixtures[0]).toMatchObject({ decidedBy: 'finish-by', winner: quick.id });
  expect((await viewOf(slow, matchId)).ending).toEqual({ winner: 1, cause: 'finish-by', by: [0], uncounted: null });
  expect(standings.map(({ waitedSeconds }) => Math.round(waitedSeconds / 3600))).toEqual([5, 97]);
});

test('a shot that is stored just after an outage, before any node has noticed it, is not charged for it', async () => {
  const server = await startServer({ LOG_LEVEL: 'silent' });
  onTestFinished(() => server.stop());
  const contest = await openContest([server.url], 2);
  const [{ matchId }] = (await contest.start()).fixtures;
  await server.advance(3 * DAY);
  await shoot(contest.players[0], matchId);
  await server.context.prisma.$executeRaw`UPDATE uptime SET seen_at = now() - interval '71 hours'`;
  await server.advance(0);
  const [{ waitedSeconds }] = (await contest.view()).fixtures;
  expect(waitedSeconds.map((seconds) => Math.round(seconds / 3600))).toEqual([1, 0]);
});

describe('with the clock still', () => {
  const nodes = useNodes(1, () => ({ SERVICE_KEY }));
  useStillTime(nodes);
  const open = (size, terms?) => openContest([nodes.first.url], size, terms);
  const award = ({ players, path }, number, winner) =>
    players[0].put(`${path}/fixtures/${number}/award`, { winner: winner.id, reason: 'As agreed' });
  const takeBack = ({ players, path }, number) => players[0].delete(`${path}/fixtures/${number}/award`);
  const voidMatch = ({ matchId }) =>
    caller(nodes.first.url, SERVICE_KEY).post(`/api/service/matches/${matchId}/void`).expect(200);
  const placesOf = async (contest) =>
    (await contest.view()).standings.map(({ playerId, place }) => `${place} ${contest.player(playerId).name}`);

  test.for([{ turnDays: 14 }, {}, { pace: 'live' }])('a fixture of %j goes by its round’s date', async (match) => {
    const contest = await open(2, { roundDays: 1, match });
    const [asha, ben] = contest.players;
    const { id: friendly, code } = (await asha.post('/api/matches', { turnDays: 7 }).expect(201)).body;
    await ben.post(`/api/invites/${code}/accept`).expect(200);
    const { fixtures, rounds } = await contest.start();
    const listed = async () => (await asha.get('/api/matches').expect(200)).body.matches;
    const { finishBy } = rounds[0];
    const deadline = match.pace === 'live' ? null : finishBy;
    expect(await listed()).toMatchObject([{ id: fixtures[0].matchId, finishBy, deadline }, { id: friendly }]);
    const { remindAt } = await nodes.first.context.prisma.match.findUnique({ where: { id: fixtures[0].matchId } });
    expect(remindAt && (Date.parse(finishBy) - remindAt) / DAY).toBe(deadline && 0.2);

    const later = new Date(Date.parse(finishBy) + 9 * DAY).toISOString();
    await asha.patch(`${contest.path}/rounds/1`, { finishBy: later }).expect(200);
    expect(await listed()).toMatchObject([{ id: friendly }, { id: fixtures[0].matchId, finishBy: later }]);
  });

  test('a slip is corrected though the next match has been made, until someone shoots in it', async () => {
    const contest = await open(4);
    const [asha, ben, , dev] = contest.players;
    await contest.start();
    await award(contest, 2, ben).expect(200);
    const wrong = (await award(contest, 1, dev).expect(200)).body.fixtures[2];
    expect(wrong).toMatchObject({ status: 'playing', players: [dev.id, ben.id] });

    const { fixtures } = (await award(contest, 1, asha).expect(200)).body;
    expect(fixtures).toMatchObject([{ final: false }, {}, { status: 'playing', players: [asha.id, ben.id] }]);
    expect(await viewOf(ben, wrong.matchId)).toMatchObject({ status: 'cancelled' });

    await shoot(asha, fixtures[2].matchId);
    expect((await contest.view()).fixtures.map(({ final }) => final)).toEqual([true, true, false]);
    for (const change of [award(contest, 1, dev), takeBack(contest, 1)])
      expect(await codeOf(change)).toBe('409 too_late');
  });

  test('a correction and a first shot in the next match cannot both stand', { repeats: 4 }, async () => {
    const contest = await open(3);
    const [asha, ben, chitra] = contest.players;
    await contest.start();
    const { matchId } = (await award(contest, 1, ben).expect(200)).body.fixtures[1];
    const shot = asha.post(`/api/matches/${matchId}/shots`, { seq: 0, placement: 0, angle: 0, power: 900 });
    const answers = await Promise.all([award(contest, 1, chitra), shot]);
    expect(answers.filter(({ ok }) => ok)).toHaveLength(1);
  });

  test('a match says who won its fixture and why, and an overturned result leaves the records until it is put back', async () => {
    const contest = await open(2);
    const [asha, ben] = contest.players;
    const [{ matchId: calledOff }] = (await contest.start()).fixtures;
    for (const each of [asha, ben])
      await each.post(`/api/matches/${calledOff}/offers`, { kind: 'call-off', step: 'offer' }).expect(200);
    const [{ matchId: stopped }] = await contest.inPlay();
    expect((await ben.get(`/api/matches/${calledOff}/fixture`)).body.fixture.replayedIn).toBe(stopped);

    const endingOf = async (id) => (await viewOf(ben, id)).ending;
    await award(contest, 1, ben).expect(200);
    expect(await endingOf(stopped)).toEqual({ winner: 1, cause: 'awarded', by: [1], uncounted: 'ruling' });
    await takeBack(contest, 1).expect(200);
    expect(await endingOf(stopped)).toEqual({ winner: null, cause: 'stopped', by: [], uncounted: null });

    const [fixture] = await contest.inPlay();
    await contest.concede(fixture);
    async function told() {
      const { record } = (await asha.get('/api/me')).body;
      const { wins, form } = (await asha.get(`/api/me/opponents/${ben.id}/story`).expect(200)).body;
      const { text } = (await ben.post(`/api/matches/${fixture.matchId}/turn-link`).expect(200)).body;
      return [await endingOf(fixture.matchId), record.wins, record.streak, wins, form, text];
    }
    const onTheBoard = [
      { winner: 0, cause: 'resigned', by: [1], uncounted: null },
      ...[1, 1, 1, ['won'], 'Asha won the match. Ben resigned.'],
    ];
    expect(await told()).toEqual(onTheBoard);
    await award(contest, 1, ben).expect(200);
    expect(await told()).toEqual([
      { winner: 1, cause: 'awarded', by: [1], uncounted: 'overturned' },
      ...[0, 0, 0, [], 'Ben won the match. The organiser awarded the fixture to Ben.'],
    ]);
    expect((await viewOf(ben, fixture.matchId)).notes).toMatchObject([{ type: 'ended' }]);
    expect(await codeOf(asha.put(`/api/matches/${fixture.matchId}/question`, { text: 'Why?' }))).toMatch('not_winner');
    await takeBack(contest, 1).expect(200);
    expect(await told()).toEqual(onTheBoard);
  });

  test('a table says whose places were decided by time, and more time that is asked for twice is given once', async () => {
    const contest = await open(3, { kind: 'league', match: { turnDays: 3 } });
    const ring = contest.players.map(({ id }) => id);
    const { fixtures } = await contest.start();
    const { matchId, players } = fixtures[0];
    const give = async (key) =>
      (
        await contest
          .player(players[1])
          .post(`/api/matches/${matchId}/extensions`)
          .set('Idempotency-Key', key)
          .expect(200)
      ).body.deadline;
    const [first, repeat] = await Promise.all([give('a'), give('a')]);
    expect([repeat, await give('a')]).toEqual([first, first]);
    expect(Date.parse(await give('b'))).toBeGreaterThan(Date.parse(first));

    await nodes.first.advance(HOUR);
    await shoot(contest.player(players[0]), matchId);
    // Each beats the next, so all three are level.
    const beatsNext = ([one, other]) => (ring[(ring.indexOf(one) + 1) % 3] === other ? one : other);
    for (let [next] = await contest.inPlay(); next; [next] = await contest.inPlay()) {
      const loser = next.players.find((id) => id !== beatsNext(next.players));
      await contest.player(loser).post(`/api/matches/${next.matchId}/resignation`).expect(200);
    }
    expect((await contest.view()).standings.at(-1)).toMatchObject({ playerId: players[0], points: 2, byTime: true });
  });

  test('an award that is taken back leaves the result on the board, or a match to play', async () => {
    const contest = await open(4, { kind: 'league' });
    const [played, stopped] = (await contest.start()).fixtures;
    await contest.concede(played);
    const { winner } = (await contest.view()).fixtures[0];
    await award(contest, 1, contest.player(played.players.find((id) => id !== winner))).expect(200);
    await award(contest, 2, contest.player(stopped.players[0])).expect(200);
    for (const number of [1, 2, 2]) await takeBack(contest, number).expect(200);
    const [first, second] = (await contest.view()).fixtures;
    expect(first).toMatchObject({ winner, decidedBy: 'resigned', reason: null });
    expect(second).toMatchObject({ status: 'playing', winner: null });
    expect(second.matchId).not.toBe(stopped.matchId);
  });

  test('a host app takes an award back', async () => {
    const host = new ServiceClient({ baseUrl: nodes.first.url, key: SERVICE_KEY });
    for (const user of ['a', 'b']) await host.savePlayer(user, user);
    const { id } = await host.createCompetition({ name: 'Office', kind: 'knock-out', players: ['a', 'b'] });
    await host.startCompetition(id);
    expect(await host.awardFixture(id, 1, { winner: 'b', reason: 'A slip' })).toMatchObject({ status: 'over' });
    expect(await host.takeBackAward(id, 1)).toMatchObject({ status: 'playing', fixtures: [{ winner: null }] });
  });

  test('for a week after the end, a result can be corrected or voided', async () => {
    const contest = await open(4, { roundDays: 1 });
    const [asha, ben, , dev] = contest.players;
    await contest.start();
    const { endedAt } = await contest.playOut();
    await nodes.advance(6 * DAY);
    expect((await award(contest, 3, asha).expect(200)).body).toMatchObject({ winner: asha.id, endedAt });
    expect((await award(contest, 3, ben).expect(200)).body).toMatchObject({ status: 'over', winner: ben.id });

    // Nobody shot in the final, so a semi-final can change too. The new final has its full day.
    const { fixtures, rounds, ...reopened } = (await award(contest, 1, dev).expect(200)).body;
    expect(reopened).toMatchObject({ status: 'playing', winner: null, endedAt: null });
    expect(fixtures[2]).toMatchObject({ status: 'playing', players: [dev.id, ben.id] });
    expect(Date.parse(rounds[1].finishBy) - nodes.first.context.clock()).toBe(DAY);
    await contest.playOut();
    await voidMatch(fixtures[2]);
    expect(await contest.view()).toMatchObject({ status: 'playing', winner: null });

    const last = await contest.playOut();
    await nodes.advance(7 * DAY + 1);
    expect((await award(contest, 3, dev).expect(409)).body.detail).toContain('7 days');
    await voidMatch(last.fixtures[2]);
    expect(await contest.view()).toMatchObject({ status: 'over', winner: ben.id });
  });

  test('a leader who is suspended at the end has withdrawn', async () => {
    const contest = await open(3, { kind: 'league' });
    const [asha, ben] = contest.players;
    const { fixtures } = await contest.start();
    for (const { number, players } of fixtures)
      if (players.includes(asha.id)) await award(contest, number, asha).expect(200);
    await admin(nodes.first, 'suspend', { id: asha.id });
    await contest.concede((await contest.view(ben)).fixtures.find(({ status }) => status === 'playing'));
    await admin(nodes.first, 'unsuspend', { id: asha.id });
    expect(await contest.view()).toMatchObject({ status: 'over', winner: ben.id });
    expect(await placesOf(contest)).toEqual(['1 Ben', '2 Chitra', '3 Asha']);
  });

  test('a champion who is suspended after the end keeps the title when another result is corrected', async () => {
    const contest = await open(3, { kind: 'league' });
    const [asha, ben, chitra] = contest.players;
    await contest.start();
    await asha.patch(contest.path, { organiser: ben.id }).expect(200);
    const { fixtures, winner } = await contest.playOut();
    expect(winner).toBe(asha.id);
    await admin(nodes.first, 'suspend', { id: asha.id });
    const { number } = fixtures.find(({ players }) => !players.includes(asha.id));
    await award({ ...contest, players: [ben] }, number, chitra).expect(200);
    expect(await contest.view(ben)).toMatchObject({ status: 'over', winner: asha.id });
  });

  test('beaten semi-finalists share third, and one who was removed comes last', async () => {
    const whole = await open(6);
    await whole.start();
    await whole.playOut();
    expect(await placesOf(whole)).toEqual(['1 Asha', '2 Ben', '3 Chitra', '3 Dev', '5 Esha', '5 Farid']);

    const contest = await open(4);
    await contest.start();
    await contest.players[0].delete(`${contest.path}/entrants/${contest.players[1].id}`).expect(204);
    await contest.playOut();
    expect(await placesOf(contest)).toEqual(['1 Asha', '2 Chitra', '3 Dev', '4 Ben']);
  });

  test('two entrants of one name are told apart, in the CSV too', async () => {
    const contest = await open(1);
    await nodes.advance(HOUR);
    const namesake = await signUp(nodes.first.url, 'Asha');
    await namesake.post(`/api/competition-invites/${contest.code}/accept`).expect(200);
    expect((await contest.start()).entrants.map(({ label }) => label)).toEqual(['Asha (1)', 'Asha (2)']);
    await award(contest, 1, namesake).expect(200);
    const csv = async (of) => (await namesake.get(`${contest.path}/results?of=${of}`).expect(200)).text;
    expect(await csv('fixtures')).toContain('"Asha (1)","Asha (2)",0,2,"Asha (2)"');
    expect(await csv('standings')).toMatch(/1,"Asha \(2\)".*\r\n2,"Asha \(1\)"/);
  });

  test('withdrawing the follow link leaves no watch link: not one asked for meanwhile, nor an earlier match’s', async () => {
    const contest = await open(2);
    const [asha, ben] = contest.players;
    const { context, url } = nodes.first;
    const [{ matchId }] = (await contest.start()).fixtures;
    const { followToken } = (await asha.put(`${contest.path}/follow-link`).expect(200)).body;
    const { watchToken } = (await caller(url).put(`/api/follow/${followToken}/fixtures/1/watch-link`).expect(200)).body;
    await asha.post(`/api/matches/${matchId}/offers`, { kind: 'call-off', step: 'offer' }).expect(200);
    await via(ben, url).post(`/api/matches/${matchId}/offers`, { kind: 'call-off', step: 'accept' }).expect(200);

    const read = await findFollowed(context.prisma, followToken);
    await revokeFollowLink(context, contest.id);
    await expect(watchFixture(context, read, '1', followToken)).rejects.toMatchObject({
      code: 'follow_link_not_found',
    });
    expect((await viewOf(asha, read.fixtures[0].matchId)).watchToken).toBeNull();
    await caller(url).get(`/api/watch/${watchToken}`).expect(404);
  });
});
