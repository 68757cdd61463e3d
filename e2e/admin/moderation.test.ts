import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { auditMatches } from '../../api/matches/audit.ts';
import { bothShoot, caller, codeOf, MISS, shoot, signUp, startQuickMatch, via, viewOf } from '../../harness/players.ts';
import { listen, openSocket } from '../../harness/sockets.ts';
import { gather, onOneNodeAndTwo, presentOn } from '../live/testing/nodes.ts';
import { everything } from '../server/testing/sample-data.ts';
import { admin } from './testing/admin.ts';

onOneNodeAndTwo((nodes) => {
  const run = (name, input) => admin(nodes.first, name, input);
  const stranger = () => caller(nodes.last.url);
  const me = async (player) => (await player.get('/api/me').expect(200)).body;
  const topNames = async () => (await stranger().get('/api/top-players')).body.rating.map(({ name }) => name);
  const signUpAll = (...names) => Promise.all(names.map((name) => signUp(nodes.first.url, name)));

  async function quickMatch(winner, loser) {
    const { id, players } = await startQuickMatch(nodes.first.url, [winner, loser]);
    await bothShoot({ id, players });
    await loser.post(`/api/matches/${id}/resignation`).expect(200);
    return id;
  }

  test('find takes part of a name in any case and script, an id or a host id, and no pattern', async () => {
    const [elodie, odysseus, odd] = await signUpAll('Élodie Straße', 'Οδυσσεύς', '100%_(a.b)\\');
    await nodes.first.context.prisma.player.update({ where: { id: odd.id }, data: { externalId: 'U/7' } });
    const found = async (text) => (await run('find', { text })).players.map(({ id }) => id);
    for (const text of ['éLOD', 'E\u0301lodie  STRA', elodie.id.toUpperCase()])
      expect(await found(text)).toEqual([elodie.id]);
    expect(await found('ΟΔΥΣΣΕΎΣ')).toEqual([odysseus.id]);
    for (const text of ['%', '_(', '.', '\\', 'U/7']) expect(await found(text)).toEqual([odd.id]);
    for (const text of ['.*', '[', '^', '-', '\u0301']) expect(await found(text)).toEqual([]);
    expect(await run('player', { id: 'U/7' })).toMatchObject({ id: odd.id, matches: { all: 0 } });
  });

  test.for([
    ['José', 'jose'],
    ['Renee', 'RENÉE'],
    ['مُحَمَّد', 'محمد'],
    ['احمد', 'أَحْمَد'],
    ['Nguyễn Đức', 'nguyen duc'],
    ['Søren Łukasz', 'soren lukasz'],
    ['Işık', 'isik'],
    ['ज़ोया', 'जोया'],
  ])('find gives %s for %s', async ([name, text]) => {
    const [{ id }] = await signUpAll(name);
    expect((await run('find', { text })).players.map((player) => player.id)).toEqual([id]);
  });

  test('recover lets a player in on a new device, and can lock the lost one out', async () => {
    const { id, ben } = await nodes.startMatch();
    const socket = await listen(ben, id);
    const { code } = await run('recover', { id: ben.id, signOut: true });
    expect(await socket.closed).toBe(4403);
    await ben.get('/api/me').expect(401);
    const { token } = (await stranger().post('/api/sessions', { code }).expect(201)).body;
    expect(await viewOf(via({ ...ben, token }, ben.url), id)).toMatchObject({ seat: 1 });
    expect(JSON.stringify(await run('log'))).not.toContain(code);
  });

  test('a new name reaches an open socket, and the log keeps the old one until the player is deleted', async () => {
    const { id, asha, ben } = await nodes.startMatch();
    const socket = await listen(ben, id);
    await run('rename', { id: asha.id, name: ' Player  7 ' });
    await expect.poll(() => socket.heard('changed')).toHaveLength(1);
    expect((await viewOf(ben, id)).players[0].name).toBe('Player 7');
    expect((await run('log', { player: asha.id })).acts).toMatchObject([
      { act: 'rename', by: 'tester', detail: '"Asha" to "Player 7"' },
    ]);

    const ashasSocket = await listen(asha, id);
    await run('delete', { id: asha.id });
    expect(await ashasSocket.closed).toBe(4403);
    await expect.poll(() => socket.heard('action')).toMatchObject([{ action: { reason: 'left' } }]);
    await asha.get('/api/me').expect(401);
    expect((await me(ben)).record.wins).toBe(1);
    expect((await run('log', { player: asha.id })).acts).toMatchObject([
      { act: 'delete' },
      { act: 'rename', detail: null },
    ]);
    await expect(run('recover', { id: asha.id })).rejects.toThrow('has been deleted');
  });

  test('a player who is taken off the lists cannot put themselves back', async () => {
    const [rude, other] = await signUpAll('Rude', 'Other');
    await quickMatch(rude, other);
    await run('unlist', { id: rude.id });
    await rude.patch('/api/me', { listed: true }).expect(200);
    expect(await topNames()).toEqual(['Other']);
    await run('relist', { id: rude.id });
    expect(await topNames()).toEqual(['Rude', 'Other']);
    await run('suspend', { id: rude.id });
    expect(await topNames()).toEqual(['Other']);
  });

  test('suspension shuts every way in, and lifting it gives the same device its match back', async () => {
    const table = await nodes.startMatch();
    const { id, asha, ben } = table;
    await shoot(asha, id);
    const made = async (path) => (await ben.post(path)).body;
    const [link, recovery, { ticket }, early, invite] = [
      await made('/api/me/link-codes'),
      await made('/api/me/recovery-code/next'),
      await made('/api/tickets'),
      await made('/api/tickets'),
      await made('/api/matches'),
    ];
    const frame = caller(
      ben.url,
      (await stranger().post('/api/tickets/redemption', { ticket: early.ticket })).body.token,
    );
    await ben.put('/api/quick-match').expect(200);
    const sockets = await gather(table);

    expect(await run('suspend', { id: ben.id })).toMatchObject({ changed: true, unfinished: 2 });
    expect(await sockets[1].closed).toBe(4403);
    await expect.poll(() => presentOn(sockets[0])).toEqual([0]);
    const signIn = ({ code }) => codeOf(stranger().post('/api/sessions', { code }));
    expect([
      await codeOf(ben.post(`/api/matches/${id}/shots`, { seq: 1, ...MISS })),
      await codeOf(ben.post('/api/players', { name: 'Not Ben' })),
      await codeOf(frame.get('/api/me')),
      await signIn(recovery),
      await signIn(await run('recover', { id: ben.id })),
    ]).toEqual(Array(5).fill('403 suspended'));
    expect(await signIn(link)).toBe('404 code_not_found');
    await expect(listen(ben, id)).rejects.toThrow('403 suspended');
    await expect(openSocket(ben.url, `match=${id}&ticket=${ticket}`)).rejects.toThrow('401 bad_ticket');
    expect(await codeOf(asha.post(`/api/invites/${invite.code}/accept`))).toBe('403 not_reachable');
    expect(await codeOf(asha.post('/api/matches', { opponent: ben.id }))).toBe('403 not_reachable');
    await asha.put('/api/quick-match').expect(200, { match: null });
    await asha.delete('/api/quick-match').expect(200);

    expect(await run('suspend', { id: ben.id })).toMatchObject({ changed: false });
    await run('unsuspend', { id: ben.id });
    await shoot(ben, id);
    expect((await run('log', { player: ben.id })).acts.map(({ act }) => act)).toEqual([
      'unsuspend',
      'recover',
      'suspend',
    ]);

    expect(await run('suspend', { id: ben.id, voidMatches: true })).toMatchObject({ voided: 2, unfinished: 0 });
    const { rev, ...view } = await viewOf(asha, id);
    expect(view).toMatchObject({ status: 'cancelled', voided: true, waiting: false });
    await expect.poll(() => sockets[0].heard('changed').at(-1)?.rev).toBe(rev);
    expect(await codeOf(asha.post(`/api/matches/${id}/shots`, { seq: 2, ...MISS }))).toBe('409 match_cancelled');
  });

  test('voiding a result leaves records, ratings and the head-to-head score as if it had not been played', async () => {
    const [asha, ben] = await signUpAll('Asha', 'Ben');
    const standing = async () => [await me(asha), await me(ben), (await asha.get('/api/me/opponents')).body];
    const atFirst = await standing();
    const played = [await quickMatch(asha, ben), await quickMatch(ben, asha), await quickMatch(asha, ben)];
    const afterThree = await standing();
    const fourth = await quickMatch(asha, ben);
    expect(await standing()).not.toEqual(afterThree);

    const answers = await Promise.all([1, 2, 3].map(() => run('void', { id: fourth })));
    expect(answers.filter(({ changed }) => changed)).toHaveLength(1);
    expect(await standing()).toEqual(afterThree);

    await run('void', { id: played[1] });
    expect((await me(asha)).record).toMatchObject({ wins: 2, losses: 0, streak: 2, bestStreak: 2 });
    expect((await me(asha)).rating).toBeGreaterThan(afterThree[0].rating);
    // A stored match may have no row for how it moved the ratings.
    await nodes.first.context.prisma.ratingMove.deleteMany({ where: { matchId: played[0] } });
    for (const id of [played[0], played[2]]) await run('void', { id });
    expect(await standing()).toEqual(atFirst);

    expect(await codeOf(asha.post(`/api/matches/${fourth}/rematch`))).toBe('409 match_not_over');
    expect((await run('matches', { id: asha.id })).matches.map(({ id, ending }) => [id, ending])).toEqual(
      [...played, fourth].reverse().map((id) => [id, 'voided']),
    );
    for await (const finding of auditMatches(nodes.first.context.prisma, false)) expect(finding).toBeNull();
  });

  test('the same report, sent several times at once, is made once', async () => {
    const { id: matchId, asha, ben } = await nodes.startMatch();
    const report = () => asha.post('/api/reports', { playerId: ben.id, matchId, reason: 'Rude' }).expect(201);
    const [{ body }] = await Promise.all(Array.from({ length: 6 }, report));
    expect((await run('reports', { player: ben.id })).reports).toMatchObject([body]);
    await nodes.first.context.prisma.report.delete({ where: body });
  });

  test('a report is listed until it is closed, is in its maker’s export, and then goes when either is deleted', async () => {
    const { id: matchId, asha, ben } = await nodes.startMatch();
    const report = (body, key = randomUUID()) => asha.post('/api/reports', body).set('Idempotency-Key', key);
    const body = { playerId: ben.id, matchId, reason: 'His name' };
    const { id } = (await report(body, 'one').expect(201)).body;
    await report(body).expect(201, { id });
    expect(await codeOf(report({ ...body, reason: 'Other' }, 'one'))).toBe('422 key_reused');
    await ben.patch('/api/me', { name: 'Innocent' }).expect(200);
    expect((await run('reports')).reports).toMatchObject([
      { id, matchId, reason: 'His name', reporter: { id: asha.id }, player: { name: 'Innocent', nameThen: 'Ben' } },
    ]);

    const [carla] = await signUpAll('Carla');
    expect(await codeOf(carla.post('/api/reports', body))).toBe('404 match_not_found');
    for (const wrong of [{ playerId: carla.id }, { playerId: asha.id }, { matchId: undefined }]) {
      expect(await codeOf(report({ ...body, ...wrong }))).toBe('404 player_not_found');
    }
    for (const reason of [' ', 'x'.repeat(501)])
      expect(await codeOf(report({ ...body, reason }))).toBe('400 malformed');

    await run('close', { id });
    await report(body, 'one').expect(201, { id });
    expect((await run('reports')).reports).toEqual([]);
    expect((await run('reports', { all: true, player: ben.id })).reports).toMatchObject([{ id }]);
    expect((await asha.get('/api/me/export')).body.reportsMade).toMatchObject([{ reason: 'His name' }]);
    expect((await ben.get('/api/me/export')).text).not.toMatch(new RegExp(`His name|${id}`));

    await quickMatch(carla, ben);
    const listed = (await asha.get('/api/top-players?include=ids')).body.rating.find(({ name }) => name === 'Carla');
    await run('close', (await report({ playerId: listed.id, reason: 'From the list' }).expect(201)).body);
    await carla.delete('/api/me').expect(204);
    expect((await run('reports', { all: true })).reports).toMatchObject([{ id }]);
    await asha.delete('/api/me').expect(204);
    expect((await run('reports', { all: true })).reports).toEqual([]);
    expect(await nodes.first.context.prisma.ratingMove.count({ where: { playerId: carla.id } })).toBe(0);
  });

  test('a wrong id or name is refused with the cause, and changes nothing', async () => {
    const { id, asha } = await nodes.startMatch();
    await nodes.advance(0);
    const before = await everything(nodes.first.context.prisma);
    for (const name of ['player', 'matches', 'recover', 'rename', 'unlist', 'suspend', 'unsuspend', 'delete']) {
      await expect(run(name, { id, name: 'New' })).rejects.toThrow(`No player has the id "${id}"`);
    }
    for (const wrong of [asha.id, "'"]) {
      await expect(run('void', { id: wrong })).rejects.toThrow('No match has that id');
      await expect(run('close', { id: wrong })).rejects.toThrow('No report has the id');
    }
    await expect(run('rename', { id: asha.id, name: 'x'.repeat(25) })).rejects.toThrow('1 to 24 visible characters');
    await expect(run('find', { text: ' ' })).rejects.toThrow('is empty');
    expect(await everything(nodes.first.context.prisma)).toEqual(before);
  });
});
