import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { ServiceClient } from '../../client/index.ts';
import { caller, codeOf, shoot, signUp, startMatch, via, viewOf } from '../../harness/players.ts';
import { carrom } from '../../harness/process.ts';
import { startServer } from '../../harness/server.ts';
import { clusterUrl, embeddedStorage, emptyStorage, scratchFolder } from '../../harness/storage.ts';
import { SERVICE_KEY, startReceiver, WEBHOOK_SECRET } from '../../harness/webhook-receiver.ts';
import { replay } from '../../shared-sim/index.ts';
import { admin } from '../admin/testing/admin.ts';

const STORAGES = [['the embedded database', embeddedStorage], ...(clusterUrl ? [['PostgreSQL', emptyStorage]] : [])];

describe.for(STORAGES)('the service client, on %s', ([, makeStorage]) => {
  let server;
  let receiver;
  let service;
  let raw;
  beforeAll(async () => {
    receiver = await startReceiver();
    const settings = { SERVICE_KEY, WEBHOOK_SECRET, WEBHOOK_URL: receiver.url, HOST_MANAGES_USERS: 'on' };
    server = await startServer({ ...(await makeStorage()), ...settings });
    service = new ServiceClient({ baseUrl: server.url, key: SERVICE_KEY });
    raw = caller(server.url, SERVICE_KEY);
  });
  afterAll(() => Promise.all([server.stop(), receiver.stop()]));

  let userCount = 0;
  async function user(name) {
    const externalId = `user/${++userCount}`;
    await service.savePlayer(externalId, name);
    const { player, token } = await service.signIn(externalId);
    return { ...via({ ...player, token }, server.url), externalId };
  }
  async function match(options = {}) {
    const [asha, ben] = [await user('Asha'), await user('Ben')];
    return { asha, ben, ...(await service.createMatch({ players: [asha.externalId, ben.externalId], ...options })) };
  }
  const idsOf = ({ matches }) => matches.map(({ id }) => id);
  async function catchUp(from) {
    const ids = [];
    for (let cursor = from; ; ) {
      const page = await service.listChanges({ cursor, limit: 2 });
      ids.push(...idsOf(page));
      cursor = page.next;
      if (!page.more) return { ids, cursor };
    }
  }

  test('metadata comes back in views, events and a rematch, but not to a watcher', async () => {
    const metadata = { chat: 'c\0\ud800', nested: { $type: 'DateTime', value: [1, null] } };
    const { id, asha, ben, ...made } = await match({ metadata });
    await shoot(asha, id);
    await ben.post(`/api/matches/${id}/resignation`).expect(200);
    const rematch = (await ben.post(`/api/matches/${id}/rematch`).expect(200)).body;
    const { watchToken } = (await asha.put(`/api/matches/${id}/watch-link`).expect(200)).body;
    expect((await asha.get(`/api/watch/${watchToken}`)).text).not.toMatch(/metadata|externalId/);
    expect(await service.getPlayer(asha.externalId)).toMatchObject({
      record: { wins: 1 },
      waiting: 1,
      suspended: false,
    });
    expect(replay(await service.getRecord(id))).toMatchObject({ ok: true, match: { seq: 2 } });

    const voided = await service.voidMatch(id);
    expect(voided).toMatchObject({ status: 'cancelled', voided: true, rematchId: rematch.id });
    await raw.post(`/api/service/matches/${id}/void`).expect(200, voided);
    expect((await service.getPlayer(asha.externalId)).record.wins).toBe(0);
    await server.advance(0);
    const events = receiver.deliveries.map(({ event }) => event).filter(({ data }) => data.matchId === id);
    expect(events.filter(({ type }) => type === 'match.voided')).toMatchObject(
      Array(2).fill({ data: { result: null } }),
    );
    const carriers = [made, voided, rematch, await viewOf(asha, id), ...events.map(({ data }) => data)];
    expect(carriers.map((each) => each.metadata)).toEqual(Array(9).fill(metadata));
  });

  test('an open seat is taken by its code or by the host, once', async () => {
    const [asha, ben, carla] = [await user('Asha'), await user('Ben'), await user('Carla')];
    const open = () => service.createMatch({ players: [null, asha.externalId] });
    const [first, second] = [await open(), await open()];
    expect(first).toMatchObject({ status: 'open', players: [null, { externalId: asha.externalId }] });
    await ben.post(`/api/invites/${first.code}/accept`).expect(200);
    const seated = await service.seatPlayer(second.id, ben.externalId);
    expect(seated).toMatchObject({ status: 'playing', code: null, players: [{ name: 'Ben' }, { name: 'Asha' }] });
    expect(await service.seatPlayer(second.id, ben.externalId)).toEqual(seated);
    await expect(service.seatPlayer(second.id, carla.externalId)).rejects.toMatchObject({ code: 'match_full' });
  });

  test('the lists filter, and page through matches made in one instant', async () => {
    const { id, asha, ben } = await match();
    const ids = [id];
    while (ids.length < 5) ids.push((await service.createMatch({ players: [asha.externalId, ben.externalId] })).id);
    const since = '2020-01-01T00:00:00.000Z';
    await server.context.prisma.match.updateMany({ where: { id: { in: ids } }, data: { createdAt: since } });
    await shoot(asha, ids[1]);
    await ben.post(`/api/matches/${ids[2]}/resignation`).expect(200);

    const before = '2020-01-01T05:30:01+05:30';
    for (const list of [
      (filter) => service.listPlayerMatches(ben.externalId, filter),
      (filter) => service.listMatches({ since, before, ...filter }),
    ]) {
      const pages = [await list({ limit: 2 })];
      while (pages.at(-1).next) pages.push(await list({ limit: 2, cursor: pages.at(-1).next }));
      expect(pages.flatMap(idsOf)).toEqual([...ids].sort().reverse());
      expect(idsOf(await list({ status: 'over' }))).toEqual([ids[2]]);
      expect(idsOf(await list({ before: since }))).toEqual([]);
    }
    expect(idsOf(await service.listPlayerMatches(ben.externalId, { waiting: true }))).toEqual([ids[1]]);
    expect(idsOf(await service.listPlayerMatches(ben.externalId, { waiting: false }))).toHaveLength(4);
  });

  test('the list of changes gives every match, and then each one that has changed, for every reader', async () => {
    const [shot, renamed, voided, still] = [await match(), await match(), await match(), await match()];
    const all = await catchUp();
    expect(new Set(all.ids).size).toBe(await server.context.prisma.match.count());
    expect(await catchUp(all.cursor)).toEqual({ ids: [], cursor: all.cursor });

    await shoot(shot.asha, shot.id);
    await service.savePlayer(renamed.ben.externalId, 'Benjamin');
    await service.voidMatch(voided.id);
    const changed = [shot.id, renamed.id, voided.id].sort();
    const readers = await Promise.all([catchUp(all.cursor), catchUp(all.cursor)]);
    expect(readers.map(({ ids }) => ids.sort())).toEqual([changed, changed]);

    await server.context.prisma.match.deleteMany({ where: { id: { in: changed } } });
    await shoot(still.asha, still.id);
    expect((await catchUp(readers[0].cursor)).ids).toEqual([still.id]);
  });

  test.skipIf(makeStorage === embeddedStorage)(
    'a change that commits after a later one was read is not skipped',
    async () => {
      const [slow, quick] = [await match(), await match()];
      const { cursor } = await catchUp();
      const meanwhile = await server.context.prisma.$transaction(async (transaction) => {
        await transaction.match.update({ where: { id: slow.id }, data: { rev: { increment: 1 } } });
        await shoot(quick.asha, quick.id);
        return catchUp(cursor);
      });
      expect(meanwhile.ids).toEqual([quick.id]);
      expect((await catchUp(meanwhile.cursor)).ids).toEqual([slow.id]);
    },
  );

  test('a long name is cut between visible characters', async () => {
    const saved = async (name) => (await service.savePlayer('long', name)).name;
    expect(await saved('Venkatanarasimharajuvaripeta Rao')).toBe('Venkatanarasimharajuvari');
    expect(await saved('Maria de los Angeles de la Cruz')).toBe('Maria de los Angeles de');
    expect(await saved('👨‍👩‍👧‍👦'.repeat(200))).toBe('👨‍👩‍👧‍👦'.repeat(24));
    await expect(saved(' ')).rejects.toMatchObject({ status: 400 });
  });

  test("the host's users cannot rename themselves or outlive its sign-out, and other players can", async () => {
    const [asha, own] = [await user('Asha'), await signUp(server.url, 'Own')];
    expect(await codeOf(asha.patch('/api/me', { name: 'Admin', listed: false }))).toBe('403 managed_by_host');
    expect((await asha.patch('/api/me', { name: 'Asha' }).expect(200)).body).toMatchObject({
      listed: true,
      managed: true,
    });
    expect(await codeOf(asha.post('/api/me/recovery-code/next'))).toBe('403 managed_by_host');
    await expect(admin(server, 'recover', { id: asha.externalId })).rejects.toThrow('HOST_MANAGES_USERS');

    await own.patch('/api/me', { name: 'Mine' }).expect(200);
    const { code } = (await own.post('/api/me/recovery-code/next').expect(201)).body;
    await server.context.prisma.player.update({ where: { id: own.id }, data: { externalId: 'from before' } });
    expect(await codeOf(caller(server.url).post('/api/sessions', { code }))).toBe('403 managed_by_host');
  });

  test('a suspended user gets no session and no match', async () => {
    const { externalId } = await user('Asha');
    await admin(server, 'suspend', { id: externalId });
    expect(await codeOf(raw.post(`/api/service/players/${encodeURIComponent(externalId)}/sessions`))).toBe(
      '403 suspended',
    );
    expect(await codeOf(raw.post('/api/service/matches', { players: [externalId, null] }))).toBe('403 suspended');
  });

  test('a wrong filter, cursor or body is refused with the cause, and makes nothing', async () => {
    const players = [(await user('Asha')).externalId, null];
    const count = await server.context.prisma.match.count();
    const create = (body) => raw.post('/api/service/matches', { players, ...body });
    const deep = `{"players":["a"],"metadata":{"a":${'['.repeat(7000)}${']'.repeat(7000)}}}`;
    for (const [send, cause] of [
      [() => raw.get('/api/service/matches?state=over'), 'has no field "state". The nearest is status'],
      [() => raw.get('/api/service/matches?since=yesterday'), 'since must be a time such as'],
      [() => raw.get('/api/service/matches?cursor=12'), 'cursor is not one'],
      [() => raw.get('/api/service/changes?cursor=9999999999999999'), 'cursor is not one'],
      [() => raw.get('/api/service/players/nobody/matches'), '"nobody"'],
      [() => create({ players: [null, null] }), 'At least one seat'],
      [() => create({ metadata: [] }), 'metadata must be a JSON object'],
      [() => create({ metadata: { text: 'é'.repeat(1024) } }), 'at most 2048 bytes'],
      [() => raw.post('/api/service/matches').type('json').send(deep), 'nested more than 32'],
    ]) {
      expect((await send()).body.detail).toContain(cause);
    }
    expect(await server.context.prisma.match.count()).toBe(count);
  });
});

test('after a restore, a cursor that has seen more than the backup is refused, and any other goes on', async () => {
  const [before, storage] = await Promise.all([startServer({ SERVICE_KEY }), emptyStorage()]);
  onTestFinished(() => before.stop());
  const changesAt = ({ url }, cursor) => new ServiceClient({ baseUrl: url, key: SERVICE_KEY }).listChanges({ cursor });
  const { id, asha } = await startMatch(before.url);
  const backedUp = (await changesAt(before)).next;
  const { url } = (await changesAt(before)).matches[0];
  const file = join(scratchFolder(), 'backup.gz');
  expect(await carrom(['backup', file], before.env)).toMatchObject({ code: 0 });
  await shoot(asha, id);
  const undone = (await changesAt(before, backedUp)).next;

  expect(await carrom(['restore', file], storage)).toMatchObject({ code: 0 });
  const after = await startServer({ ...storage, SERVICE_KEY });
  onTestFinished(() => after.stop());
  await expect(changesAt(after, undone)).rejects.toThrow('restored from a backup');
  // Links that were sent before the backup still open.
  await caller(after.url)
    .get(`/api/turns/${url.split('/').pop()}`)
    .expect(200);
  await shoot(via(asha, after.url), id);
  const { matches, next } = await changesAt(after, backedUp);
  expect(matches).toMatchObject([{ id }]);
  expect((await changesAt(after, next)).matches).toEqual([]);
});
