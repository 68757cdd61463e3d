import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { DAY, HOUR } from '../../api/core/clock.ts';
import { LAST_COIN } from '../../harness/anytime.ts';
import { caller, codeOf, shoot, signUp, via, viewOf } from '../../harness/players.ts';
import { openSocket } from '../../harness/sockets.ts';
import { admin } from '../admin/testing/admin.ts';
import { onOneNodeAndTwo, useNodes, useStillTime } from '../live/testing/nodes.ts';
import { openContest } from './testing/contest.ts';

const open = (nodes, ...details) =>
  openContest(
    nodes.servers.map(({ url }) => url),
    ...details,
  );
const matchesOf = (nodes, { players }) =>
  nodes.first.context.prisma.match.count({
    where: { seats: { some: { playerId: { in: players.map(({ id }) => id) } } } },
  });

onOneNodeAndTwo((nodes) => {
  useStillTime(nodes);

  test.for([
    ['league', 5, 10],
    ['knock-out', 11, 10],
  ])(
    'a %s that is started four times, and whose matches end together, makes each match once',
    async ([kind, size, count]) => {
      const contest = await open(nodes, size, { kind });
      const [asha] = contest.players;
      const starts = [...nodes.servers, ...nodes.servers].map(({ url }) =>
        via(asha, url).post(`${contest.path}/start`).expect(200),
      );
      const [first, ...others] = (await Promise.all(starts)).map(({ body }) => body);
      for (const other of others) expect(other).toEqual(first);

      const view = await contest.playOut();
      expect(view).toMatchObject({ status: 'over', winner: asha.id });
      expect(view.fixtures).toHaveLength(count);
      expect(await matchesOf(nodes, contest)).toBe(count);
      if (kind === 'league') expect(view.standings.map(({ won }) => won)).toEqual([4, 3, 2, 1, 0]);
    },
  );

  test('one that nobody plays ends by itself, with every node sweeping', async () => {
    const contest = await open(nodes, 4, { roundDays: 1 });
    await contest.start();
    for (let day = 0; day < 2; day++) await nodes.advance(DAY);
    const view = await contest.view();
    expect(view.status).toBe('over');
    expect(view.fixtures.map(({ decidedBy }) => decidedBy)).toEqual(Array(3).fill('finish-by'));
    expect(await matchesOf(nodes, contest)).toBe(3);
  });

  test('an award, a resignation and a withdrawal at once leave one result and one next match', async () => {
    const contest = await open(nodes, 3);
    const [asha, ben, chitra] = contest.players;
    const [{ matchId }] = (await contest.start()).fixtures;
    const answers = await Promise.all([
      asha.put(`${contest.path}/fixtures/1/award`, { winner: ben.id, reason: 'Agreed' }),
      chitra.post(`/api/matches/${matchId}/resignation`),
      via(chitra, nodes.last.url).delete(`${contest.path}/entrants/${chitra.id}`),
    ]);
    expect(answers.filter(({ status }) => status >= 500)).toEqual([]);
    expect(await contest.inPlay()).toMatchObject([{ round: 2, players: [asha.id, ben.id] }]);
    expect((await viewOf(ben, matchId)).status).not.toBe('playing');
    expect(await matchesOf(nodes, contest)).toBe(2);
  });

  test('a crowd at the door fills a league and no more', async () => {
    const contest = await open(nodes, 1, { kind: 'league' });
    const crowd = await Promise.all(
      Array.from({ length: 33 }, (_, n) => signUp(nodes.servers.at(-(n % 2)).url, 'Fan')),
    );
    const answers = await Promise.all(
      crowd.map((each) => each.post(`/api/competition-invites/${contest.code}/accept`)),
    );
    const refusals = answers.filter(({ ok }) => !ok).map(({ body }) => body.detail);
    expect(refusals).toEqual(Array(2).fill('This competition is full. It can have at most 32 entrants.'));
    expect((await contest.view()).entrants).toHaveLength(32);
  });
});

describe('the rules', () => {
  const nodes = useNodes(1);
  useStillTime(nodes);

  /** The first fixture, with its players by seat. */
  async function begin(size, terms) {
    const contest = await open(nodes, size, terms);
    const [fixture] = (await contest.start()).fixtures;
    const [first, second] = fixture.players.map((id) => contest.player(id));
    const now = async (reader) => (await contest.view(reader)).fixtures[0];
    return { contest, first, second, id: fixture.matchId, match: `/api/matches/${fixture.matchId}`, now };
  }

  test('a match won on the board settles its fixture, and a rematch is only a friendly', async () => {
    const { contest, first, second, id, match } = await begin(2, {
      match: { position: LAST_COIN.position, format: 'one-board' },
    });
    await shoot(first, id, LAST_COIN.shots[0]);
    const view = await contest.view();
    expect(view).toMatchObject({
      status: 'over',
      winner: first.id,
      fixtures: [{ decidedBy: 'played', score: [1, 0] }],
    });
    const rematch = (await second.post(`${match}/rematch`)).body;
    expect((await second.get(`/api/matches/${rematch.id}/fixture`).expect(200)).body).toEqual({ fixture: null });
  });

  test('whoever stalls loses at the date, though they shoot at the last moment and are away', async () => {
    const { first, second, id, now } = await begin(2);
    await shoot(first, id);
    await second.put('/api/me/away', { until: new Date(nodes.first.context.clock().getTime() + 20 * DAY) }).expect(200);
    await nodes.advance(7 * DAY - HOUR);
    expect(await now()).toMatchObject({ waitingOn: [second.id] });
    await shoot(second, id);
    await nodes.advance(HOUR);
    expect(await now()).toMatchObject({ winner: first.id, decidedBy: 'finish-by', waitedSeconds: [3600, 167 * 3600] });
    expect((await viewOf(first, id)).state.result).toMatchObject({ winner: 0, reason: 'time' });
  });

  test.for([
    ['alone', false, [2 * 3600, 166 * 3600]],
    ['and begins it', true, [3600, 167 * 3600]],
  ])('whoever comes to a live board at the last moment %s still loses', async ([, meets, waitedSeconds]) => {
    const { first, second, match, now } = await begin(2, { match: { pace: 'live' } });
    const visit = (player, visible = true) => player.post(`${match}/presence`, { visible }).expect(200);
    for (const hours of [1, 3]) {
      await nodes.advance(hours * HOUR);
      await visit(first);
      await visit(first, false);
    }
    expect(await now()).toMatchObject({ waitingOn: [second.id], waitedSeconds: [3600, 0] });
    await nodes.advance(7 * DAY - 4 * HOUR - (meets ? 100 : HOUR));
    await visit(second);
    if (meets) await visit(first);
    expect(await now()).toMatchObject({ waitingOn: [first.id] });
    await nodes.advance(meets ? 100 : HOUR);
    expect(await now()).toMatchObject({ winner: first.id, decidedBy: 'finish-by', waitedSeconds });
  });

  test('after the break of a live match, looking at the board without shooting does not pass the blame', async () => {
    const { first, second, id, match, now } = await begin(2, { match: { pace: 'live' } });
    const visit = async (player) => {
      for (const visible of [true, false]) await player.post(`${match}/presence`, { visible }).expect(200);
    };
    await nodes.advance(HOUR);
    await visit(first);
    await nodes.advance(HOUR);
    await shoot(first, id);
    await nodes.advance(HOUR);
    await visit(second);
    expect(await now()).toMatchObject({ waitingOn: [second.id] });
    await nodes.advance(7 * DAY - 3 * HOUR);
    expect(await now()).toMatchObject({ winner: first.id, decidedBy: 'finish-by', waitedSeconds: [3600, 167 * 3600] });
  });

  test('an extension moves the later rounds too, is made once, and cannot shorten a round', async () => {
    const { contest, now } = await begin(4);
    const dates = async () => (await contest.view()).rounds.map(({ finishBy }) => Date.parse(finishBy));
    const before = await dates();
    const extend = (by) => contest.players[0].patch(`${contest.path}/rounds/1`, { finishBy: new Date(before[0] + by) });
    for (let times = 0; times < 2; times++) await extend(2 * DAY).expect(200);
    expect(await dates()).toEqual(before.map((date) => date + 2 * DAY));
    expect([await codeOf(extend(DAY)), await codeOf(extend(400 * DAY))]).toEqual(['409 stale', '409 limit_reached']);
    await nodes.advance(8 * DAY);
    expect((await now()).status).toBe('playing');
  });

  test('a match that is called off is played again twice, and then the better seed goes through', async () => {
    const { first, second, now } = await begin(2);
    const matchIds = new Set();
    while ((await now()).status === 'playing') {
      const { matchId } = await now();
      matchIds.add(matchId);
      await first.post(`/api/matches/${matchId}/offers`, { kind: 'call-off', step: 'offer' }).expect(200);
      await second.post(`/api/matches/${matchId}/offers`, { kind: 'call-off', step: 'accept' }).expect(200);
    }
    expect(matchIds.size).toBe(3);
    expect(await now()).toMatchObject({ decidedBy: 'no-result', winner: first.id });
  });

  test('leaving a live match before it begins loses the fixture', async () => {
    const { first, second, match, now } = await begin(2, { match: { pace: 'live' } });
    expect((await first.post(`${match}/resignation`, { reason: 'left' }).expect(200)).body.status).toBe('cancelled');
    expect(await now()).toMatchObject({ decidedBy: 'resigned', winner: second.id });
  });

  test('a void takes a result back, until someone has shot in the next round', async () => {
    const { contest, id, now } = await begin(4);
    await contest.concede(await now());
    await admin(nodes.first, 'void', { id });
    const again = await contest.view();
    expect(again.fixtures).toMatchObject([{ status: 'playing', winner: null }, {}, { players: [null, null] }]);
    for (const fixture of await contest.inPlay()) await contest.concede(fixture);
    await shoot(contest.players[0], (await contest.inPlay())[0].matchId);
    await admin(nodes.first, 'void', { id: again.fixtures[0].matchId });
    expect(await now()).toMatchObject({ status: 'settled', winner: contest.players[0].id });
  });

  test('an award stops the match, and its reason is there for everyone', async () => {
    const { contest, first, second, id, now } = await begin(4);
    const award = (by, reason) => by.put(`${contest.path}/fixtures/1/award`, { winner: second.id, reason });
    expect([await codeOf(award(second, 'Mine')), await codeOf(award(first, ' '))]).toEqual([
      '403 organiser_only',
      '400 malformed',
    ]);
    await award(first, 'I cannot play this week').expect(200);
    expect(await now(contest.players[1])).toMatchObject({ winner: second.id, reason: 'I cannot play this week' });
    expect((await viewOf(second, id)).cancellation.reason).toBe('stopped');
  });

  test('a block or a suspension gives a walkover', async () => {
    const contest = await open(nodes, 4);
    const [asha, ben, chitra, dev] = contest.players;
    await ben.put(`/api/me/blocks/${chitra.id}`).expect(204);
    await admin(nodes.first, 'suspend', { id: dev.id });
    expect((await contest.start()).fixtures).toMatchObject([
      { decidedBy: 'walkover', winner: asha.id },
      { decidedBy: 'walkover', winner: chitra.id },
      { status: 'playing' },
    ]);
  });

  test('an organiser who deletes themselves hands it on, loses their fixtures, and leaves no name or words', async () => {
    const contest = await open(nodes, 4, { kind: 'league' });
    const [asha, ben] = contest.players;
    await contest.start();
    await asha.put(`${contest.path}/fixtures/2/award`, { winner: ben.id, reason: 'Asha says so' }).expect(200);
    expect((await asha.get('/api/me/export').expect(200)).body.competitions).toEqual([await contest.view()]);
    await asha.delete('/api/me').expect(204);
    const view = await contest.view(ben);
    expect(view.organiser.id).toBe(ben.id);
    expect(view.standings.at(-1)).toMatchObject({ playerId: asha.id, played: 3, won: 0 });
    expect(JSON.stringify(view)).not.toContain('Asha');
  });

  test('seeds, handicaps and removals hold, and outsiders are told nothing', async () => {
    const contest = await open(nodes, 4);
    const [asha, ben, chitra, dev] = contest.players;
    await asha.patch(`${contest.path}/entrants/${chitra.id}`, { seed: 1 }).expect(200);
    await asha.patch(`${contest.path}/entrants/${ben.id}`, { coins: 5 }).expect(200);
    await asha.delete(`${contest.path}/entrants/${dev.id}`).expect(204);
    expect(await codeOf(dev.post(`/api/competition-invites/${contest.code}/accept`))).toBe('403 not_reachable');
    expect(await codeOf(dev.get(contest.path))).toBe('404 competition_not_found');
    expect(await codeOf(ben.post(`${contest.path}/start`))).toBe('403 organiser_only');
    const [{ players, matchId }] = (await contest.start()).fixtures;
    expect(players).toEqual([asha.id, ben.id]);
    expect((await viewOf(ben, matchId)).state.setup.coins).toEqual([9, 5]);
  });

  test('what cannot be run is refused by its cause, and a repeated key makes one', async () => {
    const asha = await signUp(nodes.first.url, 'Asha');
    const make = (terms) => asha.post('/api/competitions', { name: 'Cup', kind: 'league', ...terms });
    for (const match of [{ rules: 'practice' }, { coins: [9, 5] }]) {
      expect(await codeOf(make({ match }))).toBe('422 invalid_setup');
    }
    expect((await make({ name: 'x'.repeat(61) }).expect(400)).body.detail).toContain('60');
    const [one, two] = await Promise.all(
      [0, 1].map(() => make({ plays: false }).set('Idempotency-Key', 'k').expect(201)),
    );
    expect(two.body).toMatchObject({ id: one.body.id, entrants: [] });
    expect(await codeOf(asha.post(`/api/competitions/${one.body.id}/start`))).toBe('409 too_few_entrants');
    await nodes.advance(30 * DAY);
    expect((await asha.get('/api/competitions').expect(200)).body.competitions).toMatchObject([
      { status: 'cancelled' },
    ]);
  });

  test('a follower sees no code or match id, hears of changes, and loses the page and the matches with the link', async () => {
    const { contest, first, id } = await begin(2);
    const stranger = caller(nodes.first.url);
    const followed = `/api/follow/${(await first.put(`${contest.path}/follow-link`).expect(200)).body.followToken}`;
    const { text, headers } = await stranger.get(followed).expect(200);
    expect([contest.id, contest.code, id].filter((secret) => text.includes(secret))).toEqual([]);
    const askAgain = () =>
      fetch(nodes.first.url + followed, { headers: { 'If-None-Match': headers.etag }, cache: 'no-cache' });
    const loads = vi.spyOn(nodes.first.context.prisma.match, 'findMany');
    onTestFinished(() => loads.mockRestore());
    expect((await askAgain()).status).toBe(304);
    expect(loads).not.toHaveBeenCalled();

    const hear = (query, { token } = {}) =>
      openSocket(nodes.first.url, query, token && { Authorization: `Bearer ${token}` });
    const link = `follow=${followed.split('/').at(-1)}`;
    const own = `competition=${contest.id}`;
    const leaver = contest.players.find((player) => player !== first);
    const sockets = [await hear(link), await hear(own, first), await hear(own, leaver)];
    await expect(hear(own)).rejects.toThrow('401');
    await expect(hear(own, await signUp(nodes.first.url, 'Outsider'))).rejects.toThrow('404 competition_not_found');
    await nodes.first.context.prisma.session.deleteMany({ where: { playerId: leaver.id } });
    await shoot(first, id);
    expect((await askAgain()).status).toBe(200);
    expect(loads).toHaveBeenCalledTimes(1);
    await expect.poll(() => sockets.map((socket) => socket.heard('competition').length)).toEqual([2, 2, 1]);
    expect(await sockets[2].closed).toBe(4403);
    await first.patch('/api/me', { name: 'Renamed' }).expect(200);
    expect((await stranger.get(followed)).text).toContain('Renamed');
    const { watchToken } = (await stranger.put(`${followed}/fixtures/1/watch-link`).expect(200)).body;
    await stranger.get(`/api/watch/${watchToken}`).expect(200);
    await first.delete(`${contest.path}/follow-link`).expect(200);
    for (const path of [followed, `/api/watch/${watchToken}`]) await stranger.get(path).expect(404);
    expect(await sockets[0].closed).toBe(4403);
    await expect(hear(link)).rejects.toThrow('404 follow_link_not_found');
  });

  test('in the CSV a name stays text', async () => {
    const contest = await open(nodes, 5, { kind: 'league', match: { format: 'one-board' } });
    const names = ['=1+1', '007', 'Rao, "Raj"', 'आशा;=A1', 'Mar 1'];
    for (const [seed, name] of names.entries()) await contest.players[seed].patch('/api/me', { name }).expect(200);
    await contest.start();
    await contest.playOut();
    const csv = async (of) =>
      (await contest.players[0].get(`${contest.path}/results?of=${of}`).expect(200)).text.split('\r\n');
    expect((await csv('standings')).slice(1)).toEqual([
      `1,"'=1+1",4,4,0,0,8,4,`,
      `2,"'007",4,3,0,1,6,2,`,
      '3,"Rao, ""Raj""",4,2,0,2,4,0,',
      `4,"आशा;'=A1",4,1,0,3,2,-2,`,
      `5,"'Mar 1",4,0,0,4,0,-4,`,
      '',
    ]);
    expect((await csv('fixtures')).filter((row) => row.includes(`"'=1+1","resigned"`))).toHaveLength(4);
  });

  test('the operator can find, retitle and cancel one, which is logged', async () => {
    const { contest, first, id } = await begin(2);
    const run = (name, input) => admin(nodes.first, name, input);
    expect((await run('competitions', { id: first.id })).competitions).toMatchObject([{ id: contest.id }]);
    await run('retitle', { id: contest.id, name: 'Polite cup' });
    for (const changed of [true, false]) expect(await run('cancel', { id: contest.id })).toMatchObject({ changed });
    expect(await run('competition', { id: contest.id })).toMatchObject({ name: 'Polite cup', status: 'cancelled' });
    expect((await viewOf(first, id)).status).toBe('cancelled');
    expect((await run('log')).acts.filter(({ detail }) => detail?.includes(contest.id))).toHaveLength(2);
    expect(nodes.first.logs.filter((line) => /"level":(50|"error")/.test(line))).toEqual([]);
  });
});
